import { randomBytes } from "node:crypto";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import {
  type AttributeValue,
  ConditionalCheckFailedException,
  DeleteItemCommand,
  type DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
  type PutItemCommandInput,
  QueryCommand,
} from "@aws-sdk/client-dynamodb";
import { type Clock, SECOND } from "../base/clock.ts";
import { AppError } from "../base/errors.ts";
import { tableError } from "./errors.ts";
import { cursorOf, isExpired, isKey, pageOf, requireCursor, requireKey } from "./keys.ts";
import type { Collection, RecordBody, RecordStore, StoredRecord } from "./records.ts";
import { isUnreadable, type Unreadable, UnreadableError } from "./unreadable.ts";

type Item = Record<string, AttributeValue>;

/** The index is local, because only a local index can be read consistently. */
export const RUNS_TABLE = {
  partitionKey: "collection",
  sortKey: "key",
  index: { name: "byPlace", sortKey: "place", attributes: ["v", "revision", "createdAt", "expiresAt", "value"] },
  timeToLive: "ttl",
} as const;

/** An item may have 409,600 bytes; the rest is left for keys and attribute names. */
const MAX_VALUE_BYTES = 405_000;
/** An item and its entry in a local index share that limit, so a larger value is kept out of the index. */
const MAX_INDEXED_BYTES = 50_000;
const REMEMBERED_WRITES = 8;
const FILTERED_AT_ONCE = 50;
/** Stands for the revision of a damaged item that has none. */
const NO_REVISION = "none";

export function dynamoRecords(client: DynamoDBClient, table: string, clock: Clock): RecordStore {
  const fail = (error: unknown): never => {
    throw tableError(error, table);
  };

  async function getItem(collection: Collection, key: string): Promise<Item | undefined> {
    const request = { TableName: table, Key: keyOf(collection, key), ConsistentRead: true };
    return (await client.send(new GetItemCommand(request)).catch(fail)).Item;
  }

  const isLive = (item: Item): boolean => !isExpired({ expiresAt: numberIn(item.expiresAt) }, clock.now());

  const read = (collection: Collection, item: Item): StoredRecord | Unreadable =>
    recordOf(item) ?? {
      key: item.key?.S ?? "",
      revision: item.revision?.S ?? NO_REVISION,
      createdAt: numberIn(item.createdAt) ?? clock.now(),
      problem: (numberIn(item.v) ?? 0) > 1 ? "newer" : "damaged",
      place: `The item ${collection}/${item.key?.S} in ${table}`,
    };

  return {
    async get(collection, key) {
      const item = isKey(key) ? await getItem(collection, key) : undefined;
      if (!item || !isLive(item)) return undefined;
      const record = read(collection, item);
      if (isUnreadable(record)) throw new UnreadableError(record);
      return record;
    },

    async put(collection, key, body, ifRevision) {
      requireKey(key);
      const writeId = randomBytes(9).toString("base64url");
      const item = itemOf(collection, key, body, revisionAfter(ifRevision, writeId));
      try {
        await client.send(new PutItemCommand({ TableName: table, Item: item, ...condition(ifRevision, clock.now()) }));
        return true;
      } catch (error) {
        if (!(error instanceof ConditionalCheckFailedException)) return fail(error);
        // If a reply is lost, the SDK resends the write, which fails its condition because the first one succeeded.
        const wasResent = (error.$metadata.attempts ?? 1) > 1;
        return wasResent && ((await getItem(collection, key))?.revision?.S?.includes(writeId) ?? false);
      }
    },

    async delete(collection, key) {
      if (!isKey(key)) return;
      await client.send(new DeleteItemCommand({ TableName: table, Key: keyOf(collection, key) })).catch(fail);
    },

    async list(collection, { limit, after, where }) {
      requireCursor(after);
      const found: StoredRecord[] = [];
      const unreadable: Unreadable[] = [];
      let startKey: Item | undefined;
      do {
        const query = new QueryCommand({
          TableName: table,
          IndexName: RUNS_TABLE.index.name,
          KeyConditionExpression: "#collection = :collection AND place < :after",
          ExpressionAttributeNames: { "#collection": "collection" },
          ExpressionAttributeValues: { ":collection": { S: collection }, ":after": { S: after ?? "~" } },
          ScanIndexForward: false,
          ConsistentRead: true,
          Limit: Math.max(limit + 1, where ? FILTERED_AT_ONCE : 0),
          ExclusiveStartKey: startKey,
        });
        const { Items = [], LastEvaluatedKey } = await client.send(query).catch(fail);
        for (const entry of Items.filter(isLive)) {
          const item = entry.value ? entry : await getItem(collection, entry.key?.S ?? "");
          const record = item && read(collection, item);
          if (record && isUnreadable(record)) unreadable.push(record);
          else if (record && (where?.(record) ?? true)) found.push(record);
          if (found.length > limit) break;
        }
        startKey = LastEvaluatedKey;
      } while (startKey && found.length <= limit);
      return pageOf(found, limit, unreadable);
    },
  };
}

