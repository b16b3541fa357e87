import { formatWhen, whenAt } from "../../base/dates.ts";
import type { StudentFacts } from "../../students/facts.ts";

const INSTANT = /^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)$/;

/** A Notion date property gives the next session back as an instant. This writes it as the mentor would have typed it. */
export function withLocalTime(facts: StudentFacts, timeZone: string): StudentFacts {
  const { nextSession = "" } = facts;
  const instant = INSTANT.test(nextSession) ? Date.parse(nextSession) : Number.NaN;
  return Number.isNaN(instant) ? facts : { ...facts, nextSession: formatWhen(whenAt(instant, timeZone)) };
}
