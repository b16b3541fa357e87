import { addDays, whenAt } from "../../../shared/base/dates.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { plural } from "../../../shared/base/text.ts";
import { readFreshCalendar } from "../../../shared/runs/bookings/calendar.ts";
import type { Services } from "../../../shared/runs/services.ts";
import { calendarWarnings } from "../../../shared/students/calendar/warnings.ts";
import { isActive } from "../../../shared/students/facts.ts";
import { type Check, failed, ok, warning } from "./check.ts";

const DAYS_CHECKED = 28;

/** Nothing if no calendar is set. */
export async function checkCalendar(services: Services, signal: AbortSignal): Promise<Check[]> {
  if (!services.calendar) return [];
  const store = await services.openStore({ signal });
  const calendar = await readFreshCalendar(services, store, signal);
  if (!calendar) return [];
  if (calendar.failure)
    return [failed("calendar", new AppError(calendar.failure.code, calendar.failure.warning.message))];

  const roster = await store.roster();
  const active = roster.filter(({ facts }) => isActive(facts));
  const today = whenAt(services.clock.now(), services.timeZone).date;
  const last = addDays(today, DAYS_CHECKED - 1);
  const coming = calendar.sessions.filter(
    ({ date, studentId }) => date >= today && date <= last && active.some(({ id }) => id === studentId),
  );
  const absent = active.filter(({ id }) => !coming.some(({ studentId }) => studentId === id)).map(({ name }) => name);
  const others = absent.length > 0 ? ` None for ${absent.join(", ")}.` : "";
  return [
    ok("calendar", `${plural(coming.length, "session")} in the next ${DAYS_CHECKED} days.${others}`),
    ...calendarWarnings(calendar, roster, [today, last]).map(({ code, message }) => warning("calendar", code, message)),
  ];
}
