import type { Notice } from "../../../../shared/base/errors.ts";
import type { AttentionList, StudentStanding } from "../../../../shared/practice/attention/list.ts";
import type { Erased, ErasePlan } from "../../../../shared/practice/erase.ts";
import type { StudentsExport } from "../../../../shared/practice/export/format.ts";
import type { ImportResult } from "../../../../shared/practice/import/import-file.ts";
import type { StudentDetails, StudentOverview } from "../../../../shared/practice/students.ts";
import type { ItemView, StudentView } from "../../../../shared/practice/views.ts";
import { call } from "../client/api.ts";
import { isPartial } from "../client/partial.ts";

export type { AttentionList, Erased, ImportResult, ItemView, Notice, StudentStanding, StudentView };
export type StudentPage = StudentDetails & StudentOverview;

type Warned = { warnings: Notice[] };

const studentPath = (id: string): string => `students/${encodeURIComponent(id)}`;

export const lastingWarnings = (warnings: Notice[]): Notice[] => warnings.filter(({ code }) => code !== "partial");

/** Goes on from `last`, if that was only a part. */
export async function getAttention(signal: AbortSignal, last?: AttentionList): Promise<AttentionList> {
  const { items, warnings } = last && isPartial(last) ? last : { items: [], warnings: [] };
  const more = await call<AttentionList>("students/attention", { query: { after: items.at(-1)?.id }, signal });
  const lasting = lastingWarnings(warnings);
  return { ...more, items: [...items, ...more.items], warnings: [...lasting, ...more.warnings] };
}

export const getStudent = (id: string, signal?: AbortSignal): Promise<StudentPage> => call(studentPath(id), { signal });

export const addStudent = (body: object): Promise<StudentView & Warned> => call("students", { method: "POST", body });

export const changeStudent = (id: string, body: object): Promise<StudentView & Warned> =>
  call(studentPath(id), { method: "PATCH", body });

export const changeItem = ({ id, studentId }: ItemView, status: ItemView["status"]): Promise<ItemView & Warned> =>
  call(`items/${encodeURIComponent(id)}`, { method: "PATCH", body: { status, student: studentId } });

export const getErasePlan = (id: string, signal: AbortSignal): Promise<ErasePlan> =>
  call(`${studentPath(id)}/erase-plan`, { signal });

export const eraseStudent = (id: string): Promise<Erased> => call(studentPath(id), { method: "DELETE" });

/** Everyone, if `id` is left out. */
export const exportStudents = (id?: string): Promise<StudentsExport> =>
  call(`${id ? studentPath(id) : "students"}/export`);

/** Gives one answer for each request that the import took. Notion can need many. */
export async function* importFile(file: File, dryRun: boolean, signal: AbortSignal): AsyncGenerator<ImportResult> {
  let fromLine: number | undefined;
  do {
    const body = new FormData();
    body.set("file", file);
    body.set("dryRun", String(dryRun));
    if (fromLine) body.set("fromLine", String(fromLine));
    const result = await call<ImportResult>("students/import", { method: "POST", body, signal });
    yield result;
    fromLine = result.left > 0 ? result.nextLine : undefined;
  } while (fromLine);
}
