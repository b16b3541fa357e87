import { GetItemCommand } from "@aws-sdk/client-dynamodb";
import { afterAll, beforeAll, expect, test } from "vitest";
import { DAY, HOUR } from "../../../../shared/base/clock.ts";
import { dynamoTraces } from "../../../../shared/trace/dynamo-store.ts";
import { startDynamo } from "../../../stand-ins/dynamo.ts";
import { NOW, runId, studentId, trace } from "./events.ts";

let dynamo;
beforeAll(async () => {
  dynamo = await startDynamo();
});
afterAll(() => dynamo.close());

/** A store on a new table, and a way to see what a query costs DynamoDB. */
async function setUp() {
  const table = await dynamo.newTable("traces");
  let cost = { requests: 0, itemsRead: 0 };
  async function send(command) {
    const reply = await dynamo.client.send(command);
    cost = { requests: cost.requests + 1, itemsRead: cost.itemsRead + (reply.ScannedCount ?? 0) };
    return reply;
  }
  const store = dynamoTraces({ send }, table, { now: () => NOW });
  async function costOf(query) {
    cost = { requests: 0, itemsRead: 0 };
    await store.query(query);
    return cost;
  }
  return { table, store, costOf };
}

const hourlyRuns = (count, student) =>
  Array.from({ length: count }, (_, n) => trace(100 + n, { student, at: NOW - n * HOUR })).flat();

test("an event is a plain item with its key, its day and its expiry", async () => {
  const { table, store } = await setUp();
  await store.write(trace(1, { at: NOW }));
  const Key = { runId: { S: runId(1) }, eventKey: { S: "0001#00000002" } };
  expect((await dynamo.client.send(new GetItemCommand({ TableName: table, Key }))).Item).toMatchObject({
    event: { S: "run_started" },
    transcriptChars: { N: "0" },
    day: { S: "2026-03-02" },
    ttl: { N: String((NOW + 400 * DAY) / 1000) },
  });
});

test("an item that does not match the event schema is not served", async () => {
  const { store } = await setUp();
  const [started, checked] = trace(2);
  await store.write([...trace(1), { ...started, name: "Maya" }, { ...checked, claims: "two" }]);
  expect((await store.query({})).items).toEqual(trace(1));
});

test("a query by student costs the same however many other runs there are", async () => {
  const { store, costOf } = await setUp();
  await store.write([...trace(1), ...trace(2)]);
  const before = await costOf({ studentId: studentId(1) });
  await store.write(hourlyRuns(150, 2));
  expect(await costOf({ studentId: studentId(1) })).toEqual(before);
  expect(before).toEqual({ requests: 3, itemsRead: 6 });
});

test("with no filter it stops looking once the page is full", async () => {
  const { store, costOf } = await setUp();
  await store.write(hourlyRuns(150, 1));
  expect((await costOf({})).requests).toBeLessThan(100);
});
