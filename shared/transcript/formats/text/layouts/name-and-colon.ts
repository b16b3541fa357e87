import type { AppError } from "../../../../base/errors.ts";
import { tooLarge } from "../../../messages.ts";
import {
  chooseSpeakers,
  hasTopicWord,
  type Labelled,
  labelKind,
  splitLabel,
  uncertainSpeakerWarning,
} from "../../../names/labels.ts";
import {
  isFooter,
  isHeaderField,
  isParticipantField,
  isTitleOfMeeting,
  isTranscriptHeading,
  readsAsSentence,
} from "../../common/boilerplate.ts";
import { countEach } from "../../common/count-each.ts";
import type { Line } from "../../common/lines.ts";
import { bareTime, SPAN, secondsOf, splitTime, TIME } from "../../common/times.ts";
import type { Layout, TurnStart } from "./layout.ts";

// Only a label marks a turn here, and notes have labels too, so most of this file tells a conversation from notes.

const TIME_LAST = new RegExp(String.raw`\s?[[(]${SPAN}[\])]$|\s(?:[-–|] )?(${TIME})$`);
const TIME_AFTER_COLON = new RegExp(String.raw`^[[(](${TIME})[\])]\s*`);
const BULLET = /^(?:[-*•>]|>>|\d{1,3}\.)\s+/;

/** Classifying a label is the slow step, so their number is limited. No real conversation comes near the limit. */
const MAX_LABELS = 60_000;
const tooManyLabels = (): AppError => tooLarge("The file has over 60,000 speaker labels");

type Candidate = Labelled & { at: number; start?: number; bulleted: boolean };

function candidateAt(text: string, at: number): Candidate | undefined {
  const unbulleted = text.replace(BULLET, "");
  const timed = splitTime(unbulleted);
  const labelled = splitLabel(timed?.rest ?? unbulleted);
  if (!labelled || (labelled.label === "Speaker" && !readsAsSentence(labelled.said))) return undefined;
  let { label, said } = labelled;
  let start = timed?.start;
  const last = TIME_LAST.exec(label);
  const after = TIME_AFTER_COLON.exec(said);
  if (last) {
    label = label.slice(0, last.index).trim();
    start ??= secondsOf(last[1] ?? last[2] ?? "");
  } else if (after && start === undefined) {
    said = said.slice(after[0].length);
    start = secondsOf(after[1] ?? "");
  }
  return { label, said, at, start, bulleted: unbulleted !== text };
}

/** `Name: words`, with or without a time beside the name. */
export function nameAndColonLayout(lines: readonly Line[], labelsEveryLine: boolean): Layout {
  const found: Candidate[] = [];
  lines.forEach(({ text }, at) => {
    const candidate = candidateAt(text, at);
    if (candidate) found.push(candidate);
  });
  const timed = found.filter((each) => each.start !== undefined).length * 2 > found.length;
  const bulleted = found.filter((each) => each.bulleted).length > lines.length * 0.8;
  const counts = countEach(found.map((each) => each.label));
  if (counts.size > MAX_LABELS) throw tooManyLabels();
  // If the names are bold, a label that is not bold is part of a wrapped sentence.
  const isBold = (each: Candidate): boolean => lines[each.at]?.formatting === "bold";
  const boldNames = new Set(
    found.filter((each) => isBold(each) && !isHeaderField(`${each.label}:`)).map((each) => each.label),
  );
  const withBoldName = found.filter((each) => boldNames.has(each.label)).length;
  const namesAreBold = labelsEveryLine && boldNames.size > 1 && withBoldName * 2 > found.length;
  const possible = found.filter(
    (each) =>
      (!namesAreBold || boldNames.has(each.label)) &&
      (bulleted || !each.bulleted || each.start !== undefined) &&
      ((counts.get(each.label) ?? 0) > 2 || !isHeaderField(`${each.label}:`)),
  );
  const candidates = withoutHeader(possible, lines);
  const stamped = timed ? candidates.filter((each) => each.start !== undefined) : candidates;
  // Tools repeat the name when someone goes on talking. People who type do not.
  const repeats = candidates.filter((each, at) => each.label === candidates[at - 1]?.label).length;
  const talk = lines.slice(candidates[0]?.at, (candidates.at(-1)?.at ?? 0) + 1);
  const isWrapped = (): boolean => !namesAreBold && talk.filter(isProse).length > candidates.length * 1.2;
  const isRegular =
    timed || (labelsEveryLine && !isWrapped()) || (repeats > 2 && candidates.length > lines.length * 0.95);
  const chosen = chooseSpeakers(
    stamped,
    isRegular ? "by-tool" : found.length === lines.length ? "all-lines" : "some-lines",
  );

  const turnStarts = new Map<number, TurnStart>();
  for (const { at, label, said, start } of candidates) {
    if (chosen.speakers.has(label)) turnStarts.set(at, { speaker: label, said, start, lines: 1 });
  }
  const fits =
    labelsEveryLine ||
    (isDialogue(lines, turnStarts, found, chosen.recurring) && (timed || !areNotes(lines, turnStarts)));
  // Nobody speaks twice and unlabelled lines follow, so these may be notes that start with two headings.
  const isDoubtful =
    fits && !isRegular && chosen.recurring === 0 && lines.length - (candidates[0]?.at ?? 0) >= turnStarts.size * 2;
  const warnings = isDoubtful ? [uncertainSpeakerWarning([...chosen.speakers])] : chosen.warnings;
  return { name: "labelled", turnStarts, score: fits ? turnStarts.size : 0, timed, warnings };
}

