import { MINUTE, SECOND } from "../../base/clock.ts";
import { addDays, instantOf, whenAt } from "../../base/dates.ts";
import { AppError } from "../../base/errors.ts";
import { fold } from "../../base/text.ts";
import { type Component, readComponents, textOf } from "./ics/components.ts";
import { UnreadableEvent } from "./ics/library.ts";
import { isRetitled, type Occurrence, occurrencesOf, type Range, seriesIn } from "./ics/occurrences.ts";
import { mentorTest, type Person, peopleAt } from "./ics/people.ts";
import { timeReader } from "./ics/times.ts";
import { addressesOf, type EventMatch, eventMatcher } from "./match-event.ts";
import type { CalendarStudent } from "./match-title.ts";
import type { CalendarContent } from "./sessions.ts";

export type SessionSearch = {
  roster: readonly CalendarStudent[];
  mentorNames: readonly string[];
  timeZone: string;
  /** The first and the last, in `timeZone`. */
  days: readonly [string, string];
};

/** Outlook leaves a cancelled meeting confirmed, and says so only in its title. So do people, at either end of it. */
const CANCELLED = "(cancell?ed|abgesagt|annulee?|cancelad[oa]|annullat[oa]|geannuleerd|no (lesson|session|class))";
const CANCELLED_TITLE = new RegExp(`^(declined|${CANCELLED})\\b|\\b${CANCELLED}$`);
const MAX_READING_SECONDS = 15;

/** The students' sessions in a feed. Of any other event, only the title and the guests are looked at. */
export function readSessions(
  bytes: Uint8Array,
  { roster, mentorNames, timeZone, days }: SessionSearch,
): CalendarContent {
  const midnight = (date: string): number => instantOf({ date, time: "00:00" }, timeZone);
  const range: Range = [midnight(days[0]), midnight(addDays(days[1], 1))];
  const matchEvent = eventMatcher(roster, mentorNames);
  const content: CalendarContent = { sessions: [], calledOff: [], doubts: [] };
  const giveUpAt = performance.now() + MAX_READING_SECONDS * SECOND;

  for (const calendar of readComponents(bytes)) {
    const readTime = timeReader(calendar, timeZone);
    const isMentor = mentorTest(calendar, mentorNames);
    const isWithdrawn = textOf(calendar, "METHOD").toUpperCase() === "CANCEL";
    for (const series of seriesIn(calendar)) {
      if (performance.now() > giveUpAt) throw tooSlow();
      const matches = new Map<Component, EventMatch>();
      for (const event of [series.main ?? [], series.changes].flat()) {
        const title = textOf(event, "SUMMARY");
        const people = peopleAt(event).filter((person) => !isMentor(person));
        const usual = matchEvent(title, people);
        // A slot that was given to another student for one day has their name, and only the series has the usual guest.
        const named = isRetitled(series, event) ? matchEvent(title, []) : undefined;
        const match = named?.students.every((student) => !usual?.students.includes(student)) ? named : usual;
        if (match) matches.set(event, match);
      }
      if (matches.size === 0) continue;
      try {
        for (const occurrence of occurrencesOf(series, range, readTime)) {
          const match = matches.get(occurrence.event);
          const isOff = occurrence.isOff || isWithdrawn || [occurrence.event, series.main].some(isCancelled);
          if (match) add(content, { ...occurrence, isOff }, match, { isMentor, timeZone });
        }
      } catch (error) {
        if (!(error instanceof UnreadableEvent)) throw error;
        const studentIds = [...new Set([...matches.values()].flatMap(({ students }) => students.map(({ id }) => id)))];
        content.doubts.push({ reason: error.reason, studentIds });
      }
    }
  }
  return { ...content, sessions: withoutRepeats(content.sessions) };
}

const isCancelled = (event: Component | undefined): boolean =>
  event !== undefined &&
  (/^cancell?ed$/i.test(textOf(event, "STATUS")) || CANCELLED_TITLE.test(fold(textOf(event, "SUMMARY"))));

function add(
  { sessions, calledOff, doubts }: CalendarContent,
  { event, start, length, isOff, isZoneGuessed }: Occurrence,
  { students, by, doubt }: EventMatch,
  { isMentor, timeZone }: { isMentor(person: Person): boolean; timeZone: string },
): void {
  const { date, time } = whenAt(start, timeZone);
  const people = peopleAt(event);
  const declined = people.filter(({ hasDeclined }) => hasDeclined);
  const isOffForAll = isOff || declined.some(isMentor);
  if (doubt) {
    if (!isOffForAll) doubts.push({ reason: doubt, studentIds: students.map(({ id }) => id), date });
    return;
  }
  const isOneOf = (some: readonly CalendarStudent[], { address }: Person): boolean =>
    some.some((student) => addressesOf(student).includes(address));
  // A parent's refusal changes nothing. But whoever declined may be the mentor, or a student whose address is unknown.
  const mayBeOff = declined.some((person) => !isOneOf(students, person)) && (by === "title" || !people.some(isMentor));

  for (const student of students) {
    const theirs = people.filter((person) => person.isGuest && isOneOf([student], person));
    if (isOffForAll || (theirs.length > 0 && theirs.every(({ hasDeclined }) => hasDeclined))) {
      calledOff.push({ studentId: student.id, date });
      continue;
    }
    const minutes = Math.round(length / MINUTE);
    sessions.push({ studentId: student.id, start, date, time, ...(minutes > 0 && { minutes }), by });
    if (isZoneGuessed) doubts.push({ reason: "zone", studentIds: [student.id], date });
    if (mayBeOff) doubts.push({ reason: "declined", studentIds: [student.id], date });
  }
}

/** A booking tool's event often sits beside the mentor's own. The one with the student as a guest is kept. */
function withoutRepeats(sessions: CalendarContent["sessions"]): CalendarContent["sessions"] {
  const titlesFirst = sessions.toSorted((a, b) => a.start - b.start || b.by.localeCompare(a.by));
  return [...new Map(titlesFirst.map((each) => [`${each.studentId} ${each.date} ${each.time}`, each])).values()];
}

const tooSlow = (): AppError =>
  new AppError(
    "calendar_unreadable",
    `The calendar's repeating events took over ${MAX_READING_SECONDS} seconds to read. Give them end dates, or use a smaller calendar.`,
  );
