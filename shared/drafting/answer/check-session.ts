import type { Tally } from "../../checks/evidence/tallies.ts";
import type { Claim, Evidence } from "../../checks/evidence/types.ts";
import { missedCommitments } from "../../checks/flags/missed-commitments.ts";
import { inert } from "../inert.ts";
import type { CheckInput } from "../workflow.ts";
import { actionItemLine } from "./action-items.ts";
import { type CheckedAnswer, checkedLine, type Line, type Section } from "./checked-answer.ts";
import { checkReport, NOT_DISCUSSED } from "./report.ts";
import type { SessionAnswer } from "./session-schema.ts";

type Carried = { earlier?: Line[]; milestone?: Line };

/** A draft may count everyone's items, or the student's alone. */
const talliesOf = (lines: Line[], student: string): Tally[] =>
  [lines, lines.filter(({ text }) => text.startsWith(`${student}: `))].map((counted) => ({
    all: counted.length,
    done: counted.filter(({ todo }) => todo === "done").length,
  }));

/** The notes and the report of a held session, first or later. */
export function checkSession(
  answer: SessionAnswer,
  review: CheckInput,
  { earlier = [], milestone }: Carried = {},
): CheckedAnswer & { notes: Section[] } {
  const items = answer.actionItems.map((item) => actionItemLine(item, review));
  const lists = [earlier, items.filter(({ todo }) => todo)];
  const grounding = {
    ...review.grounding,
    tallies: lists.flatMap((lines) => talliesOf(lines, review.job.student.name)),
  };
  const checked = (claims: Claim[]): Line[] => claims.map((claim) => checkedLine(claim, grounding));
  const { report, strays } = checkReport(answer, milestone, { ...review, grounding });
  const cited: Evidence[] = [...answer.actionItems, ...earlier].flatMap(({ evidence }) => evidence);

  return {
    notes: [
      { title: "Action items", lines: items.filter(({ todo }) => todo), whenEmpty: "None agreed." },
      { title: "Suggested, not agreed", lines: items.filter(({ todo }) => !todo) },
      { title: "Earlier action items", lines: earlier },
      { title: "Topics", lines: checked(answer.topics), whenEmpty: NOT_DISCUSSED },
      {
        title: "Progress",
        lines: [...(milestone ? [milestone] : []), ...checked(answer.progress)],
        whenEmpty: NOT_DISCUSSED,
      },
      { title: "Blockers", lines: checked(answer.blockers), whenEmpty: NOT_DISCUSSED },
      { title: "Private observations", lines: checked(answer.privateObservations) },
    ],
    report,
    shown: [{ title: "Answers to no question", lines: strays }],
    warnings: missedCommitments(cited, review.grounding).map(({ turn, quote }) => ({
      code: "possibly_missed",
      message: `Possibly missed: "${inert(quote)}" (turn ${turn}) sounds like a commitment, and no action item cites it.`,
    })),
  };
}
