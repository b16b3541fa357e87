import type { Tally } from "../../checks/evidence/tallies.ts";
import { missedCommitments } from "../../checks/hints/missed-commitments.ts";
import { EARLIER_ITEMS_TITLE, PROGRESS_TITLE } from "../../students/notes/lines.ts";
import { inert } from "../inert.ts";
import { NOT_DISCUSSED } from "../render/report-text.ts";
import type { CheckInput } from "../workflow.ts";
import { ACTION_ITEMS_TITLE, actionItemLine } from "./action-items.ts";
import { type CheckedAnswer, type CheckedLine, checkedLine, type Section } from "./checked-answer.ts";
import { objectiveLines } from "./objectives.ts";
import { checkReport } from "./report.ts";
import { linesOfSection, type NOTES_SECTIONS, type SessionAnswer } from "./session-schema.ts";

type Carried = { earlier?: CheckedLine[]; milestone?: CheckedLine };

/** The counts that a sentence such as "2 of 3 items done" may state: of all the items, or of the student's alone. */
const talliesOf = (lines: CheckedLine[]): Tally[] =>
  [lines, lines.filter(({ item }) => item?.owner === "student")].map((counted) => ({
    all: counted.length,
    done: counted.filter(({ item }) => item?.status === "done").length,
  }));

/** The notes and the report of a held session, first or later. */
export function checkSession(
  answer: SessionAnswer,
  input: CheckInput,
  { earlier = [], milestone }: Carried = {},
): CheckedAnswer & { notes: Section[] } {
  const items = answer.actionItems.map((item) => actionItemLine(item, input));
  const lists = [earlier, items.filter(({ item }) => item)];
  const counted = { ...input, grounding: { ...input.grounding, tallies: lists.flatMap(talliesOf) } };
  const checkAll = (section: (typeof NOTES_SECTIONS)[number]): CheckedLine[] =>
    linesOfSection(answer, section).map((line) => checkedLine(line, counted));
  const objectives = objectiveLines(answer.actionItems, items, counted);
  const { report, unasked } = checkReport(answer, { milestone, objectives }, counted);
  const cited = [...items, ...earlier].map(({ text, evidence }) => ({
    text,
    evidence: input.readCitations(evidence.flatMap(({ sentence }) => sentence ?? [])).evidence,
  }));

  return {
    notes: [
      { title: ACTION_ITEMS_TITLE, lines: items.filter(({ item }) => item), whenEmpty: "None agreed." },
      { title: "Suggested, not agreed", lines: items.filter(({ item }) => !item) },
      { title: EARLIER_ITEMS_TITLE, lines: earlier },
      { title: "Topics", lines: checkAll("topic"), whenEmpty: NOT_DISCUSSED },
      {
        title: PROGRESS_TITLE,
        lines: [...(milestone ? [milestone] : []), ...checkAll("progress")],
        whenEmpty: NOT_DISCUSSED,
      },
      { title: "Blockers", lines: checkAll("blocker"), whenEmpty: NOT_DISCUSSED },
      { title: "Private observations", lines: checkAll("private") },
    ],
    report,
    shown: [{ title: "Answers to no question", lines: unasked }],
    warnings: missedCommitments(cited, input.grounding).map(({ turn, quote }) => ({
      code: "possibly_missed",
      message: `Possibly missed: "${inert(quote)}" (turn ${turn}) sounds like a commitment, and no action item cites it.`,
    })),
  };
}
