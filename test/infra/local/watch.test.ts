import { appendFileSync, copyFileSync, existsSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { openFolder } from "../../../infra/local/watch/watch.ts";
import { listArrivals } from "../../../shared/practice/arrivals.ts";
import { listRuns } from "../../../shared/runs/run-store.ts";
import { desk, talk } from "../../shared/runs/arrivals/setup.ts";
import { testCli } from "../../support/cli.ts";
import { tempFolder } from "../../support/temp.ts";

async function setup() {
  const { services, clock } = await desk();
  const path = tempFolder();
  const named: string[] = [];
  const host = { services, queue: { send: async () => {} }, stopping: new AbortController().signal };
  function save(name, text) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), text);
  }
  async function start() {
    const { look } = await openFolder(host, { path, home: "", onUnreadable: (name) => named.push(name) });
    return async (looks = 4) => {
      for (let count = 0; count < looks; count++) {
        await look();
        clock.advance(2000);
      }
      return (await listRuns(services, {}, { limit: 100 })).items;
    };
  }
  return { services, path, named, save, start };
}

test("takes only files that came later, once, across restarts, and leaves them there", async () => {
  const { path, save, start } = await setup();
  save("old.txt", talk("Idris Haddad"));
  expect(await (await start())()).toEqual([]);
  renameSync(join(path, "old.txt"), join(path, "renamed.txt"));
  const name = "2026-12-22 16.30.05 Weekly/meeting_saved_closed_caption.txt";
  save(name, talk("Hana Sato"));
  save("2026-12-22 16.30.05 Weekly/meeting_saved_chat.txt", talk("Maya Okafor"));
  expect(await (await start())()).toMatchObject([{ student: { name: "Hana Sato" }, when: { date: "2026-12-22" } }]);
  copyFileSync(join(path, name), join(path, "copy.txt"));
  expect(await (await start())()).toHaveLength(1);
  expect(existsSync(join(path, name))).toBe(true);
});

test("takes no day from a folder that Zoom did not make", async () => {
  const { save, start } = await setup();
  const wait = await start();
  save("Cohort 2026-09-01/hana.txt", talk("Hana Sato"));
  const [run] = await wait();
  expect(run.clues.dates).toEqual([]);
});

test("waits until a file has stopped growing", async () => {
  const { path, save, start } = await setup();
  const wait = await start();
  save("later.txt.crdownload", talk("Idris Haddad"));
  for (let part = 0; part < 5; part++) {
    appendFileSync(join(path, "a.txt"), talk("Hana Sato"));
    expect(await wait(1)).toEqual([]);
  }
  const runs = await wait();
  expect(runs).toHaveLength(1);
  expect(runs[0].transcriptChars).toBeGreaterThan(4 * talk("Hana Sato").length);
});

test("follows no link to a file or a folder", async () => {
  const { services, path, start } = await setup();
  const wait = await start();
  const elsewhere = tempFolder();
  writeFileSync(join(elsewhere, "a.txt"), talk("Hana Sato"));
  symlinkSync(join(elsewhere, "a.txt"), join(path, "a.txt"));
  symlinkSync(elsewhere, join(path, "folder"));
  expect([await wait(), await listArrivals(services)]).toEqual([[], []]);
});

test("names a file that is no transcript once, even if it changes, and not in the log", async () => {
  const { services, named, save, start } = await setup();
  const wait = await start();
  save("MARKER.png", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"));
  await wait();
  save("MARKER.png", Buffer.from("89504e470d0a1a0a0000000d494844520000", "hex"));
  await (await start())();
  expect(named).toEqual(["MARKER.png"]);
  expect(await listArrivals(services)).toMatchObject([{ state: "unreadable", title: "MARKER.png" }]);
  expect(JSON.stringify(services.logs)).not.toContain("MARKER");
});

test("mentor serve keeps a stranger's file out of its output, and the command claims it", async () => {
  const folder = tempFolder();
  const { mentor } = testCli({ MENTOR_WATCH: folder });
  const stop = new AbortController();
  const onStdout = () => writeFileSync(join(folder, "MARKER.txt"), talk("MARKER Reed"));
  const serving = mentor(["serve", "--port", "0"], { signal: stop.signal, onStdout });
  const listed = async () => (await mentor(["arrivals", "--json"])).json();
  await vi
    .waitFor(async () => expect(await listed()).toHaveLength(1), { timeout: 20_000, interval: 500 })
    .finally(() => stop.abort());
  const { stdout, stderr } = await serving;
  expect(stdout + stderr).not.toContain("MARKER");
  expect((await mentor(["arrivals"])).stdout).toContain("MARKER.txt");
  const claimed = await mentor(["arrivals", "claim", (await listed())[0].id, "--student", "Hana", "--json"]);
  expect(claimed.json()).toMatchObject({ status: "completed", student: { name: "Hana Sato" } });
}, 30_000);

test.each([["serve", "--port", "0"], ["doctor"]])("mentor %s refuses a folder that does not exist", async (...args) => {
  const { code, stdout, stderr } = await testCli({ MENTOR_WATCH: join(tempFolder(), "none") }).mentor(args);
  expect([code, stdout + stderr]).toEqual([2, expect.stringContaining("MENTOR_WATCH is not a folder")]);
});
