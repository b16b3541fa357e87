import { isSameSession, type When } from "../../base/dates.ts";
import { groupBy } from "../../base/group-by.ts";
import type { RunRecord } from "../../runs/record.ts";
import { replacementOf } from "../../runs/replaced.ts";
import { allRuns } from "../../runs/run-store.ts";
import type { Services } from "../../runs/services.ts";
import { viewOf } from "../../runs/view.ts";
import { WORKFLOW_BY_NAME } from "../../workflows/index.ts";
import type { WeekSession } from "./view.ts";

export type WeekRuns = {
  /** Completed, and neither approved nor replaced. */
  toApprove: RunRecord[];
  /** Those, and the write-ups that are still being drafted. */
  draftsOf(studentId: string): RunRecord[];
  briefFor(studentId: string, when: When): WeekSession["brief"];
};

const isBrief = ({ workflow }: RunRecord): boolean => !WORKFLOW_BY_NAME[workflow].toSave;

const summaryOf = (run: RunRecord) => ({ ...viewOf(run), concernCount: run.output?.concerns?.length ?? 0 });

export async function readWeekRuns(services: Services): Promise<WeekRuns> {
  const runs: RunRecord[] = [];
  for await (const run of allRuns(services)) runs.push(run);

  const writeUps = runs.filter((run) => !isBrief(run) && run.status !== "failed");
  // A run can only be replaced by one on the same transcript, so each is compared with few others.
  const drafts = [...groupBy(writeUps, ({ fingerprint }) => fingerprint).values()].flatMap((alike) => {
    const summaries = alike.map(summaryOf);
    return alike.filter((run) => !run.approvedAt && !replacementOf(summaryOf(run), summaries));
  });
  const draftsByStudent = groupBy(drafts, ({ student }) => student.id);
  const briefsByStudent = groupBy(runs.filter(isBrief), ({ student }) => student.id);
  return {
    toApprove: drafts.filter(({ status }) => status === "completed"),
    draftsOf: (studentId) => draftsByStudent.get(studentId) ?? [],
    briefFor(studentId, when) {
      const briefs = briefsByStudent.get(studentId)?.filter((run) => isSameSession(run.when, when)) ?? [];
      const brief = briefs.find(({ status }) => status !== "failed") ?? briefs[0];
      return brief && { runId: brief.id, status: brief.status, outOfDate: brief.outOfDate ?? false };
    },
  };
}
