import { decodeBytes } from "../../base/decode.ts";
import { AppError, type Notice } from "../../base/errors.ts";
import { collapseSpace, plural, withoutControls } from "../../base/text.ts";
import { FACT_NAMES, studentFacts } from "../../students/facts.ts";
import { toBlock } from "../../students/notes/lines.ts";
import { toMarkdown } from "../../students/notes/markdown.ts";
import { contentOf, type SessionContent } from "../../students/session.ts";
import type { StudentContent } from "../../students/store.ts";
import {
  EXPORT_FORMAT,
  EXPORT_VERSION,
  type ExportedSession,
  type ExportedStudent,
  type StudentsExport,
  studentsExport,
} from "../export/format.ts";
import { MARKDOWN_OPENING } from "../export/markdown.ts";
import { quote } from "./errors.ts";
import { withLocalTime } from "./local-time.ts";

/** For an export that is read from a file. A roster and an upload have the upload limit. */
export const MAX_IMPORT_MB = 256;
export const MAX_IMPORT_BYTES = MAX_IMPORT_MB * 1024 * 1024;

const SNIFFED_BYTES = 4096;

export type SessionInFile = SessionContent & { id: string };

/** `line` is the student's place in the file, from 1. `sessions` are oldest first. */
export type StudentInFile = StudentContent & { line: number; id: string; sessions: SessionInFile[] };

export type ExportFile = { students: StudentInFile[]; warnings: Notice[] };

const headOf = (bytes: Uint8Array): string => decodeBytes(bytes.subarray(0, SNIFFED_BYTES)).trimStart();

/** True for anything that was meant as an export, even if it cannot be read as one. */
export function seemsToBeExport(bytes: Uint8Array): boolean {
  const head = headOf(bytes);
  return /^\{\s*("|$)/.test(head) || head.includes(`"${EXPORT_FORMAT}"`) || head.startsWith(MARKDOWN_OPENING);
}

/** Checks the whole file, and throws for the first thing that is wrong with it. */
export function readExport(bytes: Uint8Array, timeZone: string): ExportFile {
  if (bytes.length > MAX_IMPORT_BYTES) {
    throw new AppError("too_large", `The export is over ${MAX_IMPORT_MB} MB. Export and import one student at a time.`);
  }
  if (headOf(bytes).startsWith(MARKDOWN_OPENING)) {
    throw new AppError("unsupported_format", "A Markdown export is only for reading. Export as JSON, and import that.");
  }
  const data = validated(parseJson(decodeBytes(bytes).trim()));
  refuseRepeatedIds(data.students, "students");
  for (const [at, { sessions }] of data.students.entries()) refuseRepeatedIds(sessions, `students[${at}].sessions`);
  const students = data.students.map((student, at) => toStudent(student, at + 1, timeZone));
  return { students, warnings: [...incompleteWarnings(data), ...editedWarnings(data)] };
}

const damaged = (what: string): AppError =>
  new AppError("invalid_request", `This export is damaged: ${what}. Export again, or import an earlier copy.`);

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text, (_, value: unknown) => (typeof value === "string" ? withoutControls(value) : value));
  } catch {
    throw damaged("it is cut short, or is not valid JSON");
  }
}

function validated(json: unknown): StudentsExport {
  const { format, v }: { format?: unknown; v?: unknown } = Object(json);
  if (format !== EXPORT_FORMAT) {
    throw new AppError(
      "unsupported_format",
      "This is JSON, but not an export. Import a roster as CSV, or a file that mentor-desk exported.",
    );
  }
  if (typeof v === "number" && v > EXPORT_VERSION) {
    throw new AppError("unsupported_format", "This export was made by a newer mentor-desk. Upgrade, then import it.");
  }
  const parsed = studentsExport.safeParse(json);
  if (parsed.success) return parsed.data;
  const steps = parsed.error.issues[0]?.path ?? [];
  const path = steps.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`)).join("");
  throw damaged(`${path.slice(1)} is missing or not valid`);
}

function refuseRepeatedIds(list: readonly { id: string }[], path: string): void {
  const seen = new Set<string>();
  for (const [at, { id }] of list.entries()) {
    if (seen.has(id)) throw damaged(`${path}[${at}] has the same id as an earlier one`);
    seen.add(id);
  }
}

function toStudent(student: ExportedStudent, line: number, timeZone: string): StudentInFile {
  const { id, name, background, status, statusIsDefault, sessions } = student;
  const given = { ...student, status: statusIsDefault && status === "active" ? undefined : status };
  // In Notion a fact is one line, and a second line could be read as another fact.
  const facts = FACT_NAMES.flatMap((fact): [string, unknown][] => {
    const value = given[fact];
    if (Array.isArray(value)) return value.length > 0 ? [[fact, value.map(collapseSpace)]] : [];
    return value ? [[fact, typeof value === "string" ? collapseSpace(value) : value]] : [];
  });
  return {
    line,
    id,
    name: collapseSpace(name),
    facts: withLocalTime(studentFacts.parse(Object.fromEntries(facts)), timeZone),
    background,
    sessions: sessions.map(toSession).reverse(),
  };
}

const toSession = ({ id, date, time, ...session }: ExportedSession): SessionInFile => ({
  ...contentOf({ ...session, when: { date, ...(time && { time }) } }),
  id,
});

function incompleteWarnings({ complete, students }: StudentsExport): Notice[] {
  if (complete) return [];
  const names = students.filter(({ incomplete }) => incomplete).map(({ name }) => quote(name));
  const what = names.length > 0 ? `Part of the record of ${names.join(", ")}` : "A student's record";
  return [{ code: "incomplete", message: `${what} could not be read when this export was made, so it is missing.` }];
}

function editedWarnings({ students }: StudentsExport): Notice[] {
  const sessions = students.flatMap((student) => student.sessions);
  const edited = sessions.filter(({ notes, lines }) => notes !== toMarkdown(lines.map(toBlock)));
  if (edited.length === 0) return [];
  const message = `In ${plural(edited.length, "session")} of this export, "notes" and "lines" differ. Only "lines" is imported; to change notes, correct the session afterwards.`;
  return [{ code: "export_edited", message }];
}
