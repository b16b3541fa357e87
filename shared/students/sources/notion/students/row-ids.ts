import * as z from "zod";
import { type Clock, DAY } from "../../../../base/clock.ts";
import { groupBy } from "../../../../base/group-by.ts";
import { type RecordStore, type StoredRecord, updateRecord } from "../../../../storage/records.ts";
import { parseUnlessDamaged } from "../../../../storage/stored-value.ts";
import { replacingDamaged } from "../../../../storage/unreadable.ts";
import { asCacheMiss, unlessHidden } from "../errors.ts";
import { markerIn } from "../markers.ts";
import type { NotionPage, Reader } from "../reader.ts";
import { plainId } from "../root.ts";
import { type IdLine, idLineIn } from "./id-lines.ts";

// In a database an ID line is inside its row, and opening a row costs a request. So only rows that an import may have
// made are opened, and what they held is cached. The cache has ids only, and losing it costs only those requests.

/** Given to imported rows. A query shows it for free, and it can be set without Update content. */
export const IMPORTED_ICON = { type: "emoji", emoji: "📥" } as const;

const CACHE_LIFETIME_MS = 30 * DAY;

/** `saved`: mentor-desk wrote some of the page. */
const openedRow = z.object({ saved: z.boolean(), id: z.string().optional() });
export const rowIdsValue = z.object({ v: z.literal(2), rows: z.record(z.string(), openedRow) });
type OpenedRow = z.output<typeof openedRow>;

export type RowIds = {
  /** `owner` is the user who made the database. */
  read(reader: Reader, rows: readonly NotionPage[], owner: string | undefined): Promise<IdLine[]>;
  remember(line: IdLine): Promise<void>;
  forget(recordId: string): Promise<void>;
};

export function createRowIds(rootId: string, clock: Clock, records?: RecordStore): RowIds {
  const rowsIn = (stored: StoredRecord | undefined): Record<string, OpenedRow> =>
    (stored && parseUnlessDamaged(rowIdsValue, stored)?.rows) ?? {};

  /** Undefined removes a row's entry. */
  async function save(changes: Record<string, OpenedRow | undefined>): Promise<void> {
    if (!records || Object.keys(changes).length === 0) return;
    await updateRecord(replacingDamaged(records), "notion-ids", rootId, (stored) => {
      const rows = Object.fromEntries(Object.entries({ ...rowsIn(stored), ...changes }).filter(([, row]) => row));
      const createdAt = stored?.createdAt ?? clock.now();
      return { value: { v: 2, rows }, createdAt, expiresAt: createdAt + CACHE_LIFETIME_MS };
    }).catch(asCacheMiss);
  }

  async function read(reader: Reader, rows: readonly NotionPage[], owner: string | undefined): Promise<IdLine[]> {
    const known = (await records?.get("notion-ids", rootId).then(rowsIn).catch(asCacheMiss)) ?? {};
    const learned: Record<string, OpenedRow> = {};

    async function open(row: NotionPage): Promise<OpenedRow> {
      const recordId = plainId(row.id);
      if (known[recordId]) return known[recordId];
      const blocks = (await unlessHidden(reader.children(recordId)))?.items ?? [];
      const lines = blocks.flatMap((block) => idLineIn(block) ?? []);
      const opened = { saved: blocks.some(markerIn), id: lines.find((line) => line.recordId === recordId)?.id };
      const isHalfImported = hasIcon(row) && opened.saved && lines.length === 0;
      if (!isHalfImported) learned[recordId] = opened;
      known[recordId] = opened;
      return opened;
    }

    // The mentor can change an icon, but not who made a row. So one row speaks for all those of its creator.
    async function openIfImporter([creator, made]: [string | undefined, NotionPage[]]): Promise<void> {
      const [oldest] = made;
      const mayImport = made.some(hasIcon) || (oldest && creator !== owner && (await open(oldest)).saved);
      if (mayImport) await Promise.all(made.map(open));
    }

    const byCreator = groupBy(rows, (row) => row.created_by?.id);
    // What was learned is kept even if time runs out, so that the next attempt gets further.
    await Promise.all([...byCreator].map(openIfImporter)).finally(() => save(learned));
    return rows.flatMap((row) => {
      const recordId = plainId(row.id);
      const id = known[recordId]?.id;
      return id ? { id, recordId } : [];
    });
  }

  return {
    read,
    remember: ({ id, recordId }) => save({ [recordId]: { saved: true, id } }),
    forget: (recordId) => save({ [recordId]: undefined }),
  };
}

const hasIcon = ({ icon }: NotionPage): boolean => icon?.type === "emoji" && icon.emoji === IMPORTED_ICON.emoji;
