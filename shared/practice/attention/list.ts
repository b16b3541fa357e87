import * as z from "zod";
import { noticeSchema } from "../../base/schemas.ts";
import { itemsOf } from "../../students/items.ts";
import type { LongRead, Practice } from "../practice.ts";
import { allSessionsOf, damagedStudentWarnings, readEach } from "../read-each.ts";
import { incompleteWarning } from "../students.ts";
import { listedStudentView, viewOfListed } from "../views.ts";
import { standingOf, standingView } from "./standing.ts";

const studentStanding = listedStudentView.extend(standingView.shape);
export type StudentStanding = z.output<typeof studentStanding>;

export const attentionList = z.object({
  items: z.array(studentStanding).describe("Each student who was read in full, in the order of their IDs."),
  complete: z
    .boolean()
    .describe("False if a student is missing. After the warning `partial`, ask again with the last ID as `after`."),
  warnings: z.array(noticeSchema),
});
export type AttentionList = z.output<typeof attentionList>;

/** Everyone's standing. Even a student whose sessions are in Notion's index costs a request, so `after` skips them. */
export async function listAttention(
  practice: Practice,
  { after = "" }: { after?: string } = {},
  read: LongRead = {},
): Promise<AttentionList> {
  const { store, today } = practice;
  const students = (await store.roster()).filter(({ id }) => id > after).sort((a, b) => (a.id < b.id ? -1 : 1));
  const { found, complete, warnings } = await readEach(practice, students, read, async (student, warnings) => {
    const sessions = await allSessionsOf(practice, student, { reread: "overview", until: read.until }, warnings);
    if (!sessions) return undefined;
    const { facts, incomplete } = await store.student(student);
    if (incomplete) warnings.push(incompleteWarning(student.name));
    const standing = await standingOf(practice, { id: student.id, facts, sessions }, itemsOf(sessions, { today }));
    return { ...viewOfListed({ ...student, facts }), ...standing };
  });
  return { items: found, complete, warnings: [...warnings, ...(await damagedStudentWarnings(practice))] };
}
