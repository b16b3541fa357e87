import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { DAY, HOUR } from "../../../../shared/base/clock.ts";
import { dynamoTraces } from "../../../../shared/trace/dynamo-store.ts";
import { fileTraces } from "../../../../shared/trace/file-store.ts";
import { startDynamo } from "../../../stand-ins/dynamo.ts";
import { memoryTraces } from "../../../support/memory-stores.ts";
import { tempFolder } from "../../../support/temp.ts";
import { approval, fingerprint, NOW, runId, runsOf, studentId, trace } from "./events.ts";

let dynamo;
beforeAll(async () => {
  dynamo = await startDynamo();
});
afterAll(() => dynamo.close());

const clock = { now: () => NOW };
const PERSISTENT = [
  ["files", () => fileTraces(tempFolder(), clock)],
  ["DynamoDB", async () => dynamoTraces(dynamo.client, await dynamo.newTable("traces"), clock)],
];

describe.each([...PERSISTENT, ["memory", memoryTraces]])("traces in %s", (_name, open) => {
  let store;
  beforeEach(async () => {
    store = await open();
  });
  const runsFor = async (query) => runsOf((await store.query(query)).items);

  test("gives a run's events unchanged and in order, however they arrived", async () => {
    const events = [...trace(1), approval(1, NOW, 1), { ...trace(1)[0], attempt: 2, seq: 0 }];
    await store.write([...events.toReversed(), ...trace(2)]);
    expect(await store.query({ runId: runId(1) })).toEqual({ items: events });
  });

  test("writing an event again changes nothing", async () => {
    await store.write([...trace(1), ...trace(1)]);
    await store.write(trace(1));
    await store.write([]);
    expect((await store.query({ runId: runId(1) })).items).toEqual(trace(1));
  });

  test("a student or a fingerprint finds whole traces, newest run first", async () => {
    const [older, newer] = [trace(2, { at: NOW - 90 * DAY, input: 7 }), trace(1, { input: 7 })];
    await store.write([...older, ...newer, ...trace(3, { student: 2 })]);
    expect((await store.query({ studentId: studentId(1) })).items).toEqual([...newer, ...older]);
    expect((await store.query({ fingerprint: fingerprint(7) })).items).toEqual([...newer, ...older]);
  });

  test("a new student's first run is found by the id that approval gave them", async () => {
    await store.write([...trace(1, { at: NOW - 3 * DAY, student: null }), approval(1, NOW, 5)]);
    expect((await store.query({ studentId: studentId(5) })).items).toHaveLength(3);
  });

  test("filters combine", async () => {
    await store.write([
      ...trace(1, { student: 1, input: 7 }),
      ...trace(2, { student: 2, input: 7 }),
      ...trace(3, { student: 1, input: 7, at: NOW - 5 * DAY }),
      ...trace(4, { student: 1, input: 8 }),
    ]);
    expect(await runsFor({ studentId: studentId(1), fingerprint: fingerprint(7) })).toEqual([1, 3]);
    expect(await runsFor({ studentId: studentId(1), fingerprint: fingerprint(7), since: NOW - DAY })).toEqual([1]);
    expect(await runsFor({ runId: runId(2), studentId: studentId(1) })).toEqual([]);
  });

  test("finds nothing for an unknown or malformed id, or a future time", async () => {
    await store.write(trace(1));
    for (const query of [{ runId: runId(9) }, { studentId: "stu_" }, { fingerprint: "x" }, { since: NOW + 9 * DAY }]) {
      expect(await store.query(query)).toEqual({ items: [] });
    }
  });

  test("with no filter gives every run, and one that crosses midnight is whole", async () => {
    const overnight = trace(2, { at: Date.parse("2026-02-27T23:59:59Z") });
    await store.write([...trace(3, { at: NOW - 300 * DAY }), ...overnight, ...trace(1)]);
    expect(await runsFor({})).toEqual([1, 2, 3]);
    expect((await store.query({ since: NOW - 7 * DAY })).items).toEqual([...trace(1), ...overnight]);
  });
});

describe.each(PERSISTENT)("many traces in %s", (_name, open) => {
  test.each([
    ["no filter", {}],
    ["a student", { studentId: studentId(1) }],
  ])("pages for %s hold each run once and whole, while old runs are approved", async (_filter, query) => {
    const store = await open();
    const numbers = Array.from({ length: 120 }, (_, n) => 120 - n);
    const startOf = (n) => NOW - 20 * DAY + Math.floor(n / 4) * 7 * HOUR;
    await store.write([...numbers.flatMap((n) => trace(n, { at: startOf(n) })), approval(2, NOW, 1)]);

    const pages = [await store.query(query)];
    await store.write([approval(3, NOW, 1)]);
    while (pages.at(-1).next) pages.push(await store.query({ ...query, after: pages.at(-1).next }));

    expect(pages.map(({ items }) => runsOf(items).length)).toEqual([50, 50, 20]);
    expect(pages.flatMap(({ items }) => runsOf(items))).toEqual(numbers);
    expect(pages.flatMap(({ items }) => items)).toHaveLength(242);
  });

  test("serves nothing older than 400 days", async () => {
    const store = await open();
    await store.write([...trace(1, { at: NOW - 400 * DAY + HOUR }), ...trace(2, { at: NOW - 400 * DAY - HOUR })]);
    expect(runsOf((await store.query({ studentId: studentId(1) })).items)).toEqual([1]);
    expect((await store.query({ runId: runId(2) })).items).toEqual([]);
  });

  test("refuses a cursor that it did not give out", async () => {
    await expect((await open()).query({ after: "page-2" })).rejects.toMatchObject({ code: "invalid_request" });
  });
});
