import { type Now, whenAt } from "../base/dates.ts";
import { type CalendarRequest, readCalendar } from "../runs/bookings/calendar.ts";
import { keepingBookings } from "../runs/bookings/history.ts";
import type { Deadline } from "../runs/deadline.ts";
import { LEASE_MARGIN_MS } from "../runs/deadline.ts";
import type { Services } from "../runs/services.ts";
import type { Calendar } from "../students/calendar/sessions.ts";
import { findOnRoster } from "../students/find-on-roster.ts";
import { refOf, type StudentRef, type StudentStore } from "../students/store.ts";

/** What one command or request needs to read and change the mentor's students. */
export type Practice = {
  services: Services;
  store: StudentStore;
  at: Now;
  today: string;
  /** Read once, unless a request is given. Later calls then get that answer. */
  calendar(request?: CalendarRequest): Promise<Calendar | undefined>;
};

export async function openPractice(services: Services, { signal, leaseUntil }: Deadline): Promise<Practice> {
  const at = { now: services.clock.now(), timeZone: services.timeZone };
  const store = await services.openStore({ signal, writeUntil: leaseUntil - LEASE_MARGIN_MS });
  let calendar: Promise<Calendar | undefined> | undefined;
  return {
    services,
    store: keepingBookings(services, store),
    at,
    today: whenAt(at.now, at.timeZone).date,
    calendar(request) {
      if (request || !calendar) calendar = readCalendar(services, store, request);
      return calendar;
    },
  };
}

/** `sought` is a student ID, a name, the first words of a name, or an alias. */
export const studentNamed = async ({ store }: Practice, sought: string): Promise<StudentRef> =>
  refOf(await findOnRoster(store, sought));

/** For work on every student, which on Notion can take minutes the first time. */
export type LongRead = {
  /** After this time, answer with what has been read. What was read is kept, so the next call gets further. */
  until?: number;
  onProgress?(done: number, total: number): void;
};
