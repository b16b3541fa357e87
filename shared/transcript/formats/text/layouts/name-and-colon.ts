import type { AppError } from "../../../../base/errors.ts";
import { tooLarge } from "../../../messages.ts";
import {
  chooseSpeakers,
  doubtWarning,
  hasTopicWord,
  type Labelled,
  likenessOf,
  splitLabel,
} from "../../../names/labels.ts";
import {
  isCastField,
  isField,
  isFooter,
  isTitleOfMeeting,
  isTranscriptHeading,
  readsAsSentence,
} from "../../common/boilerplate.ts";
import { countEach } from "../../common/count-each.ts";
import type { Line } from "../../common/lines.ts";
import { bareTime, SPAN, secondsOf, splitTime, TIME } from "../../common/times.ts";
import type { Layout, Opening } from "./layout.ts";

// Layouts in which only a name marks a turn, so that speech and notes can look the same.

const TIME_LAST = new RegExp(String.raw`\s?[[(]${SPAN}[\])]$|\s(?:[-–|] )?(${TIME})$`);
const TIME_AFTER_COLON = new RegExp(String.raw`^[[(](${TIME})[\])]\s*`);
const BULLET = /^(?:[-*•>]|>>|\d{1,3}\.)\s+/;

/** Judging a label is the costly step, so their number is bounded, far beyond any conversation's. */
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
export function labelledLayout(lines: readonly Line[], labelsEveryLine: boolean): Layout {
  const found: Candidate[] = [];
  lines.forEach(({ text }, at) => {
    const candidate = candidateAt(text, at);
    if (candidate) found.push(candidate);
  });
  const timed = found.filter((each) => each.start !== undefined).length * 2 > found.length;
  const bulleted = found.filter((each) => each.bulleted).length > lines.length * 0.8;
  const counts = countEach(found.map((each) => each.label));
  if (counts.size > MAX_LABELS) throw tooManyLabels();
  // Where names are bold, a colon after plain words is in the wrapped end of a sentence.
  const isBold = (each: Candidate): boolean => lines[each.at]?.marked === "bold";
  const boldNames = new Set(found.filter(isBold).map((each) => each.label));
  const namesAreBold = labelsEveryLine && boldNames.size > 1;
  const possible = found.filter(
    (each) =>
      (!namesAreBold || boldNames.has(each.label)) &&
      (bulleted || !each.bulleted || each.start !== undefined) &&
      ((counts.get(each.label) ?? 0) > 2 || !isField(`${each.label}:`)),
  );
  const candidates = withoutHeader(possible, lines);
  const stamped = timed ? candidates.filter((each) => each.start !== undefined) : candidates;
  // Tools repeat the name when someone goes on talking. People who type do not.
  const repeats = candidates.filter((each, at) => each.label === candidates[at - 1]?.label).length;
  const talk = lines.slice(candidates[0]?.at, (candidates.at(-1)?.at ?? 0) + 1);
  const isWrapped = (): boolean => !namesAreBold && talk.filter(isProse).length > candidates.length * 1.2;
  const isRegular =
    timed || (labelsEveryLine && !isWrapped()) || (repeats > 2 && candidates.length > lines.length * 0.95);
  const cast = chooseSpeakers(
    stamped,
    isRegular ? "by-tool" : found.length === lines.length ? "all-lines" : "some-lines",
  );

  const openings = new Map<number, Opening>();
  for (const { at, label, said, start } of candidates) {
    if (cast.speakers.has(label)) openings.set(at, { speaker: label, said, start, lines: 1 });
  }
  const believable =
    labelsEveryLine || (isDialogue(lines, openings, found, cast.recurring) && (timed || !areJottings(lines, openings)));
  // Nobody speaks twice and other lines follow, as in notes that open with two headings.
  const isThin =
    believable && !isRegular && cast.recurring === 0 && lines.length - (candidates[0]?.at ?? 0) >= openings.size * 2;
  const warnings = isThin ? [doubtWarning([...cast.speakers])] : cast.warnings;
  return { name: "labelled", openings, score: believable ? openings.size : 0, timed, warnings };
}

