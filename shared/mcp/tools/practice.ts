import * as z from "zod";
import { commonFields, oneLine } from "../../drafting/request.ts";
import { readHours } from "../../practice/hours/hours.ts";
import { hoursView } from "../../practice/hours/view.ts";
import { owedEntry, weekView } from "../../practice/week/view.ts";
import { readWeek } from "../../practice/week/week.ts";
import { defineMcpTool, safeWarnings, warningsField } from "../tool.ts";

// Each field is picked by name, so that one added to a view does not reach an assistant unnoticed.

export const getWeek = defineMcpTool({
  name: "get_week",
  title: "Read the week",
  description:
    "Seven days of booked sessions, and what the mentor owes now: write-ups, drafts to approve, reports and promises.",
  input: z.strictObject({
    date: oneLine(100).describe("The first day, such as 2027-01-04. Today if left out.").optional(),
    student: commonFields.student.optional(),
  }),
  output: weekView.pick({ from: true, today: true, timeZone: true, complete: true }).extend({
    sessions: z.array(
      weekView.shape.sessions.element.pick({
        studentId: true,
        name: true,
        start: true,
        date: true,
        time: true,
        minutes: true,
        ended: true,
        attendance: true,
        brief: true,
      }),
    ),
    owed: z.array(
      owedEntry.pick({ kind: true, studentId: true, name: true, date: true, time: true, text: true, due: true }),
    ),
    warnings: warningsField,
  }),
  async run(request, { practice, read }) {
    const week = await readWeek(practice, request, read);
    return { ...week, owed: week.owed.filter((each) => !each.private), warnings: safeWarnings(week.warnings) };
  },
});

const billed = { payer: true, minutes: true, amount: true, currency: true } as const;

export const getHours = defineMcpTool({
  name: "get_hours",
  title: "Read a month's hours",
  description: "A month's sessions with their minutes and amounts, and a total for each payer and currency.",
  input: z.strictObject({ month: oneLine(20).describe("Such as 2026-12. This month if left out.").optional() }),
  output: hoursView.pick({ month: true, complete: true }).extend({
    rows: z.array(
      hoursView.shape.rows.element.pick({ ...billed, name: true, date: true, attendance: true, unconfirmed: true }),
    ),
    totals: z.array(hoursView.shape.totals.element.pick({ ...billed, sessions: true })),
    warnings: warningsField,
  }),
  async run(request, { practice, read }) {
    const hours = await readHours(practice, request, read);
    return { ...hours, warnings: safeWarnings(hours.warnings) };
  },
});