const keyOf = (collection: Collection, key: string): Item => ({ collection: { S: collection }, key: { S: key } });

const numberIn = (value: AttributeValue | undefined): number | undefined => (value?.N ? Number(value.N) : undefined);

/** A revision lists the last few write ids, so a writer can see that its write succeeded even after later ones. */
const revisionAfter = (previous: string | undefined, writeId: string): string =>
  [writeId, ...(previous?.split(".") ?? [])].slice(0, REMEMBERED_WRITES).join(".");

function condition(
  ifRevision: string | undefined,
  now: number,
): Pick<PutItemCommandInput, "ConditionExpression" | "ExpressionAttributeValues"> {
  const time = { ":now": { N: String(now) } };
  if (ifRevision === NO_REVISION) {
    const ExpressionAttributeValues = { ":text": { S: "S" } };
    return { ConditionExpression: "NOT attribute_type(revision, :text)", ExpressionAttributeValues };
  }
  if (ifRevision === undefined) {
    return {
      ConditionExpression: "attribute_not_exists(revision) OR expiresAt <= :now",
      ExpressionAttributeValues: time,
    };
  }
  return {
    ConditionExpression: "revision = :revision AND (attribute_not_exists(expiresAt) OR expiresAt > :now)",
    ExpressionAttributeValues: { ...time, ":revision": { S: ifRevision } },
  };
}

function itemOf(collection: Collection, key: string, body: RecordBody, revision: string): Item {
  const value = brotliCompressSync(JSON.stringify(body.value), { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } });
  if (value.length > MAX_VALUE_BYTES) {
    throw new AppError("too_large", "This is too large to store, even compressed. Send a shorter transcript.");
  }
  return {
    ...keyOf(collection, key),
    v: { N: "1" },
    place: { S: cursorOf(key, body.createdAt) },
    revision: { S: revision },
    createdAt: { N: String(body.createdAt) },
    [value.length > MAX_INDEXED_BYTES ? "largeValue" : "value"]: { B: value },
    ...(body.expiresAt !== undefined && {
      expiresAt: { N: String(body.expiresAt) },
      [RUNS_TABLE.timeToLive]: { N: String(Math.ceil(body.expiresAt / SECOND)) },
    }),
  };
}

/** Undefined for an item that this version cannot read. */
function recordOf(item: Item): StoredRecord | undefined {
  const [key, revision, compressed] = [item.key?.S, item.revision?.S, (item.value ?? item.largeValue)?.B];
  const [createdAt, expiresAt] = [numberIn(item.createdAt), numberIn(item.expiresAt)];
  if (item.v?.N !== "1" || !key || !revision || !compressed || createdAt === undefined) return undefined;
  try {
    const value: unknown = JSON.parse(brotliDecompressSync(compressed).toString());
    return { key, revision, createdAt, value, ...(expiresAt !== undefined && { expiresAt }) };
  } catch {
    return undefined;
  }
}
