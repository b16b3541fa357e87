import * as z from "zod";
import { itemsOf } from "../../students/items.ts";
import { ITEM_STATUSES, isItem, noteLine } from "../../students/notes/lines.ts";
import type { Practice } from "../practice.ts";
import { sessionView } from "../views.ts";
import { findSession, viewOfFound } from "./find.ts";

/** A session with what its own screen shows. */
export const sessionDetails = sessionView.extend({
  studentName: z.string(),
  lines: z.array(noteLine).describe("The notes as data. An item's `status` is as this session left it."),
  itemStatuses: z
    .record(z.string(), z.enum(ITEM_STATUSES))
    .describe("Today's status of those items, by their lines' ids."),
});
export type SessionDetails = z.output<typeof sessionDetails>;

export async function showSessionDetails(practice: Practice, id: string): Promise<SessionDetails> {
  const found = await findSession(practice, id);
  const { student, session, others } = found;
  const here = new Set(session.lines.filter(isItem).map((line) => line.id));
  const statuses = itemsOf([...others, session], { today: practice.today }).flatMap(({ lineIds, status }) =>
    lineIds.filter((lineId) => here.has(lineId)).map((lineId) => [lineId, status]),
  );
  return {
    ...viewOfFound(found),
    studentName: student.name,
    lines: session.lines,
    itemStatuses: Object.fromEntries(statuses),
  };
}
