import type { Grounding } from "../evidence/grounding.ts";
import type { Unsupported } from "../evidence/unsupported-facts.ts";
import type { Problem } from "../levels.ts";

const CODES = { number: "number_not_cited", date: "date_not_cited", name: "name_unsupported" } as const;

/** For a name, or a fact that came up somewhere, which the cited words do not give. */
export function hintUncited({ kind, label }: Unsupported, { turns }: Grounding): Problem {
  const where = turns.length > 0 ? "the quoted words" : "what the records say of this";
  return { code: CODES[kind], message: `The ${label} is not in ${where}.` };
}
