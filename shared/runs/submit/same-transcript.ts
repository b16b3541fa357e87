import * as z from "zod";
import { dayInWords } from "../../base/dates.ts";
import type { Notice } from "../../base/errors.ts";
import { type StoredRecord, updateRecord } from "../../storage/records.ts";
import { parseUnlessDamaged } from "../../storage/stored-value.ts";
import { replacingDamaged, skipUnreadable } from "../../storage/unreadable.ts";
import type { RunRecord } from "../record.ts";
import { findReadableRun } from "../run-store.ts";
import type { Services } from "../services.ts";
import { RUNS_KEPT_MS } from "../state.ts";

// The collection `fingerprints` lists the latest runs that were drafted from each transcript. It holds only ids.

const RUNS_LISTED = 10;
export const runsListed = z.object({ v: z.literal(2), runIds: z.array(z.string()) });

const runIdsIn = (stored: StoredRecord | undefined): string[] =>
  (stored && parseUnlessDamaged(runsListed, stored)?.runIds) || [];

/** Those that are still stored, of this profile, newest first. */
export async function runsOnTranscript(services: Services, fingerprint: string): Promise<RunRecord[]> {
  const ids = (await services.records.get("fingerprints", fingerprint).then(runIdsIn).catch(skipUnreadable)) ?? [];
  const runs = await Promise.all(ids.map((id) => findReadableRun(services, id)));
  return runs.flatMap((run) => (run?.profile === services.profile ? run : []));
}

export async function listUnderTranscript(services: Services, run: RunRecord): Promise<void> {
  if (!run.fingerprint) return;
  await updateRecord(replacingDamaged(services.records), "fingerprints", run.fingerprint, (stored) => {
    const ids = runIdsIn(stored);
    const value: z.output<typeof runsListed> = { v: 2, runIds: [run.id, ...ids].slice(0, RUNS_LISTED) };
    const createdAt = services.clock.now();
    return ids.includes(run.id) ? undefined : { value, createdAt, expiresAt: createdAt + RUNS_KEPT_MS };
  }).catch(skipUnreadable);
}

/** Lists the run under its transcript, and warns if that transcript already stands for another student or day. */
export async function noteTranscript(services: Services, run: RunRecord): Promise<Notice[]> {
  const { fingerprint } = run;
  if (!fingerprint) return [];
  await listUnderTranscript(services, run);
  const stands = (other: RunRecord): boolean =>
    other.id !== run.id &&
    other.status !== "failed" &&
    !other.sessionChange &&
    (other.approvedAt !== undefined || (!other.replacedBy && other.id !== run.replaces));
  const isSameStudent = ({ student }: RunRecord): boolean =>
    student.id && run.student.id ? student.id === run.student.id : student.name === run.student.name;
  const other = (await runsOnTranscript(services, fingerprint))
    .filter(stands)
    .find((each) => !isSameStudent(each) || each.when.date !== run.when.date);
  if (!other) return [];
  // The other student is not named, because this is shown with this student's draft.
  const under = isSameStudent(other) ? `under ${dayInWords(other.when.date)}` : "for another student";
  const message = `The same transcript is already ${other.approvedAt ? "saved" : "drafted"} ${under} (${other.id}). Check the file, the student and the date.`;
  return [{ code: "transcript_reused", message }];
}
