import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { lineIdOf, NO_EDITS } from "../../../../../shared/runs/edits/edits.ts";
import { isSame } from "../../../../../shared/runs/edits/merge.ts";
import type { AnswerEdit, DraftEdit, RunEdits } from "../../../../../shared/runs/edits/schema.ts";
import type { EditedLine } from "../../../../../shared/runs/edits/sections.ts";
import type { Run } from "../../client/api.ts";
import { useListener } from "../../client/hooks.ts";
import { EditSync } from "./sync.ts";

/** The field that is open: a line (with its section, in case it is new), an answer, or the notes as text. */
export type Target = { line?: string; section?: string; answer?: string; notes?: true };

type Step = { during?: Target; undo(edits: RunEdits): RunEdits };

export type Editing = {
  sync: EditSync;
  /** False if the notes exist only as text. */
  canEditLines: boolean;
  open?: Target;
  /** The open editor puts its check here. It shows what is wrong, and returns false. */
  check: { current?: () => boolean };
  /** Closes the open editor and opens `target`'s. Returns false, and does neither, if what is typed is not valid. */
  edit(target?: Target): boolean;
  /** Closes the open editor, and takes back what was typed in it. */
  cancel(): void;
  changeLine(line: EditedLine, section: string, fields: DraftEdit): void;
  /** Back to the draft's own line, or to none. */
  resetLine(id: string): void;
  changeAnswer(id: string, fields: Omit<AnswerEdit, "id">): void;
  changeNotes(notes: string | undefined): void;
  undo?: () => void;
  discard(): void;
};

/** The mentor's edits to a run, with undo. `onSaved` gets the run whenever a save has brought a newer one. */
export function useEditing(run: Run, onSaved: (run: Run) => void): Editing {
  const [, render] = useState({});
  const shown = useRef(run);
  shown.current = run;
  const [sync] = useState(
    () =>
      new EditSync(run, (latest) => {
        if (latest !== shown.current) onSaved(latest);
        render({});
      }),
  );
  sync.receive(run);
  const [open, setOpen] = useState<Target>();
  const steps = useRef<Step[]>([]).current;
  const check = useRef<(() => boolean) | undefined>(undefined);

  useLayoutEffect(() => () => sync.close(), []);
  useListener(window, "online", () => sync.saveAfter(0));
  useListener(document, "visibilitychange", () => sync.saveAfter(0));

  /** All that is typed in one editor is one step. Undo touches only that step's part, so another tab's edits stay. */
  function change<Part>(read: (edits: RunEdits) => Part, write: Writer<Part>, next: Part, inEditor: boolean): void {
    const before = read(sync.edits);
    const during = inEditor ? open : undefined;
    if (!during || steps.at(-1)?.during !== during) steps.push({ during, undo: (edits) => write(edits, before) });
    sync.change(write(sync.edits, next));
  }

  const editOf = (id: string) => (all: RunEdits) => all.edits.find((edit) => lineIdOf(edit) === id);

  function setLine(id: string, next: DraftEdit | undefined): void {
    const at = sync.edits.edits.findIndex((edit) => lineIdOf(edit) === id);
    const write: Writer<DraftEdit | undefined> = (all, edit) => ({
      ...all,
      edits: withEntry(all.edits, editOf(id)(all), edit, at),
    });
    change(editOf(id), write, next, open?.line === id);
  }

  function undo(): void {
    setOpen(undefined);
    const step = steps.pop();
    if (step) sync.change(step.undo(sync.edits));
  }

  return {
    sync,
    canEditLines: run.sections !== undefined && sync.edits.notes === undefined,
    open,
    check,
    edit(target) {
      if (check.current?.() === false) return false;
      setOpen(target);
      return true;
    },
    cancel: () => (open && steps.at(-1)?.during === open ? undo() : setOpen(undefined)),
    changeLine: (line, section, fields) =>
      setLine(line.id, lineEdit(line, section, { ...editOf(line.id)(sync.edits), ...fields })),
    resetLine: (id) => setLine(id, undefined),
    changeAnswer(id, fields) {
      const read = (all: RunEdits): AnswerEdit | undefined => all.report.find((edit) => edit.id === id);
      const next = { ...read(sync.edits), ...fields, id };
      const isEmpty = next.answer === undefined && !next.confirm && !next.checked?.length;
      const write: Writer<AnswerEdit | undefined> = (all, edit) => ({
        ...all,
        report: withEntry(all.report, read(all), edit),
      });
      change(read, write, isEmpty ? undefined : next, open?.answer === id);
    },
    changeNotes: (next) =>
      change(
        ({ notes }) => notes,
        (all, notes) => ({ ...all, notes }),
        next,
        true,
      ),
    undo: steps.length > 0 ? undo : undefined,
    discard() {
      steps.length = 0;
      setOpen(undefined);
      sync.change(NO_EDITS);
    },
  };
}

type Writer<Part> = (edits: RunEdits, part: Part) => RunEdits;

/** `list` with `next` in place of `current`. If there is no current entry, `next` goes in at `at`, or last. */
function withEntry<Entry>(list: Entry[], current: Entry | undefined, next: Entry | undefined, at = -1): Entry[] {
  const index = current ? list.indexOf(current) : at < 0 ? list.length : at;
  return list.toSpliced(index, current ? 1 : 0, ...(next ? [next] : []));
}

/** Leaves out each field that says what the draft says, so that typing a line back leaves no edit. */
function lineEdit(line: EditedLine, section: string, given: DraftEdit): DraftEdit | undefined {
  const { line: _line, section: _section, id: _id, ...fields } = given;
  if (line.change === "added") return fields.remove ? undefined : { section, id: line.id, ...fields };
  const { text, item, fact } = line.drafted ?? line;
  const drafted: Record<string, unknown> = { text, ...item, due: item?.due ?? null, fact, remove: false };
  const changed = Object.entries(fields).filter(
    ([name, value]) => value !== undefined && !isSame(value, drafted[name]),
  );
  return changed.length > 0 ? { line: line.id, ...Object.fromEntries(changed) } : undefined;
}

/** What a field shows. Edits hold its words tidied, so this keeps the spaces that are being typed. */
export function useTyped(value: string, tidy: (typed: string) => string): [string, (typed: string) => void] {
  const [typed, setTyped] = useState<string>();
  return [typed !== undefined && [value, ""].includes(tidy(typed)) ? typed : value, setTyped];
}

/** For a control that the next render will show. */
export const focusSoon = (...ids: string[]): number =>
  requestAnimationFrame(() =>
    ids
      .map((id) => document.getElementById(id))
      .find(Boolean)
      ?.focus(),
  );
