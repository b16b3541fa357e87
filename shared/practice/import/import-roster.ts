import * as z from "zod";
import { type Clock, systemClock } from "../../base/clock.ts";
import { hasCode, type Notice } from "../../base/errors.ts";
import { derivedRunId } from "../../base/ids.ts";
import { noticeSchema } from "../../base/schemas.ts";
import { fold } from "../../base/text.ts";
import { FACT_NAMES, type FactName, factText, type StudentFacts } from "../../students/facts.ts";
import { nameKey } from "../../students/match.ts";
import { readRate } from "../../students/rate.ts";
import {
  type RosterEntry,
  type StudentChanges,
  type StudentContent,
  type StudentRef,
  type StudentStore,
  studentRevision,
} from "../../students/store.ts";
import type { RosterRow } from "./cells.ts";
import { rosterColumn } from "./columns.ts";
import { quote } from "./errors.ts";
import { withLocalTime } from "./local-time.ts";
import { emailsNeeded, matchRows } from "./match-rows.ts";
import { emailKey, type Roster } from "./read-roster.ts";

const imported = z.object({ line: z.number(), id: z.string(), name: z.string() });
const changedField = z.enum(["name", ...FACT_NAMES, "background"]);

export const rosterImport = z.object({
  dryRun: z.boolean(),
  columns: z.array(rosterColumn),
  /** In a dry run, these have no ID yet. */
  added: z.array(imported.partial({ id: true })),
  updated: z.array(imported.extend({ fields: z.array(changedField) })),
  unchanged: z.array(imported),
  /** Rows that are not students, such as totals. */
  skipped: z.array(z.object({ line: z.number(), text: z.string() })),
  /** How many students' rows were not reached in time. */
  left: z.number(),
  /** The first of those rows. */
  nextLine: z.number().optional(),
  warnings: z.array(noticeSchema),
});
export type RosterImport = z.output<typeof rosterImport>;

export type ImportOptions = {
  dryRun?: boolean;
  /** After this time, start no further student and answer with `left`. */
  until?: number;
  /** An earlier answer's `nextLine`. It saves reading the students above that line again. */
  fromLine?: number;
  /** What `until` is compared with. */
  clock?: Pick<Clock, "now">;
  /** The mentor's, in which a stored next session is compared with a row's. */
  timeZone?: string;
  onProgress?: (done: number, total: number) => void;
};

/**
 * Adds the roster's new students and updates the others. Every row is matched before the first write, so a refusal
 * changes nothing. It is safe to repeat after any failure, and to run twice at once.
 */
export async function importRoster(
  store: StudentStore,
  roster: Roster,
  options: ImportOptions = {},
): Promise<RosterImport> {
  const { dryRun = false, until = Infinity, fromLine = 0, clock = systemClock, timeZone = "UTC", onProgress } = options;
  const { columns, skipped, warnings } = roster;
  const rows = roster.rows.filter(({ line }) => line >= fromLine);
  const result: RosterImport = {
    dryRun,
    columns,
    added: [],
    updated: [],
    unchanged: [],
    skipped,
    left: 0,
    warnings: [...warnings],
  };
  const stopAt = (done: number): RosterImport => ({ ...result, left: rows.length - done, nextLine: rows[done]?.line });

  const stored = new Map((await store.roster()).map((student) => [student.id, student]));
  for (const student of emailsNeeded(roster.rows, [...stored.values()])) {
    if (clock.now() > until) return stopAt(0);
    stored.set(student.id, { ...student, facts: (await store.student(student)).facts });
  }
  const matches = matchRows(roster.rows, [...stored.values()]);

  for (const [done, row] of rows.entries()) {
    if (clock.now() > until) return stopAt(done);
    const { line, name } = row;
    const student = matches.get(row);
    if (student) {
      const { fields, warnings } = await update(store, student, row, { dryRun, timeZone });
      result.warnings.push(...warnings);
      if (fields.length > 0) result.updated.push({ line, id: student.id, name, fields });
      else result.unchanged.push({ line, id: student.id, name });
    } else {
      result.added.push({ line, ...(!dryRun && { id: (await add(store, row, stored)).id }), name });
    }
    onProgress?.(done + 1, rows.length);
  }
  return result;
}

/**
 * The key follows from the row, so two imports at once arrive at one student. A key is spent if its student was erased,
 * or is still there under another name, and then both imports go on to the same next key.
 */
