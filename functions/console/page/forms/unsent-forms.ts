import type { Attendance } from "../../../../shared/base/names.ts";
import type { WorkflowName } from "../client/api.ts";
import { readStored, storedKeys, writeStored } from "../client/storage.ts";

// Each form that holds unsent work has a key of its own, so that starting one never overwrites another.

/** What the mentor has entered. A missing `date` means today. */
export type FormValues = {
  studentId?: string;
  name?: string;
  transcript?: string;
  file?: File;
  /** Without `file`, it names a file that could not be kept. */
  fileName?: string;
  /** The typed `transcript` goes with the file, as instructions. */
  sendsBoth?: boolean;
  date?: string;
  /** The form filled in `date` by itself, so a date in the transcript comes first. */
  isDateAssumed?: boolean;
  time?: string;
  minutes?: string;
  attendance?: Attendance;
  learningPath?: string;
  instructions?: string;
};

/** `savedAt` also tells whether another tab has changed the form since. */
export type UnsentForm = { key: string; values: FormValues; savedAt?: number };

type StoredForm = Omit<FormValues, "file"> & { savedAt?: number };

/** Enough for a long session's transcript, and small enough to leave the browser's 5 MB for typed text. */
const LARGEST_STORED_FILE = 400_000;

const files = new Map<string, File>();
const fileKey = (key: string): string => `file:${key}`;

export const newFormKey = (workflow: WorkflowName): string => `form:${workflow}:${Math.random().toString(36).slice(2)}`;

export const emptyForm = (workflow: WorkflowName, values: FormValues): UnsentForm => ({
  key: newFormKey(workflow),
  values,
});

/** A student and a date take two presses to give again, and are not kept alone. */
const holdsWork = ({ transcript, instructions, fileName }: FormValues): boolean =>
  Boolean(transcript?.trim() || instructions?.trim() || fileName);

/** Without their files. Those with typed text come first, then the newest. */
export function unsentForms(workflow: WorkflowName): UnsentForm[] {
  const typed = ({ values }: UnsentForm): number => (values.transcript ? 1 : 0);
  return storedKeys(`form:${workflow}`)
    .flatMap((key) => readForm(key) ?? [])
    .filter(({ values }) => holdsWork(values))
    .sort((a, b) => typed(b) - typed(a) || (b.savedAt ?? 0) - (a.savedAt ?? 0));
}

export function readForm(key: string): UnsentForm | undefined {
  const stored = readStored<StoredForm>(key);
  if (!stored) return undefined;
  const { savedAt, ...values } = stored;
  return { key, values, savedAt };
}

export function withFile(form: UnsentForm): UnsentForm {
  const { key, values } = form;
  const stored = readStored<{ name: string; base64: string }>(fileKey(key));
  if (stored && stored.name === values.fileName && !files.has(key))
    files.set(key, new File([Uint8Array.from(atob(stored.base64), (byte) => byte.charCodeAt(0))], stored.name));
  const file = files.get(key);
  return { ...form, values: { ...values, file: file?.name === values.fileName ? file : undefined } };
}

export function saveForm({ key, values, savedAt = 0 }: UnsentForm): UnsentForm {
  if (!holdsWork(values)) {
    removeForm(key);
    return { key, values };
  }
  const { file, ...text } = values;
  const stored = { ...text, savedAt: Math.max(Date.now(), savedAt + 1) } satisfies StoredForm;
  writeStored(key, stored);
  if (file !== files.get(key)) saveFile(key, file);
  return { key, values, savedAt: stored.savedAt };
}

export function removeForm(key: string): void {
  writeStored(key, undefined);
  saveFile(key, undefined);
}

export function removeFormsAbout(studentId: string): void {
  for (const key of storedKeys("form:")) if (readForm(key)?.values.studentId === studentId) removeForm(key);
}

function saveFile(key: string, file: File | undefined): void {
  writeStored(fileKey(key), undefined);
  if (file) files.set(key, file);
  else files.delete(key);
  if (!file || file.size > LARGEST_STORED_FILE) return;
  const reader = new FileReader();
  reader.onload = () => {
    const base64 = String(reader.result).split("base64,")[1] ?? "";
    if (files.get(key) === file) writeStored(fileKey(key), { name: file.name, base64 });
  };
  reader.readAsDataURL(file);
}
