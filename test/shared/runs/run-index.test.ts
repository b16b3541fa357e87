import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { DAY } from "../../../shared/base/clock.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { changeRun, createRun, deleteRun, listRuns, runsOf } from "../../../shared/runs/run-store.ts";
import { dynamoRecords } from "../../../shared/storage/dynamo-records.ts";
import { fileRecords } from "../../../shared/storage/file-records.ts";
import { startDynamo } from "../../stand-ins/dynamo.ts";
import { manualClock } from "../../support/services.ts";
import { tempFolder } from "../../support/temp.ts";

const [ANA, BEN] = ["a", "b"].map((digit) => ({ id: `stu_${digit.repeat(16)}`, name: digit }));
const idOf = (n) => `run_${String(n).padStart(20, "0")}`;
const unavailable = new AppError("storage_unavailable", "Try again.");

let dynamo;
beforeAll(async () => {
  dynamo = await startDynamo();
});
afterAll(() => dynamo.close());

const runOf = (n, student, createdAt, more = {}) => ({
  v: 1,
  id: idOf(n),
  workflow: "post-session",
  student,
  when: { date: "2026-12-22" },
  allow: [],
  status: "completed",
  trigger: "cli",
  profile: "own",
  model: "offline",
  transcriptChars: 0,
  createdAt,
  retryUntil: createdAt,
  attempt: 1,
  ...more,
});

async function listed(stores, student) {
  const ids = [];
  for await (const { id } of runsOf(stores, student.id)) ids.push(id);
  return ids;
}

describe.each([
  ["files", (clock) => fileRecords(tempFolder(), clock)],
  ["DynamoDB", async (clock) => dynamoRecords(dynamo.client, await dynamo.newTable("runs"), clock)],
])("one student's runs in %s", (_name, open) => {
  async function setUp() {
    const clock = manualClock("2026-12-22T10:00Z");
    const stores = { clock, records: await open(clock) };
    // With the backfill done, only a run's own pointer can list it.
    await listed(stores, ANA);
    const create = (n, student, more) => createRun(stores, runOf(n, student, clock.now(), more));
    const giveTo = (n, student) => changeRun(stores, idOf(n), (run) => ({ ...run, student }));
    return { ...stores, stores, create, giveTo };
  }

  test("are found without reading anyone else's", async () => {
    const { stores, records, create } = await setUp();
    for (let n = 0; n < 30; n++) await create(n, n % 10 === 0 ? ANA : BEN);
    const [get, list] = [vi.spyOn(records, "get"), vi.spyOn(records, "list")];
    expect(await listed(stores, ANA)).toEqual([20, 10, 0].map(idOf));
    expect(list.mock.calls.map(([collection]) => collection)).toEqual([`runs.${ANA.id}`]);
    expect(get.mock.calls.map(([, key]) => key)).toEqual(["run-index", ...[20, 10, 0].map(idOf)]);
  });

  test("have the order, filters and cursors of the whole list", async () => {
    const { stores, clock, create } = await setUp();
    for (const n of [3, 1, 2, 6, 5, 4]) {
      await create(n, ANA, n === 5 ? { workflow: "pre-session" } : {});
      if (n % 2 === 0) clock.advance(1);
    }
    let after: string | undefined;
    do {
      const page = await listRuns(stores, { studentId: ANA.id }, { limit: 2, after });
      expect(page).toEqual(await listRuns(stores, {}, { limit: 2, after }));
      after = page.next;
    } while (after);
    const briefs = await listRuns(stores, { studentId: ANA.id, workflow: "pre-session" }, { limit: 2 });
    expect(briefs).toEqual({ items: [expect.objectContaining({ id: idOf(5) })] });
  });

  test("include a run from when its student is found, until it is moved, deleted or expired", async () => {
    const { stores, records, clock, create, giveTo } = await setUp();
    for (const n of [1, 2, 3]) await create(n, { name: "a" });
    expect(await listed(stores, ANA)).toEqual([]);
    for (const n of [1, 2, 3]) await giveTo(n, ANA);
    await giveTo(1, BEN);
    await deleteRun(stores, idOf(2));
    expect([await listed(stores, ANA), await listed(stores, BEN)]).toEqual([[idOf(3)], [idOf(1)]]);
    clock.advance(30 * DAY);
    expect(await records.list(`runs.${ANA.id}`, { limit: 9 })).toEqual({ items: [] });
  });

  test.each([1, 2])("are all listed after a crash at write %i", async (crashAt) => {
    const { stores, records, clock, create, giveTo } = await setUp();
    await create(1, { name: "a" });
    const { put } = records;
    for (const write of [() => giveTo(1, ANA), () => create(2, ANA)]) {
      let writes = 0;
      records.put = (...args) => (++writes === crashAt ? Promise.reject(unavailable) : put(...args));
      await expect(write()).rejects.toBe(unavailable);
    }
    records.put = put;
    const { items } = await listRuns(stores, {}, { limit: 9 });
    expect(await listed(stores, ANA)).toEqual(items.filter(({ student }) => student.id).map(({ id }) => id));

    // The run is made again later. It is listed once, and for as long as it is kept.
    clock.advance(DAY);
    await create(2, ANA);
    expect(await listed(stores, ANA)).toEqual([idOf(2)]);
    clock.advance(29.5 * DAY);
    expect(await listed(stores, ANA)).toEqual([idOf(2)]);
  });

  test("gain no pointer when a schedule asks again for a run that exists", async () => {
    const { records, clock, create } = await setUp();
    const first = await create(1, ANA);
    clock.advance(1);
    expect(await create(1, ANA)).toEqual(first);
    expect((await records.list(`runs.${ANA.id}`, { limit: 9 })).items).toHaveLength(1);
  });
});

describe("runs of format 1", () => {
  const MAYA = { id: "stu_68a6d856ec57000d" };
  const HERS = "run_beb6e9824036344c629e";

  function setUp() {
    const home = tempFolder();
    cpSync(shippedPath("test/fixtures/v1/home"), home, { recursive: true });
    const clock = manualClock("2026-12-23T10:00Z");
    return { home, clock, records: fileRecords(home, clock) };
  }

  test("are listed, and everyone's are read only once, even if the first try is interrupted", async () => {
    const stores = setUp();
    vi.spyOn(stores.records, "put").mockRejectedValueOnce(unavailable);
    await expect(listed(stores, MAYA)).rejects.toBe(unavailable);
    expect(await listed(stores, MAYA)).toEqual([HERS]);
    const list = vi.spyOn(stores.records, "list");
    expect(await listed(stores, MAYA)).toEqual([HERS]);
    expect(list.mock.calls.map(([collection]) => collection)).toEqual([`runs.${MAYA.id}`]);
  });

  test("are listed on a full disk", async () => {
    const stores = setUp();
    stores.records.put = () => Promise.reject(new AppError("storage_full", "The disk is full."));
    expect(await listed(stores, MAYA)).toEqual([HERS]);
  });

  test("are left out if their file is damaged", async () => {
    const stores = setUp();
    await listed(stores, MAYA);
    writeFileSync(join(stores.home, "records/runs", `${HERS}.json`), "{");
    expect(await listed(stores, MAYA)).toEqual([]);
  });
});
