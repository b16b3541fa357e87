import { isDeepStrictEqual } from "node:util";
import { AppError, type Notice } from "../../base/errors.ts";
import { withAnswers } from "../../runs/approve/approved-notes.ts";
import type { ApproveRequest } from "../../runs/requests.ts";
import { toBlock } from "../../students/notes/lines.ts";
import type { SessionContent } from "../../students/session.ts";

// A report that is marked as sent is the mentor's copy of what the programme has, so nothing changes it in passing.

type ReportChanges = Pick<ApproveRequest, "report"> & { sent?: boolean };

const answersOf = (report: SessionContent["report"]): string[] | undefined => report?.map(({ answer }) => answer);

/** A sent report's answers change only together with `sent`, which says whether the new ones were sent too. */
export function withReport(
  current: SessionContent,
  { report: edits, sent }: ReportChanges,
  now: number,
): Pick<SessionContent, "report" | "reportSentAt"> {
  const report = edits ? withAnswers(current.report, edits) : current.report;
  const isReworded = !isDeepStrictEqual(answersOf(report), answersOf(current.report));
  if (sent === undefined) {
    if (!isReworded || !current.reportSentAt) return { report, reportSentAt: current.reportSentAt };
    throw new AppError(
      "report_sent",
      "This report is kept as it was sent. To change an answer, also say that the new one was sent (--sent) or was not (--no-sent).",
    );
  }
  if (!sent) return { report, reportSentAt: undefined };
  return { report, reportSentAt: (isReworded ? undefined : current.reportSentAt) ?? new Date(now).toISOString() };
}

/** What a report can say about its session. */
const reported = ({ when, attendance, minutes, lines }: SessionContent): string =>
  JSON.stringify([when.date, attendance, minutes, lines.map((line) => toBlock(line).text)]);

/** Says so if the session was corrected and its sent report was not. */
export function reportLeftWarning(current: SessionContent, next: SessionContent): Notice[] {
  const isKept = current.report && current.reportSentAt && next.reportSentAt === current.reportSentAt;
  if (!isKept || reported(current) === reported(next)) return [];
  return [{ code: "report_kept", message: "The report stays as it was sent, so it does not show this correction." }];
}
