import { daysBetween, formatWhen } from "../../base/dates.ts";
import type { Notice } from "../../base/errors.ts";
import { escapeMarkdown } from "../../base/markdown.ts";
import type { Attendance } from "../../base/names.ts";
import { countCodePoints, plural } from "../../base/text.ts";
import { clockTime, DRAFT_HEADINGS, listTurns } from "../../base/wording.ts";
import { INSTRUCTIONS, type ShownEvidence } from "../../checks/evidence/types.ts";
import { attendanceBlock } from "../../students/notes/attendance.ts";
import { type NoteLine, toBlock } from "../../students/notes/lines.ts";
import { toMarkdown } from "../../students/notes/markdown.ts";
import {
  type CheckedAnswer,
  type CheckedLine,
  isFlagged,
  linesOf,
  type ReportAnswer,
  type Section,
} from "../answer/checked-answer.ts";
import { inert } from "../inert.ts";
import type { Job } from "../job.ts";
import type { Draft, ShownClaim } from "./draft-schema.ts";
import { savedLines, shownLine, toDraftAnswer, toSections } from "./sections.ts";

/** Stored drafts end this heading in other words. */
const CONCERNS_HEADING_START = "⚠ Concerns (";

/** A command prints the whole draft, so a mentor can easily edit that and send it back as the notes by mistake. */
export const isWholeDraft = (text: string): boolean =>
  text.includes(CONCERNS_HEADING_START) || text.includes(DRAFT_HEADINGS.report);

export const notesMarkdown = (attendance: Attendance | undefined, lines: readonly NoteLine[]): string =>
  toMarkdown([attendanceBlock(attendance ?? "held"), ...lines.map(toBlock)], { escaped: true });

export type DraftParts = {
  title: string;
  job: Job;
  checked: CheckedAnswer;
  concerns: CheckedLine[];
  /** The sentences that the writer of the notes and the report did not see. */
  leftOut?: ShownEvidence[];
  /** Sentences under the title. */
  about: string[];
  warnings: Notice[];
};

/** Renders the three texts: the draft that the mentor reads, the notes that are saved and the report that is shared. */
export function renderDraft(parts: DraftParts): Draft {
  const { checked, job } = parts;
  const { date } = job.when;
  const claims = linesOf(checked)
    .filter((line) => line.evidence.length > 0 || line.problems.length > 0)
    .map(toClaim);
  const checks = {
    claims: claims.length,
    quoteFound: claims.filter(({ evidence }) => evidence.length > 0).length,
    flagged: claims.filter(({ flagged }) => flagged).length,
  };
  const warnings = [...parts.warnings, ...checked.warnings];
  const attendance = attendanceBlock(job.attendance ?? "held");
  const sections = toSections(checked, job.runId ?? "");
  const tally = `${plural(checks.claims, "claim")}, ${checks.quoteFound} with a quote, ${checks.flagged} flagged.`;

  const draft = [
    `# ${escapeMarkdown(`${parts.title}: ${job.student.name}, ${formatWhen(job.when)}`)}`,
    escapeMarkdown([...parts.about, ...(checks.claims > 0 ? [tally] : [])].join(" ")),
    ...showSection({ title: DRAFT_HEADINGS.concerns, lines: parts.concerns }, 2, date),
    ...showLeftOut(parts),
    ...showList(DRAFT_HEADINGS.flags, claims.filter(({ flagged }) => flagged).map(flagSummary)),
    ...showList(
      DRAFT_HEADINGS.warnings,
      warnings.map(({ message }) => message),
    ),
    ...(checked.notes ? [`## ${DRAFT_HEADINGS.notes}`, ...(checked.notes.length > 0 ? [] : [attendance.text])] : []),
    ...(checked.notes ?? []).flatMap((section) => showSection(section, 3, date)),
    ...checked.shown.flatMap((section) => showSection(section, 2, date)),
    ...(checked.report ? [`## ${DRAFT_HEADINGS.report}`, ...checked.report.flatMap(showAnswer)] : []),
  ];

  return {
    draft: draft.filter(Boolean).join("\n\n"),
    about: parts.about.join(" "),
    notes: checked.notes && notesMarkdown(job.attendance, savedLines(sections)),
    report: checked.report?.map((answer) => toDraftAnswer(answer, sections)),
    sections,
    claims,
    concerns: parts.concerns.map((line) => toClaim({ ...line, section: "Concerns" })),
    ...(parts.leftOut?.length && { leftOut: parts.leftOut }),
    checks,
    warnings,
  };
}

