import * as z from "zod";
import { AppError } from "../../../shared/base/errors.ts";
import { dismissal } from "../../../shared/practice/week/dismissed.ts";
import { lockRecord } from "../../../shared/runs/approve/save-lock.ts";
import { arrivalRecord } from "../../../shared/runs/arrivals/record.ts";
import { calendarCopy } from "../../../shared/runs/bookings/calendar-copy.ts";
import { storedBookings } from "../../../shared/runs/bookings/record.ts";
import { storedInput, storedRun } from "../../../shared/runs/record.ts";
import { runPointer } from "../../../shared/runs/run-index.ts";
import { requestRecord } from "../../../shared/runs/submit/join.ts";
import { runsListed } from "../../../shared/runs/submit/same-transcript.ts";
import { webhookRecord } from "../../../shared/runs/webhooks/record.ts";
import { marker } from "../../../shared/storage/markers.ts";
import type { Collection, RecordStore } from "../../../shared/storage/records.ts";
import { readCollection, type StoredSchema } from "../../../shared/storage/stored-value.ts";
import { describeProblem, type Unreadable } from "../../../shared/storage/unreadable.ts";
import { indexValue } from "../../../shared/students/sources/notion/sessions/page-index.ts";
import { rowIdsValue } from "../../../shared/students/sources/notion/students/row-ids.ts";
import { format1Notes, format1Student } from "../../../shared/students/sources/own/format-1.ts";
import { saltValue, sessionValue, studentValue } from "../../../shared/students/sources/own/records.ts";
import { tablePointer } from "../../../shared/wiring/aws/students-table.ts";
import type { LocalServices } from "../../../shared/wiring/local-services.ts";
import { seenRecord } from "../../local/watch/seen.ts";
import { type Check, failed, ok } from "./check.ts";

type Prefix<Name> = Name extends `${infer Start}.${string}` ? `${Start}.` : Name;
type Kind = Prefix<Collection>;

const MADE_AGAIN = "nothing that matters";

/** Every kind of stored record, and what is lost by removing one. A name that ends in a dot has one collection a student. */
const KINDS: Record<Kind, { schema: StoredSchema<unknown>; loses: string; withStudents?: true }> = {
  runs: { schema: storedRun, loses: "that run's draft, edits and transcript" },
  inputs: { schema: storedInput, loses: "that run's transcript" },
  arrivals: { schema: arrivalRecord, loses: "a transcript that is waiting to be claimed" },
  webhooks: { schema: webhookRecord, loses: "a meeting that Zoom or Fathom announced, if not yet drafted" },
  students: { schema: studentValue, loses: "that student's name, facts and background", withStudents: true },
  "sessions.": { schema: sessionValue, loses: "that session", withStudents: true },
  salts: { schema: saltValue, loses: "the IDs that an imported roster's rows were given", withStudents: true },
  bookings: { schema: storedBookings, loses: "that student's skipped dates and earlier slots" },
  dismissed: { schema: dismissal, loses: "the dismissal of one reminder" },
  approvals: { schema: marker, loses: "the reminder to send one report" },
  watched: { schema: seenRecord, loses: "which of the watched folder's files are new" },
  "example-students": { schema: format1Student, loses: "a student of the first release, if not yet copied" },
  "example-notes": { schema: format1Notes, loses: "notes of the first release, if not yet copied" },
  "runs.": { schema: runPointer, loses: MADE_AGAIN },
  "notion-index.": { schema: indexValue, loses: MADE_AGAIN },
  "notion-ids": { schema: rowIdsValue, loses: MADE_AGAIN },
  calendar: { schema: calendarCopy, loses: MADE_AGAIN },
  requests: { schema: requestRecord, loses: MADE_AGAIN },
  claims: { schema: lockRecord, loses: MADE_AGAIN },
  fingerprints: { schema: runsListed, loses: MADE_AGAIN },
  notified: { schema: marker, loses: MADE_AGAIN },
  migrations: { schema: marker, loses: MADE_AGAIN },
  stack: { schema: tablePointer, loses: MADE_AGAIN },
};

/** `name` is what `--remove` takes. */
export type BadRecord = Unreadable & { name: string; collection: Collection; store: RecordStore; loses: string };

/** Reads every stored record. */
export async function findBadRecords(services: LocalServices, signal: AbortSignal): Promise<BadRecord[]> {
  const studentIds = await knownStudentIds(services, signal);
  const found: BadRecord[] = [];
  for (const [kind, { schema, loses, withStudents }] of Object.entries(KINDS)) {
    const store = withStudents ? services.studentRecords : services.records;
    const collections = (kind.endsWith(".") ? studentIds.map((id) => kind + id) : [kind]) as Collection[];
    for (const collection of collections) {
      signal.throwIfAborted();
      const { unreadable } = await readCollection(store, collection, schema);
      found.push(
        ...unreadable.map((each) => ({ ...each, name: `${collection}/${each.key}`, collection, store, loses })),
      );
    }
  }
  return found;
}

/** Those on the roster, and those who are stored and off it. A roster that cannot be read is another check's finding. */
async function knownStudentIds(services: LocalServices, signal: AbortSignal): Promise<string[]> {
  const { records, unreadable } = await readCollection(services.studentRecords, "students", z.unknown());
  const roster = await services
    .openStore({ signal })
    .then((store) => store.roster())
    .catch(() => []);
  return [...new Set([...[...records, ...unreadable].map(({ key }) => key), ...roster.map(({ id }) => id)])];
}

export async function checkRecords(services: LocalServices, signal: AbortSignal): Promise<Check[]> {
  const found = await findBadRecords(services, signal);
  if (found.length === 0) return [ok("records", "Every stored record can be read.")];
  return found.map((bad) => {
    const remove = `or remove it, which loses ${bad.loses}: mentor doctor --remove ${bad.name}`;
    return failed(bad.name, new AppError("unreadable_record", `${describeProblem(bad)}, ${remove}`));
  });
}
