import ical, { type VEvent } from "node-ical";
import { DAY } from "../../../base/clock.ts";
import { isTimeZone } from "../../../base/dates.ts";

// Every call to node-ical. It is given nothing that it would warn about, since it warns on the console.

/** A time on the wall clock, in milliseconds as if it were UTC. Rules repeat in it, so the host's zone plays no part. */
export type WallTime = number;

export class UnreadableEvent extends Error {
  constructor(readonly reason: "unreadable" | "endless" = "unreadable") {
    super(reason);
  }
}

const PART_VALUES: Record<string, RegExp> = {
  FREQ: /^(SECONDLY|MINUTELY|HOURLY|DAILY|WEEKLY|MONTHLY|YEARLY)$/,
  INTERVAL: /^[1-9]\d{0,3}$/,
  COUNT: /^[1-9]\d*$/,
  UNTIL: /^\d{8}(T\d{6}Z?)?$/,
  WKST: /^[A-Z]{2}$/,
};
const BY_PART = /^BY(SECOND|MINUTE|HOUR|DAY|MONTHDAY|YEARDAY|WEEKNO|MONTH|SETPOS)$/;
const MAX_TIMES_A_DAY = 4;
/** A counted rule is followed from its first day, a step at a time, so that one that never occurs ends quickly. */
const COUNTING_STEP = 183 * DAY;
const MAX_COUNTING_STEPS = 60;
const MAX_COUNTED = 2000;

export type Rule = { parts: Map<string, string>; count?: number; until?: string };

export function readRule(text: string): Rule {
  const parts = new Map<string, string>();
  for (const part of text.toUpperCase().replace(/\s/g, "").split(";")) {
    const [name = "", value = ""] = part.split("=");
    if (!name || name.startsWith("X-")) continue;
    if (!(BY_PART.test(name) ? /^[\w,+-]+$/ : PART_VALUES[name])?.test(value)) throw new UnreadableEvent();
    parts.set(name, value);
  }
  if (!parts.has("FREQ")) throw new UnreadableEvent();
  const rule = { parts, count: Number(parts.get("COUNT")) || undefined, until: parts.get("UNTIL") };
  parts.delete("COUNT");
  parts.delete("UNTIL");
  return rule;
}

/** The rule's starts from `from` to `to`. The caller applies `until`, which is an instant. */
export function expandRule({ parts, count }: Rule, start: WallTime, from: WallTime, to: WallTime): WallTime[] {
  const listed = (name: string): number => parts.get(name)?.split(",").length ?? 1;
  const timesADay = listed("BYHOUR") * listed("BYMINUTE") * listed("BYSECOND");
  if (/SECOND|MINUTE|HOUR/.test(parts.get("FREQ") ?? "") || timesADay > MAX_TIMES_A_DAY)
    throw new UnreadableEvent("endless");
  if (namesNoRealDay(parts)) throw new UnreadableEvent();

  const stamp = new Date(start).toISOString().replace(/[-:]|\.\d+/g, "");
  const rule = [...withDayOfMonth(parts, start)].map((part) => part.join("=")).join(";");
  const event = parseEvent(`DTSTART:${stamp}`, `RRULE:${rule}`);
  const between = (first: WallTime, last: WallTime): WallTime[] =>
    first > last
      ? []
      : guarded(() => ical.expandRecurringEvent(event, { from: new Date(first), to: new Date(last) })).map((each) =>
          each.start.getTime(),
        );
  if (!count) return between(Math.max(from, start), to);

  const found: WallTime[] = [];
  for (let step = 0; found.length < count && start + step * COUNTING_STEP <= to; step++) {
    if (step >= MAX_COUNTING_STEPS || found.length > MAX_COUNTED) throw new UnreadableEvent("endless");
    const first = start + step * COUNTING_STEP;
    found.push(...between(first, Math.min(first + COUNTING_STEP - 1, to)));
  }
  return found.slice(0, count).filter((each) => each >= from);
}

/** Such as 30 February, which the library would look for through ten thousand years. */
function namesNoRealDay(parts: Rule["parts"]): boolean {
  const [months, days] = ["BYMONTH", "BYMONTHDAY"].map((name) => parts.get(name)?.split(",").map(Number));
  const lengthInLeapYear = (month: number): number => new Date(Date.UTC(2028, month, 0)).getUTCDate();
  return months?.every((month) => days?.every((day) => Math.abs(day) > lengthInLeapYear(month))) ?? false;
}

/** Left to itself, the library moves a monthly event on the 31st to the 30th for good. A short month should have none. */
function withDayOfMonth(parts: Rule["parts"], start: WallTime): Rule["parts"] {
  const frequency = parts.get("FREQ") ?? "";
  const namesDays = ["BYDAY", "BYMONTHDAY", "BYYEARDAY", "BYWEEKNO"].some((name) => parts.has(name));
  if (namesDays || !/MONTHLY|YEARLY/.test(frequency)) return parts;
  const date = new Date(start);
  const pinned = new Map(parts).set("BYMONTHDAY", String(date.getUTCDate()));
  return frequency === "YEARLY" && !parts.has("BYMONTH")
    ? pinned.set("BYMONTH", String(date.getUTCMonth() + 1))
    : pinned;
}

/** The IANA zone that a Windows name stands for. For a name of Outlook's own making the library gives the host's zone. */
export function zoneOfWindowsName(name: string): string | undefined {
  if (!name.includes(" ") || /^(tzone:|Customized Time Zone|\(no TZ)/.test(name) || name.includes(";"))
    return undefined;
  const zone = parseEvent(`DTSTART;TZID="${name}":20260101T120000`).start?.tz;
  return zone && isTimeZone(zone) ? zone : undefined;
}

const parseEvent = (...lines: string[]): VEvent =>
  guarded(
    () =>
      ical.sync.parseICS(["BEGIN:VEVENT", "UID:event", "DTEND:19700101T000000Z", ...lines, "END:VEVENT"].join("\n"))
        .event as VEvent,
  );

/** The library's errors quote their input. */
function guarded<Result>(call: () => Result): Result {
  try {
    return call();
  } catch {
    throw new UnreadableEvent();
  }
}
