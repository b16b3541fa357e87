import * as z from "zod";
import type { Clock } from "../../base/clock.ts";
import { type RecordStore, updateRecord } from "../../storage/records.ts";
import { parseIfReadable, parseUnlessDamaged } from "../../storage/stored-value.ts";
import { replacingDamaged, skipUnreadable } from "../../storage/unreadable.ts";
import { isStackRunsTable, STUDENTS_TABLE_NAME } from "./deployment.ts";
import { recordsTable } from "./tables.ts";

// A laptop may be given only a stack's runs table, so the stack's functions leave the students table's name in it.

export const tablePointer = z.object({ v: z.literal(2), table: z.string() });
const POINTER_KEY = "students-table";

/** The students table, for a stack's function. Its first use leaves the pointer in `runs`. */
export function stackStudentsTable(table: string, runs: RecordStore, clock: Clock): RecordStore {
  return openedOnFirstUse(async () => {
    const value: z.output<typeof tablePointer> = { v: 2, table };
    await updateRecord(replacingDamaged(runs), "stack", POINTER_KEY, (stored) =>
      stored && parseUnlessDamaged(tablePointer, stored)?.table === table
        ? undefined
        : { value, createdAt: clock.now() },
    ).catch(skipUnreadable);
    return recordsTable(table, clock);
  });
}

/** The students that go with a runs table, for a laptop. A table that belongs to no stack holds its students itself. */
export function studentsTableFor(runsTable: string, runs: RecordStore, clock: Clock): RecordStore {
  return openedOnFirstUse(async () => {
    const stored = await runs.get("stack", POINTER_KEY).catch(skipUnreadable);
    const named = stored && parseIfReadable(tablePointer, stored)?.table;
    if (named) return recordsTable(named, clock);
    // A stack that was only just deployed has left no pointer yet. Students put in its runs table would be lost.
    return isStackRunsTable(runsTable) ? recordsTable(STUDENTS_TABLE_NAME, clock) : runs;
  });
}

/** If `open` fails, the next use tries again. */
function openedOnFirstUse(open: () => Promise<RecordStore>): RecordStore {
  let opening: Promise<RecordStore> | undefined;
  function store(): Promise<RecordStore> {
    opening ??= open().catch((error: unknown) => {
      opening = undefined;
      throw error;
    });
    return opening;
  }
  return {
    get: async (...args) => (await store()).get(...args),
    put: async (...args) => (await store()).put(...args),
    delete: async (...args) => (await store()).delete(...args),
    list: async (...args) => (await store()).list(...args),
  };
}