const toClaim = (line: CheckedLine & { section: string }): ShownClaim => ({
  ...shownLine(line),
  section: line.section,
});

/** The sentences that were cut besides those that the concerns quote. */
function showLeftOut({ concerns, leftOut = [] }: DraftParts): string[] {
  const quoted = new Set(concerns.flatMap(({ evidence }) => evidence.map(({ sentence }) => sentence)));
  const others = leftOut.filter(({ sentence }) => !quoted.has(sentence)).map((each) => `  ${showQuote(each)}`);
  return others.length > 0 ? [["- Also left out, for repeating those words:", ...others].join("\n")] : [];
}

function flagSummary({ section, text, reasons }: ShownClaim): string {
  const opening = text.replace(/^(.{70}\S*) .*/su, "$1…");
  return `${section.replace(/[.?:]$/, "")}: "${opening}". ${reasons.map(({ message }) => message).join(" ")}`;
}

const showList = (title: string, items: string[]): string[] =>
  items.length > 0 ? [`## ${title}`, items.map((item) => `- ${escapeMarkdown(item)}`).join("\n")] : [];

function showSection({ title, lines, whenEmpty }: Section, level: number, date: string): string[] {
  const body = lines.map((line) => showLine(line, date)).join("\n") || whenEmpty;
  return body ? [`${"#".repeat(level)} ${title}`, body] : [];
}

function showLine(line: CheckedLine, date: string): string {
  const { since, status } = line.item ?? {};
  const age = since ? ` · ${ageOf(daysBetween(since, date))}` : "";
  const box = status === "open" ? "[ ] " : status === "done" ? "[x] " : "";
  const text = `- ${box}${isFlagged(line) ? "⚠ " : ""}${escapeMarkdown(line.text)}${age}`;
  return [text, ...[...line.evidence.map(showQuote), ...showHints(line)].map((note) => `  ${note}`)].join("\n");
}

const ageOf = (days: number): string => (days > 0 ? `open for ${plural(days, "day")}` : "new");

function showQuote({ quote, speaker, turn, start }: ShownEvidence): string {
  const place =
    turn === INSTRUCTIONS
      ? ["your instructions"]
      : [speaker && inert(speaker), `turn ${turn}`, start !== undefined && clockTime(start)];
  return `> ${escapeMarkdown(`"${quote}" (${place.filter(Boolean).join(", ")})`)}`;
}

const showHints = (line: CheckedLine): string[] =>
  (shownLine(line).hints ?? []).map(({ message }) => `> Hint: ${escapeMarkdown(message)}`);

function showAnswer({ question, answer, lines }: ReportAnswer): string[] {
  const turns = [...new Set(lines.flatMap(({ evidence }) => evidence.map(({ turn }) => turn)))]
    .filter((turn) => turn !== INSTRUCTIONS)
    .sort((a, b) => a - b);
  const from = turns.length > 0 ? `; from ${listTurns(turns)}` : "";
  const audience = question.forStudent === false ? " (not for the student)" : "";
  const heading = `### ${lines.some(isFlagged) ? "⚠ " : ""}${escapeMarkdown(question.question + audience)}`;
  if (!answer) {
    const task = question.options ? `choose: ${question.options.join(", ")}` : "answer";
    return [heading, `> ${escapeMarkdown(`For you to ${task}.`)}`];
  }
  return [
    heading,
    answer.split("\n").map(escapeMarkdown).join("\n"),
    [`> ${countCodePoints(answer)} of ${question.limit} characters${from}`, ...lines.flatMap(showHints)].join("\n"),
  ];
}
