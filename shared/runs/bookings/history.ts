import { DAY } from "../../base/clock.ts";
import { addDays, type When, whenAt } from "../../base/dates.ts";
import { AppError } from "../../base/errors.ts";
import { skipUnreadable } from "../../storage/unreadable.ts";
import { type Booking, bookedBetween, hasPassed, needsSessions } from "../../students/booked.ts";
import { type FactChanges, isActive, type StudentFacts, withChanges } from "../../students/facts.ts";
import type { StudentRef, StudentStore } from "../../students/store.ts";
import type { Services } from "../services.ts";
import { type Bookings, bookingFacts, changeBookings, contactFacts, NO_BOOKINGS } from "./record.ts";

// A student's facts say what is booked from now on. When they change, what the old ones had booked is kept, so that a
// new slot or a pause neither invents past sessions nor forgets one that was never written up.

/** How long a session that was not written up stays owed. */
export const OWED_FOR_DAYS = 90;

const BOOKING_FACTS = bookingFacts.keyof().options;
const NOTED_FACTS = [...BOOKING_FACTS, ...contactFacts.keyof().options];

/** The sessions from `first` to `last` that were booked while mentor-desk knew of the student, skipped ones included. */
export function knownBookings(
  { current, earlier }: Bookings,
  sessions: Booking["sessions"],
  [first, last]: [string, string],
  timeZone: string,
): When[] {
  const kept = earlier.filter(({ date }) => date >= first && date <= last);
  if (!current) return kept;
  const since = whenAt(current.since, timeZone);
  const booked = bookedBetween({ facts: current.facts, sessions }, first, last, { now: current.since, timeZone });
  return [...kept, ...[...booked].filter((when) => !hasPassed(when, since))];
}

/** When the student was paused or finished. A pause that is still on ends at `now`. */
export const pausesUntil = ({ current, pauses = [] }: Bookings, now: number): NonNullable<Bookings["pauses"]> =>
  current && !isActive(current.facts) ? [...pauses, { from: current.since, to: now }] : pauses;

/**
 * Brings the history up to date with the student's facts, or with changes to those last seen, and returns it.
 * A failure to write is ignored: the next look at the student makes up for it.
 */
export async function noteFacts(
  services: Services,
  store: StudentStore,
  student: StudentRef,
  seen: { facts: StudentFacts; restore?: boolean } | { changes: FactChanges },
): Promise<Bookings> {
  const { clock, timeZone } = services;
  let latest: Bookings | undefined;

  async function withFacts(before: Bookings): Promise<Bookings | undefined> {
    const old = before.current?.facts;
    const all = "facts" in seen ? seen.facts : withChanges(old ?? (await store.student(student)).facts, seen.changes);
    const facts = bookingFacts.parse(all);
    const contact = await contactOf(before, all);
    if (old && BOOKING_FACTS.every((name) => old[name] === facts[name])) {
      return JSON.stringify(contact) === JSON.stringify(before.contact) ? undefined : { ...before, contact };
    }
    const list = old && needsSessions(old) ? await store.sessions(student, { reread: "overview" }) : undefined;
    const since = clock.now();
    const now = whenAt(since, timeZone);
    const first = addDays(now.date, -OWED_FOR_DAYS);
    return {
      ...before,
      contact,
      firstSeen: before.firstSeen ?? before.current?.since ?? since,
      pauses: pausesUntil(before, since).filter(({ to }) => to > since - OWED_FOR_DAYS * DAY),
      current: { facts, since },
      earlier: knownBookings(before, list?.sessions, [first, now.date], timeZone).filter((when) =>
        hasPassed(when, now),
      ),
      skipped: before.skipped.filter(({ date }) => date >= first),
    };
  }

  async function contactOf({ contact }: Bookings, all: StudentFacts): Promise<Bookings["contact"]> {
    if (services.profile !== "notion") return undefined;
    if (!(await services.calendar?.().catch(() => true))) return contact;
    return contactFacts.parse("facts" in seen ? all : withChanges({ ...contact, ...all }, seen.changes));
  }

  async function change(before: Bookings): Promise<Bookings | undefined> {
    const after = await withFacts(before);
    latest = after ?? before;
    return after;
  }

  await changeBookings(services, student.id, change, { restore: "facts" in seen && seen.restore }).catch((error) => {
    if (!latest || !(error instanceof AppError)) skipUnreadable(error);
  });
  return latest ?? (await withFacts(NO_BOOKINGS)) ?? NO_BOOKINGS;
}

/** The same store, which also keeps the history. An edit by hand in Notion is noted at the next look. */
export function keepingBookings(services: Services, store: StudentStore): StudentStore {
  // The student is saved by now, so this must not turn the request into a failure.
  const note = (student: StudentRef, seen: Parameters<typeof noteFacts>[3]): Promise<unknown> =>
    noteFacts(services, store, student, seen).catch((error: unknown) => {
      if (!(error instanceof AppError)) throw error;
    });
  return {
    ...store,
    async addStudent(toAdd) {
      const student = await store.addStudent(toAdd);
      await note(student, { facts: toAdd.facts, restore: toAdd.id !== undefined });
      return student;
    },
    async changeStudent(student, changes, revision) {
      await store.changeStudent(student, changes, revision);
      const { facts = {} } = changes;
      if (NOTED_FACTS.some((name) => facts[name] !== undefined)) await note(student, { changes: facts });
    },
  };
}
