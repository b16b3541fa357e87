import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { dynamoRecords } from "../../../shared/storage/dynamo-records.ts";
import { fileRecords } from "../../../shared/storage/file-records.ts";
import { allRecords, updateRecord } from "../../../shared/storage/records.ts";
import { startDynamo } from "../../stand-ins/dynamo.ts";
import { memoryRecords } from "../../support/memory-stores.ts";
import { tempFolder } from "../../support/temp.ts";

let dynamo;
beforeAll(async () => {
  dynamo = await startDynamo();
});
afterAll(() => dynamo.close());

const START = Date.parse("2026-03-02T10:00:00Z");

describe.each([
  ["files", (clock) => fileRecords(tempFolder(), clock)],
  ["DynamoDB", async (clock) => dynamoRecords(dynamo.client, await dynamo.newTable("runs"), clock)],
  ["memory", memoryRecords],
])("records in %s", (_name, open) => {
  let store;
  let now;
  beforeEach(async () => {
    now = START;
    store = await open({ now: () => now });
  });

  const create = (key, more = {}) => store.put("runs", key, { value: key, createdAt: START, ...more }, undefined);
  const replace = (key, value, revision) => store.put("runs", key, { value, createdAt: START }, revision);
  const keysOf = (page) => page.items.map(({ key }) => key);

  test("a filtered list fills each page with the records that pass", async () => {
    for (let at = 0; at < 9; at++) await create(`k${at}`, { value: at, createdAt: START + at });
    const query = { limit: 2, where: ({ value }) => value % 4 === 0 };
    const first = await store.list("runs", query);
    const second = await store.list("runs", { ...query, after: first.next });
    expect([first, second].map(({ items }) => items.map(({ value }) => value))).toEqual([[8, 4], [0]]);
    expect(second.next).toBeUndefined();
  });

  test("gives back exactly what was put", async () => {
    const value = { text: 'Zoë 🙂 "q"\n\u0000\ud800', empty: "", nested: [1.5, null, { ok: false }] };
    const body = { value, createdAt: START, expiresAt: START + 1500 };
    expect(await store.put("runs", "a", body, undefined)).toBe(true);
    expect(await store.get("runs", "a")).toEqual({ ...body, key: "a", revision: expect.any(String) });
  });

  test("keeps collections, and keys that differ in case, apart", async () => {
    await Promise.all(["a", "A", "..", "K".repeat(200)].map((key) => create(key)));
    expect((await store.get("runs", "A")).value).toBe("A");
    expect((await store.list("runs", { limit: 9 })).items).toHaveLength(4);
    expect(await store.get("inputs", "a")).toBeUndefined();
    expect(await store.list("inputs", { limit: 9 })).toEqual({ items: [] });
  });

  test.each(["", "../runs/a", "a/b", "a b", "a\u0000", "x".repeat(3000)])(
    "has nothing at malformed key %#",
    async (key) => {
      await create("a");
      expect(await store.get("runs", key)).toBeUndefined();
      await store.delete("runs", key);
      expect(await store.get("runs", "a")).toBeDefined();
    },
  );

  test("writes only over the revision that was read", async () => {
    expect(await replace("a", 1, "made-up")).toBe(false);
    await create("a");
    const { revision } = await store.get("runs", "a");
    expect(await create("a")).toBe(false);
    expect(await replace("a", 2, revision)).toBe(true);
    expect(await replace("a", 3, revision)).toBe(false);
    expect((await store.get("runs", "a")).value).toBe(2);
  });

  test("does not let an old revision write after a delete, even once the key is used again", async () => {
    await create("a");
    const { revision } = await store.get("runs", "a");
    await store.delete("runs", "a");
    await store.delete("runs", "a");
    expect(await replace("a", 2, revision)).toBe(false);
    await create("a");
    expect(await replace("a", 2, revision)).toBe(false);
  });

  test("has one winner among twenty racers", async () => {
    const won = await Promise.all(Array.from({ length: 20 }, (_, racer) => create("a", { value: racer })));
    expect(won.filter(Boolean)).toHaveLength(1);
    expect((await store.get("runs", "a")).value).toBe(won.indexOf(true));
  });

  test("loses none of ten updates made together", async () => {
    const addOne = (current) => ({ value: (current?.value ?? 0) + 1, createdAt: START });
    await Promise.all(Array.from({ length: 10 }, () => updateRecord(store, "runs", "a", addOne)));
    expect((await store.get("runs", "a")).value).toBe(10);
  });

  test("treats an expired record as absent, from the very millisecond", async () => {
    await create("a", { expiresAt: START + 1500 });
    now += 1499;
    const { revision } = await store.get("runs", "a");
    now += 1;
    expect(await store.get("runs", "a")).toBeUndefined();
    expect(await store.list("runs", { limit: 5 })).toEqual({ items: [] });
    expect(await replace("a", 2, revision)).toBe(false);
    expect(await create("a")).toBe(true);
  });

  test("lists newest first in full pages, past ties and expired records", async () => {
    for (let n = 0; n < 12; n++) {
      await create(`k${n}`, {
        createdAt: START + Math.floor(n / 2),
        expiresAt: n >= 4 && n < 10 ? START + 1 : undefined,
      });
    }
    now += 1;
    const first = await store.list("runs", { limit: 3 });
    const second = await store.list("runs", { limit: 3, after: first.next });
    const all = [...first.items, ...second.items];
    expect(all.map(({ createdAt }) => createdAt - START)).toEqual([5, 5, 1, 1, 0, 0]);
    expect(new Set(all.map(({ key }) => key)).size).toBe(6);
    expect(second.next).toBeUndefined();
  });

  test("goes on from a cursor whose record has been deleted", async () => {
    for (const n of [1, 2, 3]) await create(`k${n}`, { createdAt: START + n });
    const { next } = await store.list("runs", { limit: 1 });
    await store.delete("runs", "k3");
    expect(keysOf(await store.list("runs", { limit: 5, after: next }))).toEqual(["k2", "k1"]);
  });

  test("holds 500 KB of text", async () => {
    const words = Array.from({ length: 90_000 }, (_, n) => ((n * n * 7919) % 60_466_169).toString(36));
    const value = words.join(" ").slice(0, 500_000);
    expect(value).toHaveLength(500_000);
    await store.put("inputs", "a", { value, createdAt: START }, undefined);
    for await (const record of allRecords(store, "inputs")) expect(record.value === value).toBe(true);
    expect.assertions(2);
  });
});
