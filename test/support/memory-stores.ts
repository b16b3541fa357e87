import type { Clock } from "../../shared/base/clock.ts";
import { cursorOf } from "../../shared/storage/keys.ts";
import type { RecordStore, StoredRecord } from "../../shared/storage/records.ts";
import { eventKeyOf, type TraceEvent } from "../../shared/trace/events.ts";
import type { TraceStore } from "../../shared/trace/store.ts";

const copy = <T>(value: T): T => JSON.parse(JSON.stringify(value));

export function memoryRecords(clock: Clock): RecordStore {
  const records = new Map<string, StoredRecord>();
  let writes = 0;
  const live = (record?: StoredRecord) => (record && (record.expiresAt ?? Infinity) > clock.now() ? record : undefined);
  const position = (record: StoredRecord) => cursorOf(record.key, record.createdAt);

  return {
    async get(collection, key) {
      const record = live(records.get(`${collection}/${key}`));
      return record && copy(record);
    },
    async put(collection, key, body, ifRevision) {
      if (live(records.get(`${collection}/${key}`))?.revision !== ifRevision) return false;
      records.set(`${collection}/${key}`, copy({ ...body, key, revision: String(++writes) }));
      return true;
    },
    async delete(collection, key) {
      records.delete(`${collection}/${key}`);
    },
    async list(collection, { limit, after, where = () => true }) {
      const all = [...records]
        .filter(
          ([id, record]) => id.startsWith(`${collection}/`) && live(record) && (!after || position(record) < after),
        )
        .map(([, record]) => record)
        .filter((record) => where(record))
        .sort((a, b) => (position(a) < position(b) ? 1 : -1));
      const items = all.slice(0, limit);
      const last = items.at(-1);
      return { items: copy(items), ...(last && all.length > limit && { next: position(last) }) };
    },
  };
}

export function memoryTraces(): TraceStore {
  const runs = new Map<string, Map<string, TraceEvent>>();
  return {
    async write(events) {
      for (const event of events) {
        const run = runs.get(event.runId) ?? new Map();
        if (!run.has(eventKeyOf(event))) run.set(eventKeyOf(event), copy(event));
        runs.set(event.runId, run);
      }
    },
    async query({ runId, studentId, fingerprint, since }) {
      const items = [...runs.values()]
        .map((run) => [...run.values()].sort((a, b) => (eventKeyOf(a) < eventKeyOf(b) ? -1 : 1)))
        .filter(
          (events) =>
            (!runId || events[0]?.runId === runId) &&
            (!studentId || events.some((event) => event.studentId === studentId)) &&
            (!fingerprint || events.some((event) => event.fingerprint === fingerprint)) &&
            (!since || Date.parse(events[0]?.at ?? "") >= since),
        )
        .sort((a, b) => (b[0]?.at ?? "").localeCompare(a[0]?.at ?? ""));
      return { items: items.flat() };
    },
  };
}
