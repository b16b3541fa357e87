import { execFile } from "node:child_process";
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { DAY, systemClock } from "../../../shared/base/clock.ts";
import { fileRecords } from "../../../shared/storage/file-records.ts";
import { tempFolder } from "../../support/temp.ts";

const run = promisify(execFile);
const WRITER = ["--import", "tsx", fileURLToPath(new URL("writer.ts", import.meta.url))];
const onPosix = test.skipIf(process.platform === "win32");

function setUp() {
  const home = join(tempFolder(), "home");
  const store = fileRecords(home, systemClock);
  const folder = join(home, "records/runs");
  const create = (key, more = {}) => store.put("runs", key, { value: 0, createdAt: 1, ...more }, undefined);
  return { home, store, folder, create };
}

onPosix("only the owner can read the files and their folders", async () => {
  const { home, folder, create } = setUp();
  await create("a");
  const modes = [home, folder, join(folder, "a.json")].map((path) => statSync(path).mode & 0o777);
  expect(modes).toEqual([0o700, 0o700, 0o600]);
});

test("processes that update one record lose nothing", async () => {
  const { home, store } = setUp();
  await Promise.all([1, 2, 3].map(() => run(process.execPath, [...WRITER, home, "count", "60"])));
  expect((await store.get("runs", "a")).value).toBe(180);
});

test("a writer that was killed holding the lock does not block the next", async () => {
  const { home, store, folder, create } = setUp();
  await create("a");
  await expect(run(process.execPath, [...WRITER, home, "die"])).rejects.toThrow();
  expect(readdirSync(folder)).toContain("a.json.lock");
  const { revision } = await store.get("runs", "a");
  expect(await store.put("runs", "a", { value: 1, createdAt: 1 }, revision)).toBe(true);
});

onPosix("a write with no room says so, and leaves the old record and no debris", async () => {
  const { home, store, folder, create } = setUp();
  await create("a");
  const limited = ["-c", 'ulimit -f 1000 && exec "$@"', "sh", process.execPath, ...WRITER, home, "grow", "3000000"];
  expect((await run("sh", limited)).stdout).toBe("storage_full");
  expect((await store.get("runs", "a")).value).toBe(0);
  expect(readdirSync(folder)).toEqual(["a.json"]);
});

test("a damaged file is named, is never written over, and does not break the list", async () => {
  const { store, folder, create } = setUp();
  await create("a");
  await create("b");
  writeFileSync(join(folder, "a.json"), '{"v":1,"val');
  const named = { code: "unreadable_record", message: expect.stringContaining(join(folder, "a.json")) };
  await expect(store.get("runs", "a")).rejects.toMatchObject(named);
  expect(await create("a")).toBe(false);
  expect(readFileSync(join(folder, "a.json"), "utf8")).toBe('{"v":1,"val');
  expect((await store.list("runs", { limit: 5 })).items.map(({ key }) => key)).toEqual(["b"]);
  await store.delete("runs", "a");
  expect(await create("a")).toBe(true);
});

test("use on a later day removes expired files, whole or cut short, and what a killed writer left", async () => {
  const { home, folder, create } = setUp();
  await create("expired", { expiresAt: Date.now() + DAY });
  await create("cut", { expiresAt: Date.now() + DAY });
  await create("later", { expiresAt: Date.now() + 9 * DAY });
  await create("kept", { value: { v: 1, expiresAt: 5 } });
  truncateSync(join(folder, "cut.json"), 60);
  writeFileSync(join(folder, "old.tmp"), "half");
  utimesSync(join(folder, "old.tmp"), 0, 0);
  writeFileSync(join(folder, "in-use.tmp"), "half");

  for (const days of [2, 3.1])
    await fileRecords(home, { now: () => Date.now() + days * DAY }).get("claims", "anything");
  expect(readdirSync(folder).sort()).toEqual(["in-use.tmp", "kept.json", "later.json"]);
});

test("a clock that is a month ahead for some hours erases nothing", async () => {
  const { home, create } = setUp();
  const useAt = (days) => fileRecords(home, { now: () => Date.now() + days * DAY }).get("runs", "waiting");
  await create("waiting", { expiresAt: Date.now() + 30 * DAY });
  for (const days of [0.1, 31, 31.1, 31.9]) await useAt(days);
  for (const days of [0.2, 2, 4]) expect(await useAt(days)).toMatchObject({ key: "waiting" });
});

test("the next process removes the temporary file of a write that was killed", async () => {
  const { home, create } = setUp();
  await create("a");
  const staged = () => readdirSync(home, { recursive: true }).filter((name) => name.endsWith(".tmp"));
  await expect(run(process.execPath, [...WRITER, home, "dieWriting"])).rejects.toThrow();
  expect(staged()).toHaveLength(1);
  await fileRecords(home, systemClock).get("claims", "anything");
  expect(staged()).toEqual([]);
});

test("what a writer left when it was killed just now can be removed at once", async () => {
  const { home, store, folder, create } = setUp();
  await store.removeLeftovers();
  await create("a");
  await create("b.tmp");
  await expect(run(process.execPath, [...WRITER, home, "dieStaged"])).rejects.toThrow();
  expect(readdirSync(folder)).toHaveLength(3);
  await store.removeLeftovers();
  expect(readdirSync(folder).sort()).toEqual(["a.json", "b.tmp.json"]);
});

test("removing leftovers does not break a writer that is waiting for its lock", async () => {
  const { store, folder, create } = setUp();
  await create("a");
  const staged = () => readdirSync(join(folder, "..")).filter((name) => name.endsWith(".tmp"));
  mkdirSync(join(folder, "b.json.lock"));
  const writing = create("b", { value: "kept" });
  await vi.waitUntil(() => staged().length > 0, 10_000);
  await store.removeLeftovers();
  rmSync(join(folder, "b.json.lock"), { recursive: true, force: true });
  expect([await writing, (await store.get("runs", "b")).value, staged()]).toEqual([true, "kept", []]);
});

test("a home that is not a folder says which setting to change", async () => {
  const { home, create } = setUp();
  writeFileSync(home, "");
  await expect(create("a")).rejects.toMatchObject({
    code: "storage_denied",
    message: expect.stringContaining("MENTOR_HOME"),
  });
});
