import { execFile } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { DAY } from "../../../../shared/base/clock.ts";
import { fileTraces } from "../../../../shared/trace/file-store.ts";
import { tempFolder } from "../../../support/temp.ts";
import { NOW, trace } from "./events.ts";

function setUp() {
  const home = tempFolder();
  const file = join(home, "traces/2026-03-02.jsonl");
  const lines = () => readFileSync(file, "utf8").split("\n").filter(Boolean);
  return { home, file, lines, store: fileTraces(home, { now: () => NOW }) };
}

test("processes that append together leave every line whole", async () => {
  const { home, lines } = setUp();
  const appender = ["--import", "tsx", fileURLToPath(new URL("appender.ts", import.meta.url)), home];
  await Promise.all(["100", "200", "300"].map((first) => promisify(execFile)(process.execPath, [...appender, first])));
  expect(lines().map((line) => JSON.parse(line))).toHaveLength(600);
});

test("a partly written line is skipped, and no other is lost", async () => {
  const { store, file, lines } = setUp();
  const partial = JSON.stringify(trace(9)[0]).slice(0, 70);
  await store.write(trace(1));
  appendFileSync(file, `${partial}${JSON.stringify(trace(2)[0])}\n${partial}`);
  await store.write(trace(3));
  expect((await store.query({})).items).toEqual([...trace(3), trace(2)[0], ...trace(1)]);
  expect(JSON.parse(lines().at(-2))).toEqual(trace(3)[0]);
});

test("a line with a field outside the allowlist is not served", async () => {
  const { store, file } = setUp();
  await store.write(trace(1));
  appendFileSync(file, `${JSON.stringify({ ...trace(2)[0], name: "Maya" })}\n`);
  expect((await store.query({})).items).toEqual(trace(1));
});

test("a write removes the files that are past 400 days", async () => {
  const { home, store } = setUp();
  await store.write([...trace(1), ...trace(2, { at: NOW - DAY })]);
  await fileTraces(home, { now: () => NOW + 400 * DAY }).write(trace(3, { at: NOW + 400 * DAY }));
  expect(readdirSync(join(home, "traces")).sort()).toEqual(["2026-03-02.jsonl", "2027-04-06.jsonl"]);
});

test.skipIf(process.platform === "win32")("only the owner can read them", async () => {
  const { store, file } = setUp();
  await store.write(trace(1));
  expect(statSync(file).mode & 0o777).toBe(0o600);
});
