import type { Candidate, Notice } from "../../base/errors.ts";
import { groupBy } from "../../base/group-by.ts";
import type { Calendar, CalendarDoubt } from "./sessions.ts";

// No warning quotes the calendar: a doubtful event may be someone else's.

const WORDING: Record<CalendarDoubt["reason"], { code: string; text: string }> = {
  ambiguous: {
    code: "calendar_ambiguous",
    text: "fits more than one student, so it books nobody. Invite the student by their own address, or put only their full name in the title.",
  },
  about: {
    code: "calendar_not_a_session",
    text: "seems to be about them and not with them, so it books nothing. If it is a session, invite them or put only their name in the title.",
  },
  zone: {
    code: "calendar_uncertain",
    text: "is in an unknown time zone, and is shown as if it were in yours. Set the event's time zone again.",
  },
  declined: {
    code: "calendar_uncertain",
    text: "was declined by a guest who may be you or the student, and is still shown. Add your address to MENTOR_NAME, and the student's to their record.",
  },
  unreadable: {
    code: "calendar_event_unreadable",
    text: "has a time or a repeat that cannot be read, so it books nothing. Make the event again.",
  },
  endless: {
    code: "calendar_event_unreadable",
    text: "repeats too often to be a session, so it books nothing. Change how it repeats.",
  },
};

const NO_SESSIONS: Notice = {
  code: "calendar_no_sessions",
  message:
    "No event in the calendar is a student's. Invite them by the address in their record, or put their name in the title. A calendar that is shared as free/busy hides both.",
};

export type CalendarWarning = Notice & { studentId?: string };

/** What the mentor should know about these students' sessions on these days. `roster` is everyone, for their names. */
export function calendarWarnings(
  calendar: Calendar | undefined,
  roster: readonly Candidate[],
  [first, last]: readonly [string, string],
  isShown: (studentId: string) => boolean = () => true,
): CalendarWarning[] {
  if (!calendar) return [];
  const { failure, sessions, calledOff, doubts } = calendar;
  const relevant = doubts.filter(
    ({ date = first, studentIds }) => date >= first && date <= last && studentIds.some(isShown),
  );
  const warnings = [...groupBy(relevant, ({ reason, studentIds }) => `${reason} ${studentIds}`).values()].flatMap(
    (alike) =>
      alike.slice(0, 1).map(({ reason, studentIds }) => {
        const names = roster.filter(({ id }) => studentIds.includes(id)).map(({ name }) => name);
        const [date, ...later] = [...new Set(alike.flatMap((each) => each.date ?? []))].sort();
        const on = date ? ` on ${date}${later.length > 0 ? " and later" : ""}` : "";
        const { code, text } = WORDING[reason];
        const message = `${names.join(" or ")}: an event in the calendar${on} ${text}`;
        return { code, message, ...(studentIds.length === 1 && { studentId: studentIds[0] }) };
      }),
  );
  if (failure) return [failure.warning, ...warnings];
  return roster.length > 0 && sessions.length + calledOff.length + doubts.length === 0 ? [NO_SESSIONS] : warnings;
}
