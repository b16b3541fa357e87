import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { dueDateProblem } from "../../../../../shared/runs/edits/due-date.ts";
import { MAX_FACT_LENGTH, MAX_LINE_LENGTH } from "../../../../../shared/runs/edits/edits.ts";
import type { DraftEdit } from "../../../../../shared/runs/edits/schema.ts";
import { type EditedLine, FACT_SECTIONS } from "../../../../../shared/runs/edits/sections.ts";
import { FACT_LABELS } from "../../../../../shared/students/fact-labels.ts";
import type { FactName } from "../../../../../shared/students/facts.ts";
import { type Editing, focusSoon, useTyped } from "../edits/editing.ts";
import { Quotes, Reasons } from "../evidence.tsx";
import { FACT_EXAMPLES, FactPicker, ItemFields } from "./line-fields.tsx";

const tidy = (typed: string): string => typed.replace(/[\s\p{Cc}]+/gu, " ").trim();

type Props = { line: EditedLine; section: string; editing: Editing; student: string };

/** Edits a line in place. Each change is an edit at once, so nothing is lost if Keep is never pressed. */
export function LineEditor({ line, section, editing, student }: Props): VNode {
  const { item, fact } = line;
  const words = fact?.value ?? item?.text ?? line.text;
  const [opened] = useState({ words, due: item?.due, isNew: words === "" });
  const [typed, setTyped] = useTyped(words, tidy);
  const [problem, setProblem] = useState<string>();
  // A new line has no edit until it has words, so its other fields wait here.
  const [waiting, setWaiting] = useState<DraftEdit>(opened.isNew && item ? { owner: "student" } : {});
  const [factName, setFactName] = useState(
    fact?.name ?? (opened.isNew && FACT_SECTIONS.includes(section) ? "currentProject" : undefined),
  );
  const field = useRef<HTMLTextAreaElement>(null);
  const dueField = useRef<HTMLInputElement>(null);
  const shown = words ? item : item && { ...item, ...waiting };

  function change(fields: DraftEdit): void {
    if (opened.isNew) setWaiting({ ...waiting, ...fields, text: undefined, fact: undefined });
    if (words) editing.changeLine(line, section, fields);
    else if (fields.text ?? fields.fact) editing.changeLine(line, section, { ...waiting, ...fields });
  }

  function changeWords(next: string, name = factName): void {
    setTyped(next);
    setProblem(undefined);
    const value = tidy(next) || opened.words;
    if (value) change(name ? { fact: { name, value } } : { text: value });
    else if (words) editing.resetLine(line.id);
  }

  function pickFact(name: FactName): void {
    setFactName(name);
    changeWords(typed, name);
  }

  /** The field's value is empty both when it is cleared and when it holds a day such as 30 February. */
  function dueProblem(): string | undefined {
    const { value = "", validity } = dueField.current ?? {};
    const why = (value || validity?.badInput) && dueDateProblem(value);
    return why ? `${why}. Correct the due date, or clear it.` : undefined;
  }

  function changeDue(): void {
    const due = dueProblem() ? opened.due : dueField.current?.value || undefined;
    if (due !== (shown?.due ?? undefined)) change({ due: due ?? null });
    if (problem) setProblem(dueProblem());
  }

  function check(): boolean {
    const isBlank = !tidy(typed) && !opened.isNew;
    const why = isBlank ? "This line is empty. Write something, or remove it." : dueProblem();
    setProblem(why);
    if (why) (isBlank ? field : dueField).current?.focus();
    return !why;
  }
  useLayoutEffect(() => {
    editing.check.current = check;
    return () => {
      editing.check.current = undefined;
    };
  });
  useLayoutEffect(() => {
    field.current?.focus();
    // A fact is short, and usually replaced whole.
    field.current?.setSelectionRange(fact ? 0 : words.length, words.length);
  }, []);
  // The browser owns the date field while a date is being typed. This fills it at first, and after another tab's edit.
  useLayoutEffect(() => {
    if (dueField.current && document.activeElement !== dueField.current) dueField.current.value = shown?.due ?? "";
  }, [shown?.due]);

  const leave = (): number => focusSoon(`edit-${line.id}`, `add-${section}`);

  function done(event: Event): void {
    event.preventDefault();
    if (editing.edit()) leave();
  }

  function cancel(): void {
    editing.cancel();
    leave();
  }

  /** What is typed no longer matters, so it is not checked. */
  function closeAfter(action: () => void): void {
    action();
    editing.check.current = undefined;
    editing.edit();
    leave();
  }

  return (
    <form class="line-editor" noValidate onSubmit={done} onKeyDown={(event) => event.key === "Escape" && cancel()}>
      {factName && opened.isNew && <FactPicker name={factName} onPick={pickFact} />}
      <label class="field">
        {factName ? FACT_LABELS[factName] : item ? "Task" : "Words"}
        <textarea
          ref={field}
          rows={2}
          dir="auto"
          enterkeyhint="done"
          maxLength={factName ? MAX_FACT_LENGTH : MAX_LINE_LENGTH}
          placeholder={factName && FACT_EXAMPLES[factName]}
          value={typed}
          onInput={(event) => changeWords(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && !event.isComposing && done(event)}
        />
      </label>
      {shown && (
        <ItemFields item={shown} student={student} change={change}>
          <input
            ref={dueField}
            type="date"
            onInput={changeDue}
            onKeyUp={changeDue}
            onBlur={() => setProblem(dueProblem())}
          />
        </ItemFields>
      )}
      {item?.copy && <p class="hint">Removing this line leaves the earlier item open. To close it, set its status.</p>}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <div class="buttons">
        <button type="submit" class="button small primary">
          Keep
        </button>
        <button type="button" class="button small" onClick={cancel}>
          Cancel
        </button>
        {!opened.isNew && (
          <button
            type="button"
            class="button small quiet"
            onClick={() => closeAfter(() => editing.changeLine(line, section, { remove: true }))}
          >
            Remove
          </button>
        )}
        {line.change === "changed" && (
          <button type="button" class="button small quiet" onClick={() => closeAfter(() => editing.resetLine(line.id))}>
            Restore the original
          </button>
        )}
      </div>
      <div>
        <Reasons of={line.drafted ?? line} />
        <Quotes evidence={line.evidence} />
      </div>
    </form>
  );
}
