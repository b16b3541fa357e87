import { randomBytes } from "node:crypto";
import { GetItemCommand, UpdateItemCommand } from "@aws-sdk/client-dynamodb";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { systemClock } from "../../../shared/base/clock.ts";
import { dynamoRecords } from "../../../shared/storage/dynamo-records.ts";
import { updateRecord } from "../../../shared/storage/records.ts";
import { replacingDamaged } from "../../../shared/storage/unreadable.ts";
import { recordsTable } from "../../../shared/wiring/aws/tables.ts";
import { startDynamo } from "../../stand-ins/dynamo.ts";

let dynamo;
let store;
beforeAll(async () => {
  dynamo = await startDynamo();
  store = dynamoRecords(dynamo.client, dynamo.runsTable, systemClock);
});
afterAll(() => dynamo.close());

const body = (value) => ({ value, createdAt: 1 });
const itemAt = (key) => ({ TableName: dynamo.runsTable, Key: { collection: { S: "runs" }, key: { S: key } } });

/** A store whose first request reaches DynamoDB, but whose reply is lost once `meanwhile` has run. */
function storeThatLosesAReply(meanwhile = async () => {}) {
  const client = dynamo.newClient();
  onTestFinished(() => client.destroy());
  let lost = false;
  const loseOnce = (next) => async (request) => {
    if (lost) return next(request);
    lost = true;
    await next(request).catch(() => {});
    await meanwhile();
    throw Object.assign(new Error("socket hang up"), { code: "ECONNRESET" });
  };
  client.middlewareStack.add(loseOnce, { step: "deserialize", priority: "high" });
  return dynamoRecords(client, dynamo.runsTable, systemClock);
}

test("a write that was resent after it had committed has won", async () => {
  expect(await storeThatLosesAReply().put("runs", "resent", body(1), undefined)).toBe(true);
});

test("it has won even when another writer has built on it since", async () => {
  const overtake = () => updateRecord(store, "runs", "overtaken", ({ value }) => body(value + 1));
  expect(await storeThatLosesAReply(overtake).put("runs", "overtaken", body(1), undefined)).toBe(true);
  expect((await store.get("runs", "overtaken")).value).toBe(2);
});

test("a resent write that never committed has lost", async () => {
  await store.put("runs", "taken", body(1), undefined);
  expect(await storeThatLosesAReply().put("runs", "taken", body(2), undefined)).toBe(false);
});

test("a value that does not compress into an item is too large, and nothing is stored", async () => {
  const put = store.put("inputs", "noise", body(randomBytes(420_000).toString("base64")), undefined);
  await expect(put).rejects.toMatchObject({ code: "too_large" });
  expect(await store.get("inputs", "noise")).toBeUndefined();
});

test("expiry is given to DynamoDB in whole seconds, and never early", async () => {
  await store.put("runs", "expiring", { ...body(1), expiresAt: 4_000_000_000_001 }, undefined);
  expect((await dynamo.client.send(new GetItemCommand(itemAt("expiring")))).Item.ttl).toEqual({ N: "4000000001" });
});

test("an item of a newer version is named when read, and left out of lists", async () => {
  await store.put("runs", "newer", body(1), undefined);
  await store.put("runs", "current", body(1), undefined);
  const bump = { UpdateExpression: "SET v = :v", ExpressionAttributeValues: { ":v": { N: "2" } } };
  await dynamo.client.send(new UpdateItemCommand({ ...itemAt("newer"), ...bump }));
  await expect(store.get("runs", "newer")).rejects.toMatchObject({ code: "unreadable_record" });
  await expect(replacingDamaged(store).get("runs", "newer")).rejects.toMatchObject({ record: { problem: "newer" } });
  const keys = (await store.list("runs", { limit: 50 })).items.map(({ key }) => key);
  expect(keys).toContain("current");
  expect(keys).not.toContain("newer");
});

test.each(["value", "revision"])(
  "an item whose %s is damaged is named by its list, and can be replaced",
  async (name) => {
    const key = `bad-${name}`;
    await store.put("runs", key, body(1), undefined);
    const harm = {
      UpdateExpression: "SET #name = :bad",
      ExpressionAttributeNames: { "#name": name },
      ExpressionAttributeValues: { ":bad": { N: "0" } },
    };
    await dynamo.client.send(new UpdateItemCommand({ ...itemAt(key), ...harm }));
    expect((await store.list("runs", { limit: 50 })).unreadable).toContainEqual(
      expect.objectContaining({ key, problem: "damaged" }),
    );
    await updateRecord(replacingDamaged(store), "runs", key, () => body(2));
    expect((await store.get("runs", key)).value).toBe(2);
  },
);

test("a cursor that it did not give out is refused", async () => {
  await expect(store.list("runs", { limit: 1, after: "" })).rejects.toMatchObject({ code: "invalid_request" });
});

test("a table that does not exist is a wrong setting, and one that cannot be reached is a transient error", async () => {
  const missing = dynamoRecords(dynamo.client, "no-such-table", systemClock);
  await expect(missing.get("runs", "a")).rejects.toMatchObject({ code: "invalid_setting" });

  const stopped = await startDynamo();
  await stopped.close();
  vi.stubEnv("AWS_ENDPOINT_URL", stopped.endpoint);
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(recordsTable("runs", systemClock).get("runs", "a")).rejects.toMatchObject({
    code: "storage_unavailable",
  });
});
