import { DAY, HOUR } from "../base/clock.ts";
import { instantOf, isCalendarDate } from "../base/dates.ts";
import { readWhen } from "../base/typed-date.ts";

const AGE = /^(\d{1,4}) ?(h|hours?|d|days?|w|weeks?)$/i;
const ISO_INSTANT = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;
const UNIT_MS: Record<string, number> = { h: HOUR, d: DAY, w: 7 * DAY };

/** Reads an age such as `7d`, an ISO time, or a typed date. A date starts at midnight in the mentor's time zone. */
export function readSince(text: string, at: { now: number; timeZone: string }): number {
  const typed = text.trim();
  const [, count, unit = ""] = AGE.exec(typed) ?? [];
  const unitMs = UNIT_MS[unit.charAt(0).toLowerCase()];
  if (unitMs) return at.now - Number(count) * unitMs;

  const instant = Date.parse(typed);
  if (isCalendarDate(ISO_INSTANT.exec(typed)?.[1] ?? "") && !Number.isNaN(instant)) return instant;

  const { date, time = "00:00" } = readWhen(typed, at);
  return instantOf({ date, time }, at.timeZone);
}
