import * as z from "zod";
import { AppError, type ErrorCode } from "../../base/errors.ts";
import { noticeSchema } from "../../base/schemas.ts";
import { itemsOf } from "../../students/items.ts";
import { isIncomplete, type RosterEntry } from "../../students/store.ts";
import type { LongRead, Practice } from "../practice.ts";
import { incompleteWarning, STILL_READING } from "../students.ts";
import { listedStudentView, viewOfListed } from "../views.ts";
import { standingOf, standingView } from "./standing.ts";

const studentStanding = listedStudentView.extend(standingView.shape);
export type StudentStanding = z.output<typeof studentStanding>;

export const attentionList = z.object({
  items: z.array(studentStanding).describe("Each student who was read in full, in the order of their IDs."),
  complete: z.boolean().describe("False if time ran out. Ask again, with the ID of the last student read as `after`."),
  warnings: z.array(noticeSchema),
});
export type AttentionList = z.output<typeof attentionList>;

/** These concern one student, and must not hide the others. */
const ONE_RECORD_ERRORS: ErrorCode[] = ["unreadable_record", "student_not_found", "notion_not_shared"];

/** Everyone's standing. Even a student whose sessions are in Notion's index costs a request, so `after` skips them. */
export async function listAttention(
  practice: Practice,
  { after = "" }: { after?: string } = {},
  { until = Number.POSITIVE_INFINITY, onProgress }: LongRead = {},
): Promise<AttentionList> {
  const { store, services } = practice;
  const students = (await store.roster()).filter(({ id }) => id > after).sort((a, b) => (a.id < b.id ? -1 : 1));
  const items: StudentStanding[] = [];
  for (const student of students) {
    onProgress?.(items.length, students.length);
    const read = services.clock.now() > until ? undefined : await readStanding(practice, student, until);
    if (!read) return { items, complete: false, warnings: [STILL_READING] };
    items.push(read);
  }
  return { items, complete: true, warnings: [] };
}

/** Undefined if time ran out, since an unread session may be the latest or close an item. */
async function readStanding(
  practice: Practice,
  student: RosterEntry,
  until: number,
): Promise<StudentStanding | undefined> {
  const { store, today } = practice;
  try {
    const list = await store.sessions(student, { reread: "overview", until });
    if (list.unread > 0) return undefined;
    const { facts, incomplete } = await store.student(student);
    const standing = standingOf(practice, { facts, sessions: list.sessions }, itemsOf(list.sessions, { today }));
    if (incomplete || isIncomplete(list)) standing.attention.push(incompleteWarning(student.name));
    return { ...viewOfListed({ ...student, facts }), ...standing };
  } catch (error) {
    if (!(error instanceof AppError && ONE_RECORD_ERRORS.includes(error.code))) throw error;
    return { ...viewOfListed(student), attention: [incompleteWarning(student.name)] };
  }
}
