import * as z from "zod";
import { addDays } from "../../base/dates.ts";
import { ATTENDANCES } from "../../base/names.ts";
import { whenSchema } from "../../base/schemas.ts";
import { commonFields } from "../../drafting/request.ts";
import { standingOf } from "../../practice/attention/standing.ts";
import { listOpenItems } from "../../practice/items.ts";
import { studentNamed } from "../../practice/practice.ts";
import { allSessionsOf, damagedStudentWarnings } from "../../practice/read-each.ts";
import { incompleteWarning, listStudents, STILL_READING } from "../../practice/students.ts";
import { itemView, listedStudentView, viewOfItem } from "../../practice/views.ts";
import { LOOK_AHEAD_DAYS } from "../../students/booked.ts";
import { calendarWarnings } from "../../students/calendar/warnings.ts";
import { isActive, withoutHiddenFacts } from "../../students/facts.ts";
import { itemsOf } from "../../students/items.ts";
import { isItem, OWNERS, toBlock } from "../../students/notes/lines.ts";
import { toMarkdown } from "../../students/notes/markdown.ts";
import { withoutPrivate, withoutPrivateText } from "../../students/notes/sections.ts";
import { oldestFirst, type Session } from "../../students/session.ts";
import { defineMcpTool, safeWarnings, warningsField } from "../tool.ts";

const student = listedStudentView.pick({
  id: true,
  name: true,
  status: true,
  path: true,
  currentProject: true,
  deadline: true,
  sessionMinutes: true,
  meets: true,
});

const item = itemView.pick({
  id: true,
  studentId: true,
  owner: true,
  text: true,
  due: true,
  since: true,
  unconfirmed: true,
});

/** A fact is free text, so it can be marked private like a line of notes. */
const withoutPrivateFacts = <Facts extends object>(facts: Facts): Facts => ({
  ...facts,
  ...Object.fromEntries(
    Object.entries(facts)
      .filter(([name, value]) => name !== "name" && typeof value === "string" && !withoutPrivateText(value).trim())
      .map(([name]) => [name, undefined]),
  ),
});

export const listStudentsTool = defineMcpTool({
  name: "list_students",
  title: "List the students",
  description: "The mentor's students. One with no `status` is active.",
  input: z.strictObject({}),
  output: z.object({ students: z.array(student), warnings: warningsField }),
  run: async (_, { practice }) => ({
    students: (await listStudents(practice)).map(withoutPrivateFacts),
    warnings: safeWarnings(await damagedStudentWarnings(practice)),
  }),
});

export const getStudent = defineMcpTool({
  name: "get_student",
  title: "Read a student's record",
  description: "One student's background, next session, open action items and latest session notes.",
  input: z.strictObject({
    student: commonFields.student,
    sessions: z.int().min(0).max(50).default(5).describe("How many of the latest sessions to give."),
  }),
  output: student.extend({
    background: z.string(),
    next: whenSchema.describe("Their next session, in the mentor's time zone.").optional(),
    sessionCount: z.number().optional(),
    sessions: z
      .array(whenSchema.extend({ attendance: z.enum(ATTENDANCES), minutes: z.number().optional(), notes: z.string() }))
      .describe("Newest first."),
    openItems: z.array(item),
    warnings: warningsField,
  }),
  async run(input, { practice, read }) {
    const found = await studentNamed(practice, input.student);
    const { name, facts, background, incomplete, warnings: unread } = await practice.store.student(found);
    const warnings = [...unread, ...(incomplete ? [incompleteWarning(name)] : [])];
    // An unread session may make an item private, so sessions are given only once all are read.
    const sessions = await allSessionsOf(practice, found, { reread: "working", until: read.until }, warnings);
    if (!sessions) warnings.push(STILL_READING);
    const items = itemsOf(sessions ?? [], { today: practice.today });
    const privateLines = new Set(items.flatMap((each) => (each.private ? each.lineIds : [])));
    const standing = sessions && (await standingOf(practice, { id: found.id, facts, sessions }, items));
    const until = standing?.next?.date ?? addDays(practice.today, LOOK_AHEAD_DAYS);
    const isShown = (id: string): boolean => id === found.id && isActive(facts);
    const roster = await practice.store.roster();
    warnings.push(...calendarWarnings(await practice.calendar(), roster, [practice.today, until], isShown));
    return {
      ...withoutPrivateFacts(facts),
      id: found.id,
      name,
      background: withoutHiddenFacts(withoutPrivateText(background)),
      next: standing?.next,
      sessionCount: sessions?.length,
      sessions: oldestFirst(sessions ?? [])
        .reverse()
        .slice(0, input.sessions)
        .map((each) => ({
          ...each.when,
          attendance: each.attendance,
          minutes: each.minutes,
          notes: notesOf(each, privateLines),
        })),
      openItems: items
        .filter((each) => each.status === "open" && !each.private)
        .map((each) => viewOfItem(found.id, each)),
      warnings: safeWarnings(warnings),
    };
  },
});

/** An item that is private in any session is left out of them all. */
function notesOf({ lines }: Session, privateLines: ReadonlySet<string>): string {
  const blocks = lines.map((line) => {
    const block = toBlock(line);
    return isItem(line) && privateLines.has(line.id) ? { ...block, text: "(private)" } : block;
  });
  return withoutHiddenFacts(toMarkdown(withoutPrivate(blocks)));
}

export const listOpenItemsTool = defineMcpTool({
  name: "list_open_items",
  title: "List open action items",
  description: "Action items that are still open. With `owner` as mentor, these are the mentor's own promises.",
  input: z.strictObject({ student: commonFields.student.optional(), owner: z.enum(OWNERS).optional() }),
  output: z.object({
    today: z.string(),
    items: z.array(item.extend({ name: z.string().describe("The student's.").optional() })),
    complete: z.boolean(),
    warnings: warningsField,
  }),
  async run(filter, { practice, read }) {
    const { items, names, complete, warnings } = await listOpenItems(practice, filter, read);
    return {
      today: practice.today,
      items: items.filter((each) => !each.private).map((each) => ({ ...each, name: names.get(each.studentId) })),
      complete,
      warnings: safeWarnings(warnings),
    };
  },
});
