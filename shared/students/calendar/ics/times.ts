import { DAY, HOUR, MINUTE, SECOND } from "../../../base/clock.ts";
import { instantOf, isCalendarDate, isTimeZone, whenAt } from "../../../base/dates.ts";
import { all, type Component, first, type Property, textOf } from "./components.ts";
import { expandRule, readRule, UnreadableEvent, type WallTime, zoneOfWindowsName } from "./library.ts";

/** `isGuess` is for a zone that is neither known nor defined in the feed. The mentor's stands in for it. */
export type Zone = { instantAt(wall: WallTime): number; isGuess?: boolean };
export type Time = { wall: WallTime; zone: Zone; isDate: boolean };
export type ReadTime = (property: Property) => Time;

const UTC: Zone = { instantAt: (wall) => wall };

export const instantOfTime = ({ wall, zone }: Time): number => zone.instantAt(wall);

/** A time with no zone is in the mentor's. */
export function timeReader(calendar: Component, timeZone: string): ReadTime {
  const zones = new Map([["", ianaZone(timeZone)]]);
  const definitions = calendar.children.filter(({ type }) => type === "VTIMEZONE");

  function findZone(name: string): Zone {
    // `Intl` takes BST for Bangladesh, and EST for a zone without summer time.
    const isAbbreviation = /^[A-Z]{3}$/i.test(name) && !/^(UTC|GMT)$/i.test(name);
    const known = !isAbbreviation && isTimeZone(name) ? name : zoneOfWindowsName(name);
    const definition = definitions.find((each) => textOf(each, "TZID").replaceAll('"', "") === name);
    // Some programs call British time GMT, and define it with its summer time.
    if (definition && (!known || /^GMT$/i.test(name))) return definedZone(definition);
    return known ? ianaZone(known) : { ...ianaZone(timeZone), isGuess: true };
  }

  return ({ params: { TZID: name = "" }, value }) => {
    const { wall, isDate, isUtc } = readStamp(value);
    if (isUtc) return { wall, isDate, zone: UTC };
    const zone = zones.get(name) ?? findZone(name);
    zones.set(name, zone);
    return { wall, isDate, zone };
  };
}

export function readStamp(value: string): { wall: WallTime; isDate: boolean; isUtc: boolean } {
  const [, year, month, day, hour, minute = "00", second = "00", utc] =
    /^(\d{4})-?(\d\d)-?(\d\d)(?:T(\d\d):?(\d\d):?(\d\d)?(Z)?)?$/i.exec(value.trim()) ?? [];
  const date = `${year}-${month}-${day}`;
  const wall = Date.parse(`${date}T${hour ?? "00"}:${minute}:${second}Z`);
  if (!isCalendarDate(date) || Number.isNaN(wall)) throw new UnreadableEvent();
  return { wall, isDate: hour === undefined, isUtc: utc !== undefined };
}

export function readDuration(value: string): number {
  const found = /^\+?P(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?$/i.exec(value);
  if (!found) throw new UnreadableEvent();
  return [7 * DAY, DAY, HOUR, MINUTE, SECOND].reduce((sum, unit, at) => sum + unit * Number(found[at + 1] ?? 0), 0);
}

/** One property can list several times. */
export const listedIn = (component: Component, name: string): Property[] =>
  all(component, name).flatMap(({ params, value }) =>
    value
      .split(",")
      .filter(Boolean)
      .map((each) => ({ params, value: each })),
  );

function ianaZone(name: string): Zone {
  return {
    instantAt(wall) {
      return instantOf(whenAt(wall, "UTC"), name) + (wall % MINUTE);
    },
  };
}

/** A zone that only the feed defines. The library would guess at a known zone in its place. */
function definedZone({ children }: Component): Zone {
  const changesByYear = new Map<number, Change[]>();
  return {
    instantAt(wall) {
      const year = new Date(wall).getUTCFullYear();
      const changes =
        changesByYear.get(year) ?? children.flatMap((each) => changesUpTo(each, year)).sort((a, b) => a.at - b.at);
      changesByYear.set(year, changes);
      // A time that the clocks skip keeps the earlier offset, and so moves forward.
      const offset =
        changes.findLast(({ at, from, to }) => at + Math.max(0, to - from) <= wall)?.to ?? changes[0]?.from;
      if (offset === undefined) throw new UnreadableEvent();
      return wall - offset;
    },
  };
}

type Change = { at: WallTime; from: number; to: number };

/** When the clocks change to this standard or summer time: the first time, and the last ones up to the end of `year`. */
function changesUpTo(observance: Component, year: number): Change[] {
  const [from, to] = [readOffset(textOf(observance, "TZOFFSETFROM")), readOffset(textOf(observance, "TZOFFSETTO"))];
  const start = readStamp(textOf(observance, "DTSTART")).wall;
  const times = [start, ...listedIn(observance, "RDATE").map(({ value }) => readStamp(value).wall)];
  const written = first(observance, "RRULE");
  if (written) {
    const rule = readRule(written.value);
    const last = Math.min(Date.UTC(year + 1, 0), rule.until ? readStamp(rule.until).wall + DAY : Infinity);
    times.push(...expandRule(rule, start, last - 2 * 366 * DAY, last));
  }
  return times.map((at) => ({ at, from, to }));
}

function readOffset(text: string): number {
  const [, sign, hours, minutes] = /^([+-])(\d\d)(\d\d)/.exec(text) ?? [];
  if (!sign) throw new UnreadableEvent();
  return Number(`${sign}1`) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}
