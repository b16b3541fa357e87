import { addDays, isCalendarDate, weekdayOf } from "../../base/dates.ts";
import { type Fact, type FactIndex, indexFacts, isSpeltOut } from "../language/facts.ts";
import { hasName, type Name, namesIn } from "../language/names.ts";
import { translatedKeys } from "../language/other-languages.ts";
import { dayMeantBy, dayPhrasesIn } from "../language/spoken-dates.ts";
import { countShared, quoted } from "../language/words.ts";

export type FactSources = {
  /** The claim's own quotes, if it has any. */
  quotes: string[];
  /** The speech around the quotes. Any fact in it counts as supported. */
  near: string[];
  /** Longer sources. They contain most small numbers and weekdays somewhere, so the subject must match too. */
  far(): FactIndex[];
  /** True for a claim that rests on the context alone, as those of a brief do. */
  citesNothing: boolean;
  sessionDate?: string;
};

/** A number, date or name that a text states and its sources lack. */
export type Unsupported = { kind: "number" | "date" | "name"; label: string; fact?: Fact; name?: Name };

const LABELS = { number: "number", date: "date", month: "month", weekday: "day", day: "day" } as const;

/** Fact keys that follow from the session's date: "tomorrow" supports that date and its weekday. */
function calendarKeys(near: string[], sessionDate: string | undefined): Set<string> {
  if (!sessionDate || !isCalendarDate(sessionDate)) return new Set();
  const dateKey = (date: string): string => `date ${Number(date.slice(5, 7))}-${Number(date.slice(8))}`;
  const dates = near.flatMap(dayPhrasesIn).flatMap((phrase) => dayMeantBy(phrase, sessionDate).date ?? []);
  if (near.some((text) => /\b(?:yesterday|last night)\b/i.test(text))) dates.push(addDays(sessionDate, -1));
  const keys = dates.flatMap((date) => [dateKey(date), `weekday ${weekdayOf(date)}`]);
  if (dates.includes(addDays(sessionDate, 1))) keys.push("day tomorrow");
  if (dates.includes(addDays(sessionDate, -1))) keys.push("day yesterday");
  return new Set([dateKey(sessionDate), ...keys]);
}

/** The keys of facts that `texts` give in another language, or by naming a day. */
export const impliedKeys = (texts: string[], sessionDate: string | undefined): Set<string> =>
  new Set([...calendarKeys(texts, sessionDate), ...texts.flatMap(translatedKeys)]);

export function hasLikelyYear({ year, key }: Fact, sources: FactIndex[], sessionDate: string | undefined): boolean {
  if (!year || sources.some(({ list }) => list.some((fact) => fact.key === key && fact.year === year))) return true;
  if (!sessionDate) return true;
  const month = Number(/\d+/.exec(key)?.[0]);
  const monthsAhead = (year - Number(sessionDate.slice(0, 4))) * 12 + month - Number(sessionDate.slice(5, 7));
  return monthsAhead > -6 && monthsAhead < 10;
}

export function findUnsupported(text: string, sources: FactSources): Unsupported[] {
  const claimed = indexFacts([text]);
  const names = namesIn(text);
  if (claimed.list.length + names.length === 0) return [];
  const near = indexFacts(sources.near);
  const inQuotes = indexFacts(sources.quotes).list;
  const isClaimed = (fact: Fact): boolean => [fact.key, ...fact.equivalents].some((key) => claimed.subjects.has(key));
  let implied: Set<string> | undefined;

  function isImplied({ kind, key, implies: [month = "", day = ""] }: Fact): boolean {
    implied ??= impliedKeys(sources.near, sources.sessionDate);
    return implied.has(key) || (kind === "date" && implied.has(month) && (implied.has(day) || near.subjects.has(day)));
  }

  /** Other values that the speech gives for the same subject, and that the claim does not mention. */
  const competingValues = (fact: Fact): Fact[] =>
    near.list.filter(
      (other) =>
        other.kind === fact.kind &&
        !other.maybeNotACount &&
        !isClaimed(other) &&
        countShared(other.about, new Set(fact.about)) > 0,
    );

  /** If the cited speech gives a different value, the last notes or the guide cannot support this one. */
  function isContradicted(fact: Fact): boolean {
    const quotedOfSameKind = inQuotes.filter(({ kind, maybeNotACount }) => kind === fact.kind && !maybeNotACount);
    return (
      (quotedOfSameKind.length > 0 && !quotedOfSameKind.some(isClaimed)) ||
      (sources.quotes.length > 0 && competingValues(fact).length > 0)
    );
  }

  function isSupported(fact: Fact): boolean {
    const keys = [fact.key, ...fact.equivalents];
    if (fact.year && !hasLikelyYear(fact, [near, ...sources.far()], sources.sessionDate)) return false;
    if (keys.some((key) => near.subjects.has(key)) || isImplied(fact) || isSpeltOut(fact, near)) return true;
    if (fact.maybeNotACount) return !fact.unit || !competingValues(fact).some(({ unit }) => unit === fact.unit);
    if (isContradicted(fact)) return false;
    const subjects = sources.far().flatMap((far) => keys.flatMap((key) => far.subjects.get(key) ?? []));
    // A brief has no speech, so a percentage or weekday anywhere in the context counts, whatever its subject.
    // It must be a percentage there too: the 18 of a date does not support 18%.
    const isSameKindInContext =
      fact.kind !== "number" || sources.far().some((far) => fact.equivalents.some((key) => far.subjects.has(key)));
    const needsNoSubject = fact.distinctive || (sources.citesNothing && isSameKindInContext);
    return subjects.some((subject) => needsNoSubject || countShared(fact.about, subject) > 0);
  }

  const unsupported: Unsupported[] = [
    ...[...new Map(claimed.list.map((fact) => [[fact.said, ...fact.about].join(" "), fact])).values()]
      .filter((fact) => !isSupported(fact))
      .map(
        (fact): Unsupported => ({
          kind: fact.kind === "number" ? "number" : "date",
          label: `${LABELS[fact.kind]} ${quoted(fact.said)}`,
          fact,
        }),
      ),
    ...names
      .filter((name) => !hasName(near, name) && !sources.far().some((far) => hasName(far, name, { acronyms: false })))
      .map((name): Unsupported => ({ kind: "name", label: `name ${quoted(name.said)}`, name })),
  ];
  return [...new Map(unsupported.map((each) => [each.label, each])).values()];
}
