import type { DraftSection } from "../../drafting/render/draft-schema.ts";
import { lineIdOf } from "./edits.ts";
import type { AnswerEdit, DraftEdit, RunEdits } from "./schema.ts";
import { ACTION_ITEMS } from "./sections.ts";

/** `ours` and `theirs` were both made from `base`. */
export type Versions<Value> = { base: Value; ours: Value; theirs: Value };

const sortedKeys = (_: string, value: unknown): unknown =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;

export const isSame = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a, sortedKeys) === JSON.stringify(b, sortedKeys);

/**
 * Joins the edits of two tabs or devices. Where both changed a choice, such as a date, ours counts. Typed words are
 * never dropped: two wordings of a line become two lines, and two of an answer follow one another.
 */
export function mergeEdits(
  versions: Versions<RunEdits>,
  sections: readonly DraftSection[],
  newId: () => string,
): RunEdits {
  const edits = byKey(versions, ({ edits }) => edits, lineIdOf).flatMap((each) => mergeLine(each, sections, newId));
  const report = byKey(
    versions,
    ({ report }) => report,
    ({ id }) => id,
  ).flatMap(mergeAnswer);
  const notes = mergeText(pick(versions, ({ notes }) => notes));
  if (notes === undefined) return { edits, report };
  // If only one side has the notes as text, the lines that the other side typed go below them.
  const other = [versions.ours, versions.theirs].find((side) => side.notes === undefined);
  const typed = other?.edits.filter((edit) => !versions.base.edits.some((old) => isSame(old, edit))).map(wordsOf) ?? [];
  return { edits, report, notes: [notes, ...typed.flatMap((words) => (words ? `- ${words}` : []))].join("\n") };
}

const pick = <From, To>({ base, ours, theirs }: Versions<From>, part: (from: From) => To): Versions<To> => ({
  base: part(base),
  ours: part(ours),
  theirs: part(theirs),
});

function byKey<Edit>(
  versions: Versions<RunEdits>,
  listOf: (edits: RunEdits) => Edit[],
  keyOf: (edit: Edit) => string | undefined,
): Versions<Edit | undefined>[] {
  const lists = pick(versions, listOf);
  const keys = new Set([...lists.theirs, ...lists.ours].map(keyOf));
  return [...keys].map((key) => pick(lists, (list) => list.find((edit) => keyOf(edit) === key)));
}

const isConflict = ({ base, ours, theirs }: Versions<unknown>): boolean =>
  !isSame(ours, base) && !isSame(theirs, base) && !isSame(ours, theirs);

const changed = <Value>({ base, ours, theirs }: Versions<Value>): Value => (isSame(ours, base) ? theirs : ours);

function mergeFields<Edit extends object>(versions: Versions<Edit | undefined>, ours: Edit, theirs: Edit): Edit {
  const names = Object.keys({ ...theirs, ...ours }) as (keyof Edit)[];
  const entries = names.map((name) => [name, changed(pick(versions, (edit) => edit?.[name]))]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

const wordsOf = (edit: DraftEdit | undefined): string | undefined => edit?.text ?? edit?.fact?.value;

function mergeLine(
  versions: Versions<DraftEdit | undefined>,
  sections: readonly DraftSection[],
  newId: () => string,
): DraftEdit[] {
  const { ours, theirs } = versions;
  const only = isConflict(versions) ? (ours ?? theirs) : changed(versions);
  if (!isConflict(versions) || !ours || !theirs) return only ? [only] : [];

  const merged = mergeFields(versions, ours, theirs);
  const words = pick(versions, wordsOf);
  const retyped = [ours, theirs].find((edit) => !edit.remove && wordsOf(edit) && wordsOf(edit) !== words.base);
  if (!retyped) return [merged];
  const { remove: _remove, ...kept } = { ...merged, text: retyped.text, fact: retyped.fact };
  if (!isConflict(words) || retyped === theirs || theirs.remove || !words.theirs) return [kept];

  const home = sections.find(({ id, lines }) => id === ours.section || lines.some((line) => line.id === ours.line));
  const drafted = home?.lines.find(({ id }) => id === ours.line)?.item;
  const isItem = drafted !== undefined || theirs.owner !== undefined;
  const { text, fact, owner = drafted?.owner, due = drafted?.due } = theirs;
  const section = drafted ? ACTION_ITEMS : home?.id;
  return [kept, { section, id: newId(), text, fact, ...(isItem && { owner, due }) }];
}

function mergeAnswer(versions: Versions<AnswerEdit | undefined>): AnswerEdit[] {
  const { ours, theirs } = versions;
  const only = isConflict(versions) ? (ours ?? theirs) : changed(versions);
  if (!isConflict(versions) || !ours || !theirs) return only ? [only] : [];
  return [{ ...mergeFields(versions, ours, theirs), answer: mergeText(pick(versions, (edit) => edit?.answer)) }];
}

function mergeText(versions: Versions<string | undefined>): string | undefined {
  if (!isConflict(versions)) return changed(versions);
  const { ours = "", theirs = "" } = versions;
  return ours.includes(theirs) ? ours : theirs.includes(ours) ? theirs : `${theirs}\n\n${ours}`;
}
