import type { Notice } from "../../base/errors.ts";
import type { DraftAnswer, DraftLine } from "../../drafting/render/draft-schema.ts";
import { joinAnswer, objectiveText } from "../../drafting/render/report-text.ts";
import type { AnswerEdit } from "./schema.ts";
import { type EditedLine, type EditedSection, isAboutPrivacy } from "./sections.ts";

/** A change to the notes that an answer may no longer agree with. `key` names that change, for an edit's `checked`. */
export type NotesChange = { key: string; line: string; sentence: string; message: string };

export type EditedAnswer = Omit<DraftAnswer, "lines"> & {
  /** Its sentences once they have followed the notes. */
  lines: DraftLine[];
  /** What the answer would be if the mentor had not typed over it. */
  fromNotes: string;
  hasFollowed: boolean;
  isTyped: boolean;
  flags: DraftLine[];
  /** Only the changes that the mentor has not checked it against. */
  notesChanged: NotesChange[];
  /** For the `checked` of an edit that is made now. */
  changeKeys: string[];
};

export const lengthOf = (answer: string): number => [...answer].length;

/**
 * The report as the edited notes leave it. An objective changes with its action item. Any other sentence that cites
 * what a changed line cites is marked. An answer that the mentor typed is never changed, only marked.
 */
export function followNotes(
  report: readonly DraftAnswer[],
  sections: readonly EditedSection[],
  edits: readonly AnswerEdit[],
): EditedAnswer[] {
  const edited = sections.flatMap(({ lines }) => lines).filter(({ drafted }) => drafted);
  return report.map((drafted) => {
    const edit = edits.find(({ id }) => id === drafted.id);
    const isTyped = edit?.answer !== undefined;
    const sentences = (drafted.lines ?? []).filter((line) => !isLengthFlag(line));
    const lines = sentences.flatMap((line) => followItem(line, edited));
    const texts = lines.map(({ text }) => text);
    const hasFollowed = texts.join() !== sentences.map(({ text }) => text).join();
    const fromNotes = hasFollowed ? joinAnswer(drafted.kind, texts) : drafted.answer;
    const answer = edit?.answer ?? fromNotes;
    const flags = [
      ...(isTyped || edit?.confirm ? [] : lines.filter(({ flagged }) => flagged)),
      ...lengthFlag(drafted, answer),
    ];
    const notesChanged = sentences
      .flatMap((line) => changesUnder(line, edited, isTyped))
      .filter(({ key }) => !edit?.checked?.includes(key));
    const changeKeys = [
      ...new Set(sentences.flatMap((line) => changesUnder(line, edited, true)).map(({ key }) => key)),
    ];
    const flagged = flags.length + notesChanged.length > 0;
    return { ...drafted, lines, answer, fromNotes, hasFollowed, isTyped, flags, notesChanged, changeKeys, flagged };
  });
}

const OVER_LIMIT = "over_limit";

const isLengthFlag = ({ reasons }: DraftLine): boolean => reasons.some(({ code }) => code === OVER_LIMIT);

function lengthFlag({ id, limit }: DraftAnswer, answer: string): DraftLine[] {
  const length = lengthOf(answer);
  const reason: Notice = { code: OVER_LIMIT, message: `It has ${length} characters, and its limit is ${limit}.` };
  return length > limit ? [{ id: `${id}-length`, text: answer, flagged: true, reasons: [reason], evidence: [] }] : [];
}

/** An objective is one of the student's tasks, so it goes when its item is removed, dropped or given to someone else. */
function followItem(line: DraftLine, edited: readonly EditedLine[]): DraftLine[] {
  const source = edited.find(({ id }) => id === line.objective?.line);
  if (!line.objective || !source?.item) return [line];
  const { item, change, drafted } = source;
  const isReassigned = item.owner !== drafted?.item?.owner && item.owner !== "student";
  if (change === "removed" || isReassigned || item.status === "dropped") return [];
  // Settling an item's flag settles its objective's. But words that may stay in the notes may be wrong to share.
  const reasons = line.reasons.filter(
    (reason) => isAboutPrivacy(reason) || hasReason(source, reason.code) || !hasReason(drafted, reason.code),
  );
  const text = change ? objectiveText(item, line.objective.doneWhen) : line.text;
  return [{ ...line, text, reasons, flagged: reasons.length > 0 }];
}

const hasReason = (line: DraftLine | undefined, code: string): boolean =>
  line?.reasons.some((reason) => reason.code === code) === true;

function changesUnder(line: DraftLine, edited: readonly EditedLine[], isTyped: boolean): NotesChange[] {
  return edited.flatMap((source) => {
    const message = source.change && whyMarked(line, source, isTyped);
    return message ? [{ key: keyOf(source), line: source.id, sentence: line.text, message }] : [];
  });
}

function whyMarked(line: DraftLine, source: EditedLine, isTyped: boolean): string | undefined {
  const { item, text } = source.drafted ?? source;
  const what = `You ${source.change === "removed" ? "removed" : "changed"} “${item?.text ?? text}” in the notes`;
  const restsOnIt = line.text === text || citeTheSame(line, source);
  if (!line.objective) return restsOnIt ? `${what}, and this rests on the same words.` : undefined;
  if (line.objective.line !== source.id) return undefined;
  if (isTyped) return `${what}. Your own answer was left as it is.`;
  const isReworded = source.item?.text !== item?.text && followItem(line, [source]).length > 0;
  return isReworded ? `${what}. Check that “Done when” still fits.` : undefined;
}

/** Older drafts have no sentence numbers, so their quotes are compared. */
const citeTheSame = (a: DraftLine, b: DraftLine): boolean =>
  a.evidence.some((ours) =>
    b.evidence.some((theirs) =>
      ours.sentence !== undefined
        ? ours.sentence === theirs.sentence
        : ours.turn === theirs.turn && (ours.quote.includes(theirs.quote) || theirs.quote.includes(ours.quote)),
    ),
  );

/** Differs when the line is changed again, so that the mark comes back. */
function keyOf({ id, change, text, item }: EditedLine): string {
  const state = JSON.stringify([change, item ? [item.text, item.owner, item.due, item.status] : text]);
  let hash = 0;
  for (let at = 0; at < state.length; at++) hash = (Math.imul(hash, 31) + state.charCodeAt(at)) >>> 0;
  return `${id}.${hash.toString(36)}`;
}
