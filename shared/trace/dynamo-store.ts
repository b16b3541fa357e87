import {
  type AttributeValue,
  ConditionalCheckFailedException,
  type DynamoDBClient,
  PutItemCommand,
  QueryCommand,
  type QueryCommandInput,
  type QueryCommandOutput,
} from "@aws-sdk/client-dynamodb";
import { type Clock, DAY, SECOND } from "../base/clock.ts";
import { FINGERPRINT, RUN_ID, STUDENT_ID } from "../base/id-patterns.ts";
import { tableError } from "../storage/errors.ts";
import { eventKeyOf, type TraceEvent, traceEvent } from "./events.ts";
import {
  cursorTime,
  oldestKept,
  RUNS_PER_PAGE,
  type SelectedRun,
  selectRun,
  TRACES_KEPT_MS,
  toListPage,
  utcDayOf,
} from "./selection.ts";
import type { TraceQuery, TraceStore } from "./store.ts";

export const TRACES_TABLE = {
  partitionKey: "runId",
  sortKey: "eventKey",
  /** Each index's name and partition key. */
  indexes: { byStudent: "studentId", byFingerprint: "fingerprint", byDay: "day" },
  indexSortKey: "at",
  timeToLive: "ttl",
} as const;

type Item = Record<string, AttributeValue>;
type Request = Omit<QueryCommandInput, "TableName">;
type TimeRange = { from: string; to: string };

const MAX_CONCURRENT_REQUESTS = 26;

/** One item per event, with the event's fields as plain attributes. */
export function dynamoTraces(client: DynamoDBClient, table: string, clock: Clock): TraceStore {
  const sendQuery = (request: Request): Promise<QueryCommandOutput> =>
    client.send(new QueryCommand({ TableName: table, ...request }));

  async function* itemsOf(request: Request, first?: QueryCommandOutput): AsyncGenerator<Item> {
    let page = first ?? (await sendQuery(request));
    yield* page.Items ?? [];
    while (page.LastEvaluatedKey) {
      page = await sendQuery({ ...request, ExclusiveStartKey: page.LastEvaluatedKey });
      yield* page.Items ?? [];
    }
  }

  /** Yields each request's items in order. The first response of each is fetched concurrently. */
  async function* itemsOfEach(requests: Request[]): AsyncGenerator<Item> {
    for (const batch of batchesOf(requests)) {
      const firstPages = await Promise.all(batch.map(sendQuery));
      for (const [index, request] of batch.entries()) yield* itemsOf(request, firstPages[index]);
    }
  }

  async function loadRun(runId: string, query: TraceQuery): Promise<SelectedRun[]> {
    const events: TraceEvent[] = [];
    const values = { ":runId": { S: runId } };
    const request = {
      KeyConditionExpression: "runId = :runId",
      ExpressionAttributeValues: values,
      ConsistentRead: true,
    };
    for await (const item of itemsOf(request)) events.push(...eventOf(item));
    const run = selectRun(events, query, oldestKept(clock));
    return run ? [run] : [];
  }

  /** Reads an index newest first, and stops once the remaining runs are too old to be among the results. */
  async function findRuns(query: TraceQuery, range: TimeRange): Promise<SelectedRun[]> {
    const seen = new Set<string>();
    const waiting: string[] = [];
    const selected: SelectedRun[] = [];
    const loadWaiting = async (): Promise<void> => {
      selected.push(...(await Promise.all(waiting.splice(0).map((runId) => loadRun(runId, query)))).flat());
    };

    for await (const item of itemsOfEach(indexRequests(query, range))) {
      const runId = item.runId?.S ?? "";
      if (seen.has(runId)) continue;
      if (waiting.length === MAX_CONCURRENT_REQUESTS) {
        await loadWaiting();
        // "~" sorts after any run ID, so this counts only the runs that are strictly newer.
        if (selected.filter(({ sortKey }) => sortKey > `${item.at?.S}~`).length > RUNS_PER_PAGE) break;
      }
      seen.add(runId);
      waiting.push(runId);
    }
    await loadWaiting();
    return selected;
  }

  async function select(query: TraceQuery): Promise<SelectedRun[]> {
    // A day ahead, in case this machine's clock is behind the writer's.
    const latest = Math.min(clock.now() + DAY, Date.parse(cursorTime(query) ?? "9999"));
    const earliest = Math.max(clock.now() - TRACES_KEPT_MS, query.since ?? 0);
    if (!hasWellFormedIds(query) || earliest > latest) return [];
    if (query.runId !== undefined) return loadRun(query.runId, query);
    return findRuns(query, { from: new Date(earliest).toISOString(), to: new Date(latest).toISOString() });
  }

  async function putOnce(event: TraceEvent): Promise<void> {
    const request = { TableName: table, Item: itemOf(event), ConditionExpression: "attribute_not_exists(runId)" };
    await client.send(new PutItemCommand(request)).catch((error: unknown) => {
      if (!(error instanceof ConditionalCheckFailedException)) throw error;
    });
  }

  const fail = (error: unknown): never => {
    throw tableError(error, table);
  };
  return {
    async write(events) {
      for (const batch of batchesOf(events)) await Promise.all(batch.map(putOnce)).catch(fail);
    },
    query: (query) => select(query).then(toListPage, fail),
  };
}

