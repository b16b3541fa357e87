import { formatWhen, type Now } from "../base/dates.ts";
import { AppError } from "../base/errors.ts";
import { collapseSpace, withoutControls } from "../base/text.ts";
import { readWhen } from "../base/typed-date.ts";
import { FACT_NAMES, type FactChanges, type FactName, toFacts, type WrittenFacts } from "./facts.ts";
import { readRate } from "./rate.ts";
import { readMeets, SLOT_EXAMPLES } from "./slots.ts";

// Facts that are given to mentor-desk to keep. Unlike those found in Notion, one that cannot be read is refused.

const MAX_LENGTH = 300;

/** An empty value clears its fact. Throws `invalid_request`, or a date's own error, for the first that is unreadable. */
export function readFactChanges(written: WrittenFacts, at: Now): FactChanges {
  const changes: FactChanges = {};
  for (const name of FACT_NAMES) {
    if (written[name] === undefined) continue;
    const value = collapseSpace(withoutControls(written[name]));
    Object.assign(changes, { [name]: value ? readValue(name, value, at) : null });
  }
  return changes;
}

function readValue(name: FactName, value: string, at: Now): FactChanges[FactName] {
  if (value.length > MAX_LENGTH) {
    throw new AppError("invalid_request", `"${name}" is too long. Keep it to ${MAX_LENGTH} characters.`);
  }
  const refuse = (what: string, examples: string): never => {
    throw new AppError("invalid_request", `"${value.slice(0, 60)}" is not ${what}. Write it like ${examples}.`);
  };
  const read = toFacts({ [name]: value })[name];
  switch (name) {
    case "status":
      return read ?? refuse("a status", "active, paused or finished");
    case "sessionMinutes":
      return read ?? refuse("a session length", "45, 45 min or 1 hour");
    case "rate":
      return readRate(value) ? value : refuse("a rate", "35, £35 or 40 EUR/hour");
    case "meets":
      return readMeets(value).length > 0 ? value : refuse("a slot", SLOT_EXAMPLES);
    case "email":
      return /^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(value) ? value : refuse("an email address", "name@example.com");
    case "deadline":
      return readWhen(value, at).date;
    case "nextSession": {
      const when = readWhen(value, at);
      return value === `${when.date}T${when.time}` ? value : formatWhen(when);
    }
    default:
      return read;
  }
}