async function add(store: StudentStore, row: RosterRow, known: ReadonlyMap<string, RosterEntry>): Promise<StudentRef> {
  const { name, facts, background = "" } = row;
  const salt = await store.keySalt?.();
  for (let spent = 0; ; spent++) {
    const key = derivedRunId(JSON.stringify(["roster", salt, nameKey(name), emailKey(row), spent]));
    try {
      const student = await store.addStudent({ key, name, facts, background });
      if (!known.has(student.id)) return student;
    } catch (error) {
      if (!hasCode(error, "student_not_found") || spent >= MAX_SPENT_KEYS) throw error;
    }
  }
}

const MAX_SPENT_KEYS = 100;
const MAX_ATTEMPTS = 3;

type Update = { fields: z.output<typeof changedField>[]; warnings: Notice[] };

async function update(
  store: StudentStore,
  student: RosterEntry,
  row: RosterRow,
  { dryRun, timeZone }: { dryRun: boolean; timeZone: string },
): Promise<Update> {
  const given = FACT_NAMES.filter((fact) => row.facts[fact] !== undefined);
  const isListed = (fact: FactName): boolean =>
    student.facts[fact] !== undefined && isSame(fact, withLocalTime(student.facts, timeZone), row.facts);
  if (row.name === student.name && !row.background && given.every(isListed)) return { fields: [], warnings: [] };

  for (let attempt = 1; ; attempt++) {
    const record = await store.student(student);
    const facts = given.filter((fact) => !isSame(fact, withLocalTime(record.facts, timeZone), row.facts));
    const isRenamed = row.name !== record.name;
    // A background may have grown from an intake or by hand, so the cell is added to it and replaces nothing.
    const hasNewBackground = !!row.background && !` ${fold(record.background)} `.includes(` ${fold(row.background)} `);
    const addsBackground = hasNewBackground && !record.incomplete;
    const changes: StudentChanges = {
      ...(isRenamed && { name: row.name }),
      ...(facts.length > 0 && { facts: Object.fromEntries(facts.map((fact) => [fact, row.facts[fact]])) }),
      ...(addsBackground && { background: `${record.background}\n\n${row.background}`.trim() }),
    };
    const fields = changedField.options.filter((field) => field in changes || field in (changes.facts ?? {}));
    const warnings = identityWarnings(row, record);
    if (hasNewBackground && !addsBackground) {
      const message = `Part of ${row.name}'s record could not be read, so the background on line ${row.line} was not added.`;
      warnings.push({ code: "incomplete", message });
    }
    try {
      const revision = addsBackground ? studentRevision(record) : undefined;
      if (!dryRun && fields.length > 0) await store.changeStudent(student, changes, revision);
      return { fields, warnings };
    } catch (error) {
      if (!hasCode(error, "changed_meanwhile") || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}

/** Another spreadsheet may spell the same value another way, as in `17,50` for `17.5`. */
function isSame(fact: FactName, stored: StudentFacts, given: StudentFacts): boolean {
  const comparable = (facts: StudentFacts): string | undefined => {
    const text = factText(facts, fact);
    if (fact === "rate") return JSON.stringify([readRate(text), text.match(/[A-Z]*[$¥]/)?.[0]]);
    if (fact === "email") return emailKey({ facts });
    if (fact === "nextSession") return text.replace(/(?<=\d)T(?=\d)/, " ");
    return fact === "status" ? text || "active" : text;
  };
  return comparable(stored) === comparable(given);
}

/** A match on only one of the name and the email may be somebody else, so the mentor is told what was replaced. */
function identityWarnings(row: RosterRow, stored: StudentContent): Notice[] {
  const isRenamed = nameKey(row.name) !== nameKey(stored.name);
  const hasOtherEmail = emailKey(row) && emailKey(stored) && emailKey(row) !== emailKey(stored);
  if (row.id || !(isRenamed || hasOtherEmail)) return [];
  const what = isRenamed
    ? `has the email of ${quote(stored.name)}, so it renames them to ${quote(row.name)}`
    : `has the name of ${quote(stored.name)}, so it replaces their email, ${stored.facts.email}`;
  const message = `Line ${row.line} ${what}. If these are two students, list both in the roster, with the student ID on the earlier one's row.`;
  return [{ code: "student_matched_in_part", message }];
}
