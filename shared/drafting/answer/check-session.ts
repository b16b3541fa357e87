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

/** The counts that a sentence such as "2 of 3 items done" may state: of all the items, or of the student's alone. */
const talliesOf = (lines: Line[], student: string): Tally[] =>
  [lines, lines.filter(({ text }) => text.startsWith(`${student}: `))].map((counted) => ({
    all: counted.length,
    done: counted.filter(({ todo }) => todo === "done").length,
  }));

/** The notes and the report of a held session, first or later. */
export function checkSession(
  answer: SessionAnswer,
  input: CheckInput,
  { earlier = [], milestone }: Carried = {},
): CheckedAnswer & { notes: Section[] } {
  const items = answer.actionItems.map((item) => actionItemLine(item, input));
  const lists = [earlier, items.filter(({ todo }) => todo)];
  const grounding = {
    ...input.grounding,
    tallies: lists.flatMap((lines) => talliesOf(lines, input.job.student.name)),
  };
  const checkAll = (claims: Claim[]): Line[] => claims.map((claim) => checkedLine(claim, grounding));
  const { report, unasked } = checkReport(answer, milestone, { ...input, grounding });
  const cited: Evidence[] = [...answer.actionItems, ...earlier].flatMap(({ evidence }) => evidence);

  return {
    notes: [
      { title: "Action items", lines: items.filter(({ todo }) => todo), whenEmpty: "None agreed." },
      { title: "Suggested, not agreed", lines: items.filter(({ todo }) => !todo) },
      { title: "Earlier action items", lines: earlier },
      { title: "Topics", lines: checkAll(answer.topics), whenEmpty: NOT_DISCUSSED },
      {
        title: "Progress",
        lines: [...(milestone ? [milestone] : []), ...checkAll(answer.progress)],
        whenEmpty: NOT_DISCUSSED,
      },
      { title: "Blockers", lines: checkAll(answer.blockers), whenEmpty: NOT_DISCUSSED },
      { title: "Private observations", lines: checkAll(answer.privateObservations) },
    ],
    report,
    shown: [{ title: "Answers to no question", lines: unasked }],
    warnings: missedCommitments(cited, input.grounding).map(({ turn, quote }) => ({
      code: "possibly_missed",
      message: `Possibly missed: "${inert(quote)}" (turn ${turn}) sounds like a commitment, and no action item cites it.`,
    })),
  };
}
