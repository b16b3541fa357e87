import type { Grounding, SpeechIndex } from "../evidence/grounding.ts";
import { hasLikelyYear, type Unsupported } from "../evidence/unsupported-facts.ts";
import { type Fact, type FactIndex, isSpeltOut } from "../language/facts.ts";
import { countShared } from "../language/words.ts";
import type { Problem } from "../levels.ts";

/**
 * A record's dates and a guide's milestones hold many numbers by chance. The 90 of "90%" is no source for "90 minutes",
 * nor for a recall of 90%.
 */
function isOnRecord(fact: Fact, { list, subjects }: FactIndex): boolean {
  if (fact.kind !== "number") return subjects.has(fact.key);
  return list.some(
    (other) =>
      (other.key === fact.key &&
        (other.isPercent ? countShared(other.about, new Set(fact.about)) > 0 : !fact.isPercent)) ||
      other.equivalents.includes(fact.key) ||
      fact.equivalents.includes(other.key),
  );
}

function wasSaid(fact: Fact, { facts, keys }: SpeechIndex): boolean {
  // "The sixteenth" gives a date without its month.
  const isDayOfMonth =
    fact.kind === "date" && facts.list.some(({ key, isOrdinal }) => isOrdinal && fact.implies.includes(key));
  return (
    [fact.key, ...fact.equivalents].some((key) => keys.has(key) || facts.subjects.has(key)) ||
    isSpeltOut(fact, facts) ||
    isDayOfMonth
  );
}

function isAnywhere(fact: Fact, { allSpeech, background, sessionDate }: Grounding): boolean {
  if (!hasLikelyYear(fact, [allSpeech().facts, background()], sessionDate)) return false;
  return wasSaid(fact, allSpeech()) || isOnRecord(fact, background());
}

/** Flags a number or a date that nobody said and no record holds. Names are too often misheard to be sure of. */
export function flagUnsaid({ kind, label, fact }: Unsupported, grounding: Grounding): Problem | undefined {
  if (!fact || isAnywhere(fact, grounding)) return undefined;
  const where = grounding.turns.length > 0 ? "the transcript or the student's records" : "the student's records";
  return {
    code: kind === "number" ? "number_unsupported" : "date_unsupported",
    message: `The ${label} is not in ${where}.`,
  };
}
