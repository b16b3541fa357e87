import type { Grounding } from "../evidence/grounding.ts";
import type { Unsupported } from "../evidence/unsupported-facts.ts";
import type { Name } from "../language/names.ts";
import type { Problem } from "../levels.ts";

const CODES = { number: "number_not_cited", date: "date_not_cited", name: "name_unsupported" } as const;

/** People say "he" or "it" of what they keep talking about, so the cited words need not name it again. */
function isSubjectOfSession({ said }: Name, { quotes }: Grounding): boolean {
  const [first, second] = quotes.everywhere(said);
  return first !== undefined && second !== undefined;
}

/** For a name, or a fact that came up somewhere, which the cited words do not give. */
export function hintUncited({ kind, label, name }: Unsupported, grounding: Grounding): Problem | undefined {
  if (name && isSubjectOfSession(name, grounding)) return undefined;
  const where = grounding.turns.length > 0 ? "the quoted words" : "what the records say of this";
  return { code: CODES[kind], message: `The ${label} is not in ${where}.` };
}
