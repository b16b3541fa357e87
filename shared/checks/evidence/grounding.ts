import { lazy } from "../../base/lazy.ts";
import type { Roles, Turn } from "../../transcript/types.ts";
import { type Clause, clausesIn } from "../language/clauses.ts";
import { type Facts, indexFacts } from "../language/facts.ts";
import { createQuoteIndex, type QuoteIndex } from "./quotes.ts";
import type { Tally } from "./tallies.ts";

type GroundingInput = {
  /** None for a brief. A turn that was cut for privacy has empty text. */
  turns: readonly Turn[];
  roles: Roles;
  /** What the tools retrieved, as plain text: the student's record, the last notes, the guide. */
  context: string[];
  sessionDate: string;
  /** The student's name, by which rough notes can name an owner. */
  student?: string;
  /** The action items as code has counted them, once it has. */
  tallies?: readonly Tally[];
};

/** All that a draft may rest on. Nothing is indexed until a check asks for it, and nothing twice. */
export type Grounding = Readonly<GroundingInput> & {
  quotes: QuoteIndex;
  clausesIn(turn: number): Clause[];
  factsIn(turn: number): Facts;
  /** The facts of the context, with the names of the student and the speakers. */
  background(): Facts;
};

function remembered<Value>(make: (turn: number) => Value): (turn: number) => Value {
  const known = new Map<number, Value>();
  return (turn) => {
    const value = known.get(turn) ?? make(turn);
    known.set(turn, value);
    return value;
  };
}

export function createGrounding(input: GroundingInput): Grounding {
  const { turns, context, student = "" } = input;
  return {
    ...input,
    quotes: createQuoteIndex(turns),
    clausesIn: remembered((turn) => clausesIn(turns, turn)),
    factsIn: remembered((turn) => indexFacts([turns[turn - 1]?.text ?? ""])),
    background: lazy(() => indexFacts([...context, student, ...new Set(turns.map(({ speaker }) => speaker ?? ""))])),
  };
}