const hasWellFormedIds = ({ runId, studentId, fingerprint }: TraceQuery): boolean =>
  (runId === undefined || RUN_ID.test(runId)) &&
  (studentId === undefined || STUDENT_ID.test(studentId)) &&
  (fingerprint === undefined || FINGERPRINT.test(fingerprint));

/** The narrowest index that the query allows, newest first. */
function indexRequests({ studentId, fingerprint }: TraceQuery, { from, to }: TimeRange): Request[] {
  const request = (index: keyof typeof TRACES_TABLE.indexes, value: string): Request => ({
    IndexName: index,
    KeyConditionExpression: "#key = :value AND #at BETWEEN :from AND :to",
    ProjectionExpression: "runId, #at",
    ExpressionAttributeNames: { "#key": TRACES_TABLE.indexes[index], "#at": TRACES_TABLE.indexSortKey },
    ExpressionAttributeValues: { ":value": { S: value }, ":from": { S: from }, ":to": { S: to } },
    ScanIndexForward: false,
    Limit: 1000,
  });
  if (fingerprint !== undefined) return [request("byFingerprint", fingerprint)];
  if (studentId !== undefined) return [request("byStudent", studentId)];
  const days: Request[] = [];
  for (let day = Date.parse(utcDayOf(to)); day >= Date.parse(utcDayOf(from)); day -= DAY) {
    days.push(request("byDay", utcDayOf(new Date(day).toISOString())));
  }
  return days;
}

function* batchesOf<T>(all: readonly T[]): Generator<T[]> {
  for (let start = 0; start < all.length; start += MAX_CONCURRENT_REQUESTS)
    yield all.slice(start, start + MAX_CONCURRENT_REQUESTS);
}

function itemOf(event: TraceEvent): Item {
  const ttl = Math.ceil((Date.parse(event.at) + TRACES_KEPT_MS) / SECOND);
  const fields = Object.entries({ ...event, eventKey: eventKeyOf(event), day: utcDayOf(event.at), ttl });
  return Object.fromEntries(
    fields.flatMap(([name, value]) => (value === undefined ? [] : [[name, attributeOf(value)]])),
  );
}

function attributeOf(value: string | number | boolean | null): AttributeValue {
  if (value === null) return { NULL: true };
  if (typeof value === "string") return { S: value };
  return typeof value === "number" ? { N: String(value) } : { BOOL: value };
}

/** Empty for an item that does not match the event schema. */
function eventOf({ eventKey: _key, day: _day, ttl: _ttl, ...attributes }: Item): TraceEvent[] {
  const fields = Object.entries(attributes).map(([name, { S, N, BOOL }]) => [
    name,
    N ? Number(N) : (S ?? BOOL ?? null),
  ]);
  const parsed = traceEvent.safeParse(Object.fromEntries(fields));
  return parsed.success ? [parsed.data] : [];
}
