import type { Notice } from "../../base/errors.ts";
import type { Grounding } from "../../checks/evidence/grounding.ts";
import type { Claim, ShownEvidence } from "../../checks/evidence/types.ts";
import { checkClaim } from "../../checks/flags/claims.ts";
import { inert } from "../inert.ts";
import type { ReportQuestion } from "../prompts/prompts.ts";
import type { DraftLine } from "../render/draft-schema.ts";

/** One checked statement, in plain text. A model's words in it are inert. Any problem flags it. */
export type CheckedLine = {
  text: string;
  evidence: ShownEvidence[];
  problems: Notice[];
  /** What the line is, as data. A new item has no id until the draft is rendered. */
  item?: Omit<NonNullable<DraftLine["item"]>, "id"> & { id?: string };
  milestone?: DraftLine["milestone"];
  fact?: DraftLine["fact"];
};

/** With no lines, a section shows `whenEmpty`, or is left out. */
export type Section = { title: string; lines: CheckedLine[]; whenEmpty?: string };

export type ReportAnswer = { question: ReportQuestion; answer: string; lines: CheckedLine[] };

/** A model's answer after code has checked it and added dates and percentages. A draft is rendered from this. */
export type CheckedAnswer = {
  /** What approval saves. A brief has none. */
  notes?: Section[];
  report?: ReportAnswer[];
  /** Shown to the mentor, and neither saved nor shared. */
  shown: Section[];
  warnings: Notice[];
};

export const plainLine = (text: string): CheckedLine => ({ text, evidence: [], problems: [] });

export const flaggedLine = (text: string, code: string, message: string): CheckedLine => ({
  text,
  evidence: [],
  problems: [{ code, message }],
});

export function checkedLine(
  claim: Claim,
  grounding: Grounding,
  evidence: "required" | "optional" = "required",
): CheckedLine {
  const checked = checkClaim(claim, grounding, { evidence });
  const text = inert(claim.text);
  const vanished = !text && checked.problems.length === 0;
  return {
    text: text || "(empty)",
    evidence: checked.evidence.map((each) => ({ ...each, quote: inert(each.quote) })),
    problems: vanished ? [{ code: "empty_text", message: "The statement is empty." }] : checked.problems,
  };
}

export const withProblems = (line: CheckedLine, ...problems: Notice[]): CheckedLine => ({
  ...line,
  problems: [...line.problems, ...problems],
});

export const isFlagged = (line: CheckedLine): boolean => line.problems.length > 0;

/** Every line, with the title of its section or its report question. */
export function linesOf({ notes = [], shown, report = [] }: CheckedAnswer): (CheckedLine & { section: string })[] {
  const answers = report.map(({ question, lines }) => ({ title: question.question, lines }));
  return [...notes, ...shown, ...answers].flatMap(({ title, lines }) =>
    lines.map((line) => ({ ...line, section: title })),
  );
}
