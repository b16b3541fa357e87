import { DAY } from "../../../base/clock.ts";
import { groupBy } from "../../../base/group-by.ts";
import { all, type Component, first, textOf } from "./components.ts";
import { expandRule, readRule, UnreadableEvent, type WallTime } from "./library.ts";
import { instantOfTime, listedIn, type ReadTime, readDuration, readStamp, type Time } from "./times.ts";

/** `isOff` marks a time that the series leaves out, or that an occurrence was moved away from. */
export type Occurrence = { event: Component; start: number; length: number; isZoneGuessed: boolean; isOff: boolean };

/** Instants: the first is included, and the second is not. */
export type Range = readonly [number, number];

/** An event with the changes to single occurrences of it. A guest may be invited to those alone, and have no `main`. */
export type Series = { main?: Component; changes: Component[] };

const INHERITED = ["SUMMARY", "ATTENDEE", "ORGANIZER"];

export function seriesIn(calendar: Component): Series[] {
  const events = calendar.children.filter(({ type }) => type === "VEVENT");
  return [...groupBy(events, (event) => textOf(event, "UID") || event).values()].map((alike) => {
    const versions = groupBy(alike, (event) => textOf(event, "RECURRENCE-ID"));
    const latest = [...versions.values()].flatMap((each) =>
      each.toSorted((a, b) => sequenceOf(a) - sequenceOf(b)).slice(-1),
    );
    const main = latest.find((event) => !textOf(event, "RECURRENCE-ID"));
    const inherited = [...(main?.properties ?? [])].filter(([name]) => INHERITED.includes(name));
    const changes = latest.filter((event) => event !== main);
    return {
      main,
      changes: changes.map((event) => ({ ...event, properties: new Map([...inherited, ...event.properties]) })),
    };
  });
}

/** Whether a change has a title of its own, but only the guests that it inherits. */
export const isRetitled = ({ main }: Series, event: Component): boolean =>
  main !== undefined &&
  first(event, "ATTENDEE") === first(main, "ATTENDEE") &&
  textOf(event, "SUMMARY") !== textOf(main, "SUMMARY");

const sequenceOf = (event: Component): number => Number(textOf(event, "SEQUENCE")) || 0;

/** The occurrences that start in `range`, without those that last all day. Throws `UnreadableEvent`. */
export function occurrencesOf({ main, changes }: Series, range: Range, readTime: ReadTime): Occurrence[] {
  const timeOf = (event: Component, name: string): Time | undefined => {
    const [property, second] = all(event, name);
    if (second) throw new UnreadableEvent();
    return property && readTime(property);
  };
  const startOf = (event: Component): Time =>
    timeOf(event, "DTSTART") ?? timeOf(event, "RECURRENCE-ID") ?? unreadable();

  function lengthOf(event: Component): number {
    const [end, duration] = [timeOf(event, "DTEND"), textOf(event, "DURATION")];
    if (end) return instantOfTime(end) - instantOfTime(startOf(event));
    if (duration) return readDuration(duration);
    return main && event !== main ? lengthOf(main) : 0;
  }

  function at(event: Component, time: Time, { isOff = false, length = lengthOf(event) } = {}): Occurrence[] {
    if (length < 0) throw new UnreadableEvent();
    if (time.isDate || length >= DAY || /true/i.test(textOf(event, "X-MICROSOFT-CDO-ALLDAYEVENT"))) return [];
    return [{ event, start: instantOfTime(time), length, isZoneGuessed: time.zone.isGuess ?? false, isOff }];
  }

  function ofMain(event: Component): Occurrence[] {
    const start = startOf(event);
    if (start.isDate) return [];
    // With no zone of its own, an exception is in that of its series.
    const readException = (property: Parameters<ReadTime>[0]): Time =>
      property.params.TZID || /z$/i.test(property.value)
        ? readTime(property)
        : { ...readTime(property), zone: start.zone };
    const changed = changes.flatMap((change) =>
      all(change, "RECURRENCE-ID").map((id) => ({
        change,
        was: readException(id),
        isOnward: /future/i.test(id.params.RANGE ?? ""),
      })),
    );
    const onward = changed
      .filter(({ isOnward }) => isOnward)
      .map(({ change, was }) => ({
        change,
        since: instantOfTime(was),
        shift: wallIn(start, startOf(change)) - wallIn(start, was),
      }))
      .sort((a, b) => a.since - b.since);
    const isLeftOut = oneOf([...listedIn(event, "EXDATE").map(readException), ...changed.map(({ was }) => was)]);

    const margin = 2 * DAY + Math.max(0, ...onward.map(({ shift }) => Math.abs(shift)));
    const usualLength = lengthOf(event);
    const starts = [
      ...ruleStarts(event, start, range[0] - margin, range[1] + margin).map((wall) => ({
        time: { ...start, wall },
        length: usualLength,
      })),
      ...listedIn(event, "RDATE").map(({ params, value }) => {
        const [from = "", until] = value.split("/");
        const read = readException({ params, value: from });
        const time = read.isDate ? { ...start, wall: read.wall + (start.wall % DAY) } : read;
        if (!until) return { time, length: usualLength };
        const isDuration = /p/i.test(until);
        return { time, length: isDuration ? readDuration(until) : readStamp(until).wall - time.wall };
      }),
    ];
    return starts.flatMap(({ time, length }) => {
      if (isLeftOut(time)) return at(event, time, { isOff: true, length });
      const later = onward.findLast(({ since }) => since <= instantOfTime(time));
      return later ? at(later.change, { ...time, wall: time.wall + later.shift }) : at(event, time, { length });
    });
  }

  return [...(main ? ofMain(main) : []), ...changes.flatMap((change) => at(change, startOf(change)))].filter(
    ({ start }) => start >= range[0] && start < range[1],
  );
}

/** The first start counts even if the rule would not give it. */
function ruleStarts(event: Component, start: Time, from: WallTime, to: WallTime): WallTime[] {
  const starts = all(event, "RRULE").flatMap(({ value }) => {
    const rule = readRule(value);
    const until = rule.until === undefined ? undefined : readStamp(rule.until);
    const last = until ? until.wall + (until.isDate ? DAY - 1 : 0) : Infinity;
    if (last + DAY < from) return [];
    if (first(event, "EXRULE")) throw new UnreadableEvent();
    const walls = expandRule(rule, start.wall, from, Math.min(to, last + DAY));
    return walls.filter((wall) => (until?.isUtc ? start.zone.instantAt(wall) : wall) <= last);
  });
  return [...new Set([start.wall, ...starts])];
}

/** A date with no time stands for every occurrence on that day. */
function oneOf(times: readonly Time[]): (time: Time) => boolean {
  const days = new Set(times.filter(({ isDate }) => isDate).map(({ wall }) => wall));
  const instants = new Set(times.filter(({ isDate }) => !isDate).map(instantOfTime));
  return (time) => days.has(time.wall - (time.wall % DAY)) || (instants.size > 0 && instants.has(instantOfTime(time)));
}

/** What the clocks of a series' zone show at `time`. */
function wallIn({ zone }: Time, time: Time): WallTime {
  if (time.zone === zone) return time.wall;
  const instant = instantOfTime(time);
  const near = 2 * instant - zone.instantAt(instant);
  return near + instant - zone.instantAt(near);
}

function unreadable(): never {
  throw new UnreadableEvent();
}
