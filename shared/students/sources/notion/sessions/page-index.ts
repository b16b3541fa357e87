import { randomUUID } from "node:crypto";
import * as z from "zod";
import { type Clock, DAY, MINUTE, SECOND } from "../../../../base/clock.ts";
import { type Collection, type RecordStore, type StoredRecord, updateRecord } from "../../../../storage/records.ts";
import { parseUnlessDamaged } from "../../../../storage/stored-value.ts";
import { replacingDamaged, replacingUnreadable, skipUnreadable } from "../../../../storage/unreadable.ts";
import { sessionContent } from "../../../session.ts";
import { asCacheMiss } from "../errors.ts";
import type { Block } from "../reader.ts";

// What was last read from a student's session pages, so that a listing need not open each again. It can be lost at any
// time. It is one record for each student, so that one conditional write updates it, and one erases it.

const KEY = "pages";
const KEPT_MS = 30 * DAY;
/** Notion rounds edit times down to the minute, so a read within that minute may miss an edit. Clocks differ a little. */
const SETTLED_MS = MINUTE + 5 * SECOND;
/** If a writer dies, its page is not indexed for this long. */
const WRITING_MS = 5 * MINUTE;

const reading = z.object({
  kind: z.literal("read"),
  readAt: z.number(),
  editedAt: z.string(),
  /** What else it was worked out from, such as the student's name. */
  basis: z.string(),
  content: sessionContent.optional(),
  incomplete: z.literal(true).optional(),
  mention: z.object({ title: z.string(), mention: z.string() }).optional(),
});
export type Reading = z.output<typeof reading>;

/** Notion's edit time may not show our own writes. `id` makes each differ, so a slower reader sees that one happened. */
const written = z.object({ kind: z.literal("written"), id: z.string(), busyUntil: z.number() });

export const indexValue = z.object({
  v: z.literal(2),
  /** Changes when the student is erased, so that a reader who began before that cannot store what it read. */
  generation: z.string(),
  erased: z.boolean(),
  /** The page that an erase was to trash. It names a student who has left the roster, so that the erase can be finished. */
  erasing: z.string().optional(),
  entries: z.record(z.string(), z.discriminatedUnion("kind", [reading, written])),
});
type IndexValue = z.output<typeof indexValue>;

const EMPTY: IndexValue = { v: 2, generation: "", erased: false, entries: {} };

export const titleKey = (pageId: string): string => `${pageId}.title`;

/** One student's index as it was when loaded. Load it before reading any page that is to go into it. */
export type LoadedIndex = {
  /** The student was erased. Before saving, check that they have been restored or imported since. */
  erased: boolean;
  keys: string[];
  get(key: string): Reading | undefined;
  set(key: string, entry: Reading | undefined): void;
  /** Stores what was set, except where another process has written since the load. */
  save(): Promise<void>;
};

export type PageIndex = {
  load(studentId: string): Promise<LoadedIndex>;
  /** Call before and after writing to a page, so that it is read again even if the writer dies. */
  forget(studentId: string, pageId: string, stage: "before" | "after"): Promise<void>;
  /** Call before and after trashing the student's page, `recordId`. It throws if it fails. */
  erase(studentId: string, recordId: string): Promise<void>;
  /** The `recordId` that `erase` was given. It throws if it fails. */
  erasing(studentId: string): Promise<string | undefined>;
};

export function pageIndex(records: RecordStore, clock: Clock): PageIndex {
  const collectionOf = (studentId: string): Collection => `notion-index.${studentId}`;
  const valueIn = (stored: StoredRecord | undefined): IndexValue =>
    (stored && parseUnlessDamaged(indexValue, stored)) ?? EMPTY;
  const isCurrent = (entry: IndexValue["entries"][string]): boolean =>
    (entry.kind === "read" ? entry.readAt : entry.busyUntil) + KEPT_MS > clock.now();

  /** When each page was written to, if that could not be stored. This process at least then knows. */
  const unrecordedWrites = new Map<string, number>();

  async function update(studentId: string, change: (value: IndexValue) => IndexValue | undefined): Promise<void> {
    await updateRecord(replacingDamaged(records), collectionOf(studentId), KEY, (stored) => {
      const changed = change(valueIn(stored));
      if (!changed) return undefined;
      const entries = Object.fromEntries(Object.entries(changed.entries).filter(([, entry]) => isCurrent(entry)));
      return { value: { ...changed, entries }, createdAt: clock.now(), expiresAt: clock.now() + KEPT_MS };
    });
  }

  return {
    async load(studentId) {
      const loaded = (await records.get(collectionOf(studentId), KEY).then(valueIn).catch(asCacheMiss)) ?? EMPTY;
      const changes = new Map<string, Reading | undefined>();

      function merged(stored: IndexValue): IndexValue | undefined {
        if (stored.generation !== loaded.generation) return undefined;
        const entries = { ...stored.entries };
        for (const [key, entry] of changes) {
          const before = loaded.entries[key];
          const wasBusy = before?.kind === "written" && before.busyUntil > (entry?.readAt ?? clock.now());
          if (wasBusy || JSON.stringify(before) !== JSON.stringify(entries[key])) continue;
          if (entry) entries[key] = entry;
          else delete entries[key];
        }
        return { ...stored, erased: false, entries };
      }

      return {
        erased: loaded.erased,
        keys: Object.keys(loaded.entries),
        get(key) {
          const entry = loaded.entries[key];
          if (entry?.kind !== "read" || !isCurrent(entry)) return undefined;
          return entry.readAt > (unrecordedWrites.get(key) ?? 0) ? entry : undefined;
        },
        set: (key, entry) => void changes.set(key, entry),
        async save() {
          if (changes.size > 0) await update(studentId, merged).catch(asCacheMiss);
        },
      };
    },

    async forget(studentId, pageId, stage) {
      const busyUntil = clock.now() + (stage === "before" ? WRITING_MS : 0);
      const entry = { kind: "written", id: randomUUID(), busyUntil } as const;
      await update(studentId, (value) => ({
        ...value,
        entries: { ...value.entries, [pageId]: entry, [titleKey(pageId)]: entry },
      })).catch((error: unknown) => {
        asCacheMiss(error);
        for (const key of [pageId, titleKey(pageId)]) unrecordedWrites.set(key, clock.now());
      });
    },

    erasing: async (studentId) =>
      (await records.get(collectionOf(studentId), KEY).then(valueIn).catch(skipUnreadable))?.erasing,

    async erase(studentId, recordId) {
      const value: IndexValue = { ...EMPTY, generation: randomUUID(), erased: true, erasing: recordId };
      const body = { value, createdAt: clock.now(), expiresAt: clock.now() + KEPT_MS };
      await updateRecord(replacingUnreadable(records), collectionOf(studentId), KEY, () => body);
    },
  };
}

/** False if the page may have been edited by hand since `entry` was read from it. */
export const isUpToDate = (entry: Reading, page: Block, basis: string): boolean =>
  entry.basis === basis &&
  entry.editedAt === page.last_edited_time &&
  entry.readAt >= Date.parse(entry.editedAt) + SETTLED_MS;
