import { useState } from "preact/hooks";
import type { Attendance } from "../../../../shared/base/names.ts";
import type { WorkflowName } from "../client/api.ts";
import { readStored, writeStored } from "../client/storage.ts";

/** What the mentor has entered. A missing `date` means today. */
export type FormValues = {
  studentId?: string;
  name?: string;
  transcript?: string;
  file?: File;
  date?: string;
  time?: string;
  attendance?: Attendance;
  learningPath?: string;
  instructions?: string;
};

type Prefill = { transcript?: File | string; date?: string };

let prefill: Prefill | undefined;
let lastSent: { runId: string; prefill: Prefill } | undefined;

/** Fills in the transcript of the next form that opens. */
export function prefillNextForm(given: Prefill): void {
  prefill = given;
}

/** For a run that was started with the wrong workflow. The API never returns a transcript, so this uses a copy. */
export function prefillFromRun(runId: string): void {
  if (lastSent?.runId === runId) prefillNextForm(lastSent.prefill);
}

type Form = { values: FormValues; change(changes: FormValues): void; markSent(runId: string): void };

/** Everything but a file is kept until it is sent, so that closing the tab loses nothing. */
export function useFormValues(workflow: WorkflowName, studentId: string | undefined, when?: string): Form {
  const [date, time] = when?.split("T") ?? [];
  const [key] = useState(() => keyFor(workflow, studentId));
  const [values, setValues] = useState(() => ({
    ...initialValues(readStored<FormValues>(key) ?? {}, studentId),
    ...(date && { date, time }),
  }));
  return {
    values,
    change: (changes) =>
      setValues((before) => {
        const next = { ...before, ...changes };
        writeStored(key, { ...next, file: undefined });
        return next;
      }),
    markSent(runId) {
      lastSent = { runId, prefill: { transcript: values.file ?? values.transcript, date: values.date } };
      writeStored(key, undefined);
    },
  };
}

/** Uses a key for this student alone if the common key holds unsent notes about another student. */
function keyFor(workflow: WorkflowName, studentId: string | undefined): string {
  const common = `form:${workflow}`;
  const perStudent = `${common}:${studentId}`;
  const stored = readStored<FormValues>(common);
  return studentId && (readStored(perStudent) || (stored?.transcript && stored.studentId !== studentId))
    ? perStudent
    : common;
}

/** A new transcript or another student starts a clean form: the stored values may be about someone else. */
function initialValues(stored: FormValues, studentId: string | undefined): FormValues {
  const { transcript, date } = prefill ?? {};
  prefill = undefined;
  if (transcript) return { studentId, date, ...(transcript instanceof File ? { file: transcript } : { transcript }) };
  return studentId && studentId !== stored.studentId ? { studentId } : stored;
}
