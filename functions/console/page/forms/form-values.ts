import { useRef, useState } from "preact/hooks";
import { isCalendarDate, TIME_OF_DAY } from "../../../../shared/base/dates.ts";
import type { WorkflowName } from "../client/api.ts";
import {
  emptyForm,
  type FormValues,
  newFormKey,
  readForm,
  removeForm,
  saveForm,
  type UnsentForm,
  unsentForms,
  withFile,
} from "./unsent-forms.ts";

/** What a link says: a student's ID, and `2026-12-22` or `2026-12-22T16:30`. */
export type FormLink = { studentId?: string; when?: string };

export const fileValues = (file: File | undefined): FormValues => ({ file, fileName: file?.name });

let prefill: FormValues | undefined;

/** The next form that opens is a new one with this transcript. Unsent forms stay, since they may be about someone else. */
export function prefillNextForm({ transcript }: { transcript: File | string }): void {
  prefill = transcript instanceof File ? fileValues(transcript) : { transcript };
}

export type Form = {
  values: FormValues;
  /** The workflow's other unsent forms. */
  others: UnsentForm[];
  change(changes: FormValues): void;
  open(other: UnsentForm): void;
  discard(other: UnsentForm): void;
  /** Hands everything to the next form that opens, which is another workflow's. */
  moveToNextForm(): void;
  /**
   * Call once the values of this render have been sent. `left` is what stays in the form.
   * Returns false, and removes nothing, if the form has changed since.
   */
  markSent(left: FormValues): boolean;
};

/** Work is stored at each change until it is sent, so that closing the tab loses nothing. */
export function useFormValues(workflow: WorkflowName, link: FormLink): Form {
  const [form, setForm] = useState(() => rememberedHere(firstForm(workflow, presetOf(link))));
  const [, setDiscarded] = useState("");
  const latest = useRef(form);
  const isOurs = ({ key, savedAt }: UnsentForm): boolean => readForm(key)?.savedAt === savedAt;

  function show(next: UnsentForm): void {
    latest.current = next.key === latest.current.key ? next : rememberedHere(next);
    setForm(next);
  }
  return {
    values: form.values,
    others: unsentForms(workflow).filter(({ key }) => key !== form.key),
    change(changes) {
      const before = latest.current;
      // If another tab has changed this form, both versions are kept.
      const key = !readForm(before.key) || isOurs(before) ? before.key : newFormKey(workflow);
      show(saveForm({ ...before, key, values: { ...before.values, ...changes } }));
    },
    open: (other) => show(withFile(readForm(other.key) ?? other)),
    discard({ key }) {
      removeForm(key);
      setDiscarded(key);
    },
    moveToNextForm() {
      prefill = { ...latest.current.values, studentId: undefined, attendance: undefined };
      if (isOurs(latest.current)) removeForm(latest.current.key);
    },
    markSent(left) {
      if (isOurs(form)) saveForm({ ...form, values: left });
      return latest.current === form;
    },
  };
}

/** So that a reload shows the same form. The key is random, and holds nothing about a student. */
function rememberedHere(form: UnsentForm): UnsentForm {
  history.replaceState({ ...history.state, form: form.key }, "");
  return form;
}

function presetOf({ studentId, when = "" }: FormLink): FormValues {
  const [date = "", time = ""] = when.split("T");
  return { studentId, ...(isCalendarDate(date) && { date, time: TIME_OF_DAY.test(time) ? time : undefined }) };
}

function firstForm(workflow: WorkflowName, preset: FormValues): UnsentForm {
  const given = prefill;
  prefill = undefined;
  if (given) return saveForm(emptyForm(workflow, { ...preset, ...given }));
  const remembered: string | undefined = history.state?.form;
  const fits = ({ key, values }: UnsentForm): boolean =>
    remembered
      ? key === remembered
      : (["studentId", "date", "time"] as const).every((field) => !preset[field] || preset[field] === values[field]);
  const unsent = unsentForms(workflow).find(fits);
  return unsent ? withFile(unsent) : emptyForm(workflow, preset);
}
