import { addDays, isCalendarDate, weekdayOf } from "../../base/dates.ts";
import type { Notice } from "../../base/errors.ts";
import { type Fact, type Facts, indexFacts } from "../language/facts.ts";
import { hasName, namesIn } from "../language/names.ts";
import { translatedKeys } from "../language/other-languages.ts";
import { dayMeantBy, dayPhrasesIn } from "../language/spoken-dates.ts";
import { countShared, quoted } from "../language/words.ts";

export type Sources = {
  /** The words that the claim itself points at, if any. */
  quotes: string[];
  /** The speech around the quotes. It vouches for whatever it holds. */
  near: string[];
  /** Long texts hold every small number and weekday somewhere, so they vouch only for one about the same thing. */
  far(): Facts[];
  sessionDate?: string;
  /** Ends the message: "… is not in the transcript." */
  where: string;
};

const LABELS = { number: "number", date: "date", month: "month", weekday: "day", day: "day" } as const;

/** What the calendar adds: "tomorrow" bears out its date and its weekday. */
function derivedKeys(near: string[], sessionDate: string | undefined): Set<string> {
  if (!sessionDate || !isCalendarDate(sessionDate)) return new Set();
  const dateKey = (date: string): string => `date ${Number(date.slice(5, 7))}-${Number(date.slice(8))}`;
  const dates = near.flatMap(dayPhrasesIn).flatMap((phrase) => dayMeantBy(phrase, sessionDate).date ?? []);
  if (near.some((text) => /\b(?:yesterday|last night)\b/i.test(text))) dates.push(addDays(sessionDate, -1));
  const keys = dates.flatMap((date) => [dateKey(date), `weekday ${weekdayOf(date)}`]);
  if (dates.includes(addDays(sessionDate, 1))) keys.push("day tomorrow");
  if (dates.includes(addDays(sessionDate, -1))) keys.push("day yesterday");
  return new Set([dateKey(sessionDate), ...keys]);
}

function hasLikelyYear({ year, key }: Fact, sources: Facts[], sessionDate: string | undefined): boolean {
  if (!year || sources.some(({ list }) => list.some((fact) => fact.key === key && fact.year === year))) return true;
  if (!sessionDate) return true;
  const month = Number(/\d+/.exec(key)?.[0]);
  const monthsAhead = (year - Number(sessionDate.slice(0, 4))) * 12 + month - Number(sessionDate.slice(5, 7));
  return monthsAhead > -6 && monthsAhead < 10;
}

/** The numbers, dates, days and names in `text` that its sources do not hold. */
export function unsupportedIn(text: string, sources: Sources): Notice[] {
  const claimed = indexFacts([text]);
  const names = namesIn(text);
  if (claimed.list.length + names.length === 0) return [];
  const near = indexFacts(sources.near);
  const inQuotes = indexFacts(sources.quotes).list;
  const isClaimed = (fact: Fact): boolean => [fact.key, ...fact.same].some((key) => claimed.subjects.has(key));
  let implied: Set<string> | undefined;

  function isImplied({ kind, key, implies: [month = "", day = ""] }: Fact): boolean {
    implied ??= new Set([...derivedKeys(sources.near, sources.sessionDate), ...sources.near.flatMap(translatedKeys)]);
    return implied.has(key) || (kind === "date" && implied.has(month) && (implied.has(day) || near.subjects.has(day)));
  }

  /** Values that the speech gives the same thing, and that the claim leaves out. */
  const rivalsOf = (fact: Fact): Fact[] =>
    near.list.filter(
      (other) =>
        other.kind === fact.kind &&
        !other.loose &&
        !isClaimed(other) &&
        countShared(other.about, new Set(fact.about)) > 0,
    );

  /** When the cited speech has a value of its own, last week's notes and the guide cannot overrule it. */
  function isContradicted(fact: Fact): boolean {
    const quotedAlike = inQuotes.filter(({ kind, loose }) => kind === fact.kind && !loose);
    return (
      (quotedAlike.length > 0 && !quotedAlike.some(isClaimed)) ||
      (sources.quotes.length > 0 && rivalsOf(fact).length > 0)
    );
  }

  function isSupported(fact: Fact): boolean {
    const keys = [fact.key, ...fact.same];
    if (fact.year && !hasLikelyYear(fact, [near, ...sources.far()], sources.sessionDate)) return false;
    if (keys.some((key) => near.subjects.has(key)) || isImplied(fact)) return true;
    if (fact.loose) return !fact.unit || !rivalsOf(fact).some(({ unit }) => unit === fact.unit);
    if (isContradicted(fact)) return false;
    const subjects = sources.far().flatMap((far) => keys.flatMap((key) => far.subjects.get(key) ?? []));
    // With no speech to go by, a percentage or a weekday can only have come from the context, in whatever words.
    // It must be a percentage there too: the 18 of a date does not bear out 18%.
    const isHeldAsSuch =
      fact.kind !== "number" || sources.far().some((far) => fact.same.some((key) => far.subjects.has(key)));
    const isEnough = fact.distinctive || (sources.near.length === 0 && isHeldAsSuch);
    return subjects.some((subject) => isEnough || countShared(fact.about, subject) > 0);
  }

  const problem = (code: string, label: string, said: string): Notice => ({
    code,
    message: `The ${label} ${quoted(said)} is not in ${sources.where}.`,
  });
  const problems = [
    ...[...new Map(claimed.list.map((fact) => [[fact.said, ...fact.about].join(" "), fact])).values()]
      .filter((fact) => !isSupported(fact))
      .map(({ kind, said }) =>
        problem(kind === "number" ? "number_unsupported" : "date_unsupported", LABELS[kind], said),
      ),
    ...names
      .filter((name) => !hasName(near, name) && !sources.far().some((far) => hasName(far, name, { acronyms: false })))
      .map(({ said }) => problem("name_unsupported", "name", said)),
  ];
  return [...new Map(problems.map((each) => [each.message, each])).values()];
}