/** A title or a field at the top has a colon too: "Mentor: Dana Whitfield", "Weekly call: Transcript". */
function withoutHeader(candidates: Candidate[], lines: readonly Line[]): Candidate[] {
  const counts = countEach(candidates.map((each) => each.label));
  const first = candidates.findIndex(({ label, said, at, start }) => {
    if (counts.get(label) !== 1 || !said || start !== undefined || readsAsSentence(said)) return true;
    if (lines[at]?.formatting === "heading" || isTranscriptHeading(said) || isParticipantField(`${label}: ${said}`))
      return false;
    const amongFields = [at - 1, at + 1].some((near) => isHeaderField(lines[near]?.text ?? ""));
    return labelKind(label) === "name" ? !isTitleOfMeeting(label) : !amongFields;
  });
  return first < 0 ? [] : candidates.slice(first);
}

const isProse = (line: Line): boolean =>
  !line.formatting && !bareTime(line) && !isHeaderField(line.text) && !isFooter(line.text);

/** A few labelled lines among ordinary sentences are notes, if they have only one name or continue in lower case. */
function areNotes(lines: readonly Line[], turnStarts: Map<number, TurnStart>): boolean {
  if (turnStarts.size > 5) return false;
  const [first = 0] = turnStarts.keys();
  const isOwn = ({ text, formatting }: Line, at: number): boolean =>
    at > first && !turnStarts.has(at) && !formatting && /^\p{Lu}/u.test(text) && !isFooter(text);
  const turns = [...turnStarts.values()];
  if (!turns.some(({ said }) => said) || !lines.some(isOwn)) return false;
  const inLowerCase = turns.filter(({ speaker, said }) => /^\p{Ll}/u.test(said) && !/^\p{Ll}/u.test(speaker ?? ""));
  return inLowerCase.length * 2 > turns.length || turns.every(({ speaker }) => speaker === turns[0]?.speaker);
}

/** Notes have labels too ("Pandas: fine"), but in a conversation the labels start near the top and recur. */
function isDialogue(
  lines: readonly Line[],
  turnStarts: Map<number, TurnStart>,
  labels: readonly Labelled[],
  recurring: number,
): boolean {
  const [first] = turnStarts.keys();
  if (first === undefined) return false;
  const above = lines.slice(0, first).filter(isProse).length;
  const unlabelled = lines.filter((line, at) => at > first && !turnStarts.has(at) && isProse(line));
  const bullets = unlabelled.filter((line) => BULLET.test(line.text)).length;
  if (recurring > 1) return turnStarts.size > 5 || above + bullets <= turnStarts.size;
  if (above > turnStarts.size || bullets >= turnStarts.size) return false;
  if (recurring > 0) return turnStarts.size > 2 || above + unlabelled.length <= 2;
  // Nobody speaks twice, which is also true of a filled-in form.
  const topics = labels.filter(({ label }) => !isHeaderField(`${label}:`) && hasTopicWord(label)).length;
  const spoken = [...turnStarts.values()].filter(
    ({ speaker, said }) =>
      readsAsSentence(said) || (!/^\p{Ll}/u.test(said) && (turnStarts.size < 3 || labelKind(speaker ?? "") === "name")),
  );
  if (topics * 2 > turnStarts.size || spoken.length * 2 <= turnStarts.size) return false;
  return turnStarts.size > 1 || above + unlabelled.length === 0;
}

const MID_LINE_LABEL = /(?<=[.?!…] {1,3}|\S {2,3})(\p{Lu}[\p{L}\d_'’-]{0,30}(?: [\p{Lu}\d][\p{L}'’-]{0,30}){0,2}): /gu;

/** Restores the line breaks of a conversation that a form field or a shortcut has joined into one line. */
export function withJoinedTurnsSplit(lines: Line[]): Line[] {
  if (lines.length > 10) return lines;
  const labelled = lines.filter(({ text }) => !isHeaderField(text) && splitLabel(text)?.said);
  const [line] = labelled;
  if (!line || labelled.length > 1) return lines;
  const opener = splitLabel(line.text)?.label ?? "";
  const found: { label: string; index: number }[] = [];
  for (const { 1: label = "", index } of line.text.matchAll(MID_LINE_LABEL)) {
    if (found.push({ label, index }) > MAX_LABELS) throw tooManyLabels();
  }
  const counts = countEach([opener, ...found.map((each) => each.label)]);
  const isSpeaker = ([label, count]: [string, number]): boolean =>
    labelKind(label) === "name" || (labelKind(label) === "oneWord" && (count > 1 || (counts.get(opener) ?? 0) > 1));
  const speakers = new Set([...counts].filter(isSpeaker).map(([label]) => label));
  if (!speakers.has(opener) || speakers.size < 2) return lines;
  const cuts = [0, ...found.filter((each) => speakers.has(each.label)).map((each) => each.index)];
  const turns = cuts.map((cut, at) => ({ text: line.text.slice(cut, cuts[at + 1]).trim(), afterBlank: false }));
  return lines.flatMap((each) => (each === line ? turns : each));
}
