// Finds the time of day in a typed date, and converts it to the mentor's time zone.

import { casual } from "chrono-node/en";
import { MINUTE } from "./clock.ts";
import { instantOf, type When, whenAt } from "./dates.ts";

/** `time` is undefined for an impossible time such as 25:00. `rest` is the text that follows. */
type TimeMatch = { time?: string; zone?: string; rest: string };

const CLOCK =
  /^(?:t|,? ?(?:at |@ ?|[-–] )?)(?:(?<noon>noon|midday)|(?<hour>\d\d?)(?:[:.h](?<minute>\d\d)(?<seconds>:\d\d(?:[.,]\d+)?)?)?(?: ?(?<meridiem>[ap])\.?m\b\.?)?)/i;
const ZONE =
  /^ ?(?:(?:GMT|UTC) ?)?[+-]\d\d?(?::?\d\d)?(?![\d:])|^ ?(?:Z|UTC|GMT|[A-Z]{1,3}T|(?:[A-Z][a-z-]+ ){1,4}Time)\b/;
/** Abbreviations that several zones use, with their offsets in minutes. The mentor's own zone is preferred. */
const SHARED_ZONES: Record<string, number[]> = { IST: [330, 60, 120], CST: [-360, 480] };

/** Reduces a range to its start: "4:30-5:30 pm" becomes "4:30 pm". "10:00-11:00" is kept, as it may hold a UTC offset. */
export const startOfRange = (text: string): string =>
  text
    .replace(
      /\b(\d\d?)(:\d\d)?( ?[ap]m)?(?: ?- ?| to )(\d\d?)(?::\d\d)? ?([ap])m\b/i,
      (_, hour, minute = "", own, end, meridiem) => {
        const crossesTwelve = Number(hour) % 12 > Number(end) % 12;
        return `${hour}${minute}${own ?? (/p/i.test(meridiem) === crossesTwelve ? " am" : " pm")}`;
      },
    )
    .replace(/(\d:\d\d)(?: - | to )\d\d?:[0-5]\d/, "$1");

/** Adds "pm" where the words imply it: "yesterday evening at 7:30" is 19:30. */
export function withImpliedPm(time: string, words: string): string {
  const hour = Number(/\b([1-9]\d?)[:.]\d\d$/.exec(time)?.[1]);
  const earliest = /afternoon|evening/i.test(words) ? 1 : /night/i.test(words) ? 6 : 12;
  return hour >= earliest && hour < 12 ? `${time} pm` : time;
}

/** The time, with its zone if it has one, at the start of the text. */
export function matchTime(text: string): TimeMatch | undefined {
  const found = CLOCK.exec(text);
  const { noon, hour = "12", minute, seconds, meridiem } = found?.groups ?? {};
  if (!found || !(noon || minute || meridiem)) return undefined;
  const after = text.slice(found[0].length);
  // "10:00-11:00" is a range. It is a UTC offset only in an ISO time ("T10:00"), after seconds, or as "-1100".
  const isRange = /^ ?-\d\d?(?::\d\d)?(?!\d)/.test(after) && !seconds && !/^t/i.test(text);
  const zone = isRange ? undefined : ZONE.exec(after.replace(/^z\b/, "Z"))?.[0];
  const hours = meridiem ? (Number(hour) % 12) + (meridiem.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  const isValid =
    hours < 24 &&
    Number(minute ?? 0) < 60 &&
    !/^:[6-9]/.test(seconds ?? "") &&
    !(meridiem && (Number(hour) > 12 || !Number(hour)));
  const time = isValid ? `${String(hours).padStart(2, "0")}:${minute ?? "00"}` : undefined;
  return { time, zone: zone?.trim(), rest: after.slice(zone?.length ?? 0) };
}

/** A time with a zone is an instant, which may fall on another day for the mentor. Undefined if the zone is unknown. */
export function inMentorsZone(date: string, clock: TimeMatch | undefined, timeZone: string): When | undefined {
  const { time, zone } = clock ?? {};
  if (!time) return { date };
  if (!zone) return { date, time };
  const asUtc = Date.parse(`${date}T${time}Z`);
  const ownOffset = (asUtc - instantOf({ date, time }, timeZone)) / MINUTE;
  if (SHARED_ZONES[zone]?.includes(ownOffset)) return { date, time };
  const offset = offsetMinutes(
    zone.endsWith(" Time") ? offsetOfZoneName(zone, asUtc - ownOffset * MINUTE, timeZone) : zone,
    date,
  );
  return offset === undefined ? undefined : whenAt(asUtc - offset * MINUTE, timeZone);
}

/** "Eastern Standard Time" becomes "GMT-05:00". Initials mislead: Central European Standard Time is not CEST. */
function offsetOfZoneName(name: string, instant: number, ownZone: string): string | undefined {
  const nameOf = (timeZone: string, timeZoneName: "long" | "longOffset"): string | undefined =>
    new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName }).formatToParts(instant).at(-1)?.value;
  const zone = [ownZone, "UTC", ...Intl.supportedValuesOf("timeZone")].find((each) => nameOf(each, "long") === name);
  return zone && nameOf(zone, "longOffset");
}

function offsetMinutes(zone: string | undefined, date: string): number | undefined {
  if (!zone) return undefined;
  if (["Z", "UTC", "GMT"].includes(zone)) return 0;
  const [, sign, hours, minutes = "0"] = /([+-])(\d\d?):?(\d\d)?$/.exec(zone) ?? [];
  if (!sign) return casual.parse(`${date} 12:00 ${zone}`)[0]?.start.get("timezoneOffset") ?? undefined;
  if (Number(hours) > 14 || Number(minutes) > 59) return undefined;
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}