/** A title or a field at the top has a colon too: "Mentor: Dana Whitfield", "Weekly call: Transcript". */
function withoutHeader(candidates: Candidate[], lines: readonly Line[]): Candidate[] {
  const counts = countEach(candidates.map((each) => each.label));
  const first = candidates.findIndex(({ label, said, at, start }) => {
    if (counts.get(label) !== 1 || !said || start !== undefined || readsAsSentence(said)) return true;
    if (lines[at]?.marked === "heading" || isTranscriptHeading(said) || isCastField(`${label}: ${said}`)) return false;
    const amongFields = [at - 1, at + 1].some((near) => isField(lines[near]?.text ?? ""));
    return likenessOf(label) === "sure" ? !isTitleOfMeeting(label) : !amongFields;
  });
  return first < 0 ? [] : candidates.slice(first);
}

const isProse = (line: Line): boolean => !line.marked && !bareTime(line) && !isField(line.text) && !isFooter(line.text);

/** A few labelled lines among the writer's own sentences, with one name only or going on in lower case, are notes. */
function areJottings(lines: readonly Line[], openings: Map<number, Opening>): boolean {
  if (openings.size > 5) return false;
  const [first = 0] = openings.keys();
  const isOwn = ({ text, marked }: Line, at: number): boolean =>
    at > first && !openings.has(at) && !marked && /^\p{Lu}/u.test(text) && !isFooter(text);
  const turns = [...openings.values()];
  if (!turns.some(({ said }) => said) || !lines.some(isOwn)) return false;
  const inLowerCase = turns.filter(({ speaker, said }) => /^\p{Ll}/u.test(said) && !/^\p{Ll}/u.test(speaker ?? ""));
  return inLowerCase.length * 2 > turns.length || turns.every(({ speaker }) => speaker === turns[0]?.speaker);
}

/** Notes have labels too ("Pandas: fine", "Maya: rebuild by Friday"), but they do not take turns from the top. */
function isDialogue(
  lines: readonly Line[],
  openings: Map<number, Opening>,
  labels: readonly Labelled[],
  recurring: number,
): boolean {
  const [first] = openings.keys();
  if (first === undefined) return false;
  const above = lines.slice(0, first).filter(isProse).length;
  const unlabelled = lines.filter((line, at) => at > first && !openings.has(at) && isProse(line));
  const bullets = unlabelled.filter((line) => BULLET.test(line.text)).length;
  if (recurring > 1) return openings.size > 5 || above + bullets <= openings.size;
  if (above > openings.size || bullets >= openings.size) return false;
  if (recurring > 0) return openings.size > 2 || above + unlabelled.length <= 2;
  // Nobody speaks twice, which is also true of a filled-in form.
  const topics = labels.filter(({ label }) => !isField(`${label}:`) && hasTopicWord(label)).length;
  const spoken = [...openings.values()].filter(
    ({ speaker, said }) =>
      readsAsSentence(said) || (!/^\p{Ll}/u.test(said) && (openings.size < 3 || likenessOf(speaker ?? "") === "sure")),
  );
  if (topics * 2 > openings.size || spoken.length * 2 <= openings.size) return false;
  return openings.size > 1 || above + unlabelled.length === 0;
}

const RUN_ON_LABEL = /(?<=[.?!…] {1,3}|\S {2,3})(\p{Lu}[\p{L}\d_'’-]{0,30}(?: [\p{Lu}\d][\p{L}'’-]{0,30}){0,2}): /gu;

/** Restores the line breaks of a conversation that a form field or a shortcut has joined into one line. */
export function withRunOnTurnsSplit(lines: Line[]): Line[] {
  if (lines.length > 10) return lines;
  const labelled = lines.filter(({ text }) => !isField(text) && splitLabel(text)?.said);
  const [line] = labelled;
  if (!line || labelled.length > 1) return lines;
  const opener = splitLabel(line.text)?.label ?? "";
  const found: { label: string; index: number }[] = [];
  for (const { 1: label = "", index } of line.text.matchAll(RUN_ON_LABEL)) {
    if (found.push({ label, index }) > MAX_LABELS) throw tooManyLabels();
  }
  const counts = countEach([opener, ...found.map((each) => each.label)]);
  const isSpeaker = ([label, count]: [string, number]): boolean =>
    likenessOf(label) === "sure" || (likenessOf(label) === "word" && (count > 1 || (counts.get(opener) ?? 0) > 1));
  const speakers = new Set([...counts].filter(isSpeaker).map(([label]) => label));
  if (!speakers.has(opener) || speakers.size < 2) return lines;
  const cuts = [0, ...found.filter((each) => speakers.has(each.label)).map((each) => each.index)];
  const turns = cuts.map((cut, at) => ({ text: line.text.slice(cut, cuts[at + 1]).trim(), gap: false }));
  return lines.flatMap((each) => (each === line ? turns : each));
}
