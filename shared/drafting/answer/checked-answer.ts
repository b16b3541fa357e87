import type { Notice } from "../../base/errors.ts";
import { checkClaim, checkEvidence, type EvidenceNeed } from "../../checks/check-claim.ts";
import type { Grounding } from "../../checks/evidence/grounding.ts";
import type { Evidence, ShownEvidence } from "../../checks/evidence/types.ts";
import type { CitationReader } from "../../checks/faults/citations.ts";
import { checkHasWords } from "../../checks/flags/evidence.ts";
import { isHint, type Problem } from "../../checks/levels.ts";
import type { Turn } from "../../transcript/types.ts";
import type { ReportQuestion } from "../forms/questions.ts";
import { inert } from "../inert.ts";
import type { DraftLine } from "../render/draft-schema.ts";
import type { CitedText } from "./session-schema.ts";

/** One checked statement, in plain text. A model's words in it are inert. Any problem but a hint flags it. */
export type CheckedLine = {
  text: string;
  evidence: ShownEvidence[];
  problems: Problem[];
  /** What the line is, as data. A new item has no id until the draft is rendered. */
  item?: Omit<NonNullable<DraftLine["item"]>, "id"> & { id?: string };
  milestone?: DraftLine["milestone"];
  fact?: DraftLine["fact"];
  agenda?: DraftLine["agenda"];
  /** `item` is the place of its action item among those that were agreed. */
  objective?: { item: number; doneWhen: string };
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

export const leftForMentor = (question: ReportQuestion): ReportAnswer => ({ question, answer: "", lines: [] });

export const plainLine = (text: string): CheckedLine => ({ text, evidence: [], problems: [] });

export const flaggedLine = (text: string, code: Problem["code"], message: string): CheckedLine => ({
  text,
  evidence: [],
  problems: [{ code, message }],
});

/** What a line is checked against, and how its sentence numbers are read. */
export type Sources = { grounding: Grounding; readCitations: CitationReader };

export function showEvidence({ turn, sentence, quote }: Evidence, turns: readonly Turn[]): ShownEvidence {
  const { speaker = null, start } = turns[turn - 1] ?? {};
  return { turn, sentence, quote: inert(quote), speaker, ...(start !== undefined && { start }), found: true };
}

function lineWith(
  text: string,
  cites: readonly number[],
  { grounding, readCitations }: Sources,
  check: (evidence: Evidence[]) => Problem[],
): CheckedLine {
  const { evidence, problems } = readCitations(cites);
  return {
    text,
    evidence: evidence.map((each) => showEvidence(each, grounding.turns)),
    // With a wrong number the evidence is incomplete, so other findings would mislead.
    problems: problems.length > 0 ? problems : check(evidence),
  };
}

/** A line in the model's words. */
export function checkedLine(
  { cites, ...claim }: CitedText & { isTask?: boolean },
  sources: Sources,
  need?: EvidenceNeed,
): CheckedLine {
  const text = inert(claim.text);
  return lineWith(text || "(empty)", cites, sources, (evidence) =>
    text ? checkClaim({ ...claim, evidence }, sources.grounding, need) : checkHasWords(text),
  );
}

/** A line whose words need no check, because they are code's or the mentor's. Its evidence does. */
export const citedLine = ({ text, cites }: CitedText, sources: Sources, need?: EvidenceNeed): CheckedLine =>
  lineWith(text, cites, sources, (evidence) => checkEvidence(evidence, need));

export const withProblems = (line: CheckedLine, ...problems: Problem[]): CheckedLine => ({
  ...line,
  problems: [...line.problems, ...problems],
});

export const isFlagged = (line: CheckedLine): boolean => !line.problems.every(isHint);

/** Every line, with the title of its section or its report question. */
export function linesOf({ notes = [], shown, report = [] }: CheckedAnswer): (CheckedLine & { section: string })[] {
  const answers = report.map(({ question, lines }) => ({ title: question.question, lines }));
  return [...notes, ...shown, ...answers].flatMap(({ title, lines }) =>
    lines.map((line) => ({ ...line, section: title })),
  );
}

/** Adds what `check` finds to each line of these sections or answers. */
export const withCheck = <Part extends { lines: CheckedLine[] }>(
  parts: Part[] | undefined,
  check: (line: CheckedLine) => Problem[],
): Part[] | undefined =>
  parts?.map((part) => ({
    ...part,
    // The mentor has already approved an item that is carried over.
    lines: part.lines.map((line) => (line.item?.copy ? line : withProblems(line, ...check(line)))),
  }));
