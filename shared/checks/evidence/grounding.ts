import { lazy } from "../../base/lazy.ts";
import type { Role, Roles, Turn } from "../../transcript/types.ts";
import { type Clause, clausesIn } from "../language/clauses.ts";
import { duePhrasesIn } from "../language/due-phrases.ts";
import { type FactIndex, indexFacts } from "../language/facts.ts";
import { createQuoteIndex, type QuoteIndex } from "./quotes.ts";
import type { Tally } from "./tallies.ts";
import { impliedKeys } from "./unsupported-facts.ts";

type GroundingInput = {
  /** Empty for a brief. A turn that was cut for privacy has empty text. */
  turns: readonly Turn[];
  roles: Roles;
  /** What the tools retrieved, as plain text: the student's record, the last notes, the guide. */
  context: string[];
  /** What the mentor asked for in this draft. It is a source, like the transcript. */
  instructions?: string;
  sessionDate: string;
  /** Lets rough notes name an owner: "Maya to rebuild the pipeline". */
  student?: string;
  /** The student's aliases and the mentor's names, which no speaker's label may show. */
  otherNames?: readonly [string, Role][];
  /** Counts of the action items, once they are known. */
  tallies?: readonly Tally[];
};

/** `keys` are those of facts that were said in another language, or that follow from a day that was named. */
export type SpeechIndex = { facts: FactIndex; keys: ReadonlySet<string>; duePhrases: string[] };

/** The sources that a draft is checked against. Each index is built on first use and then cached. */
export type Grounding = Readonly<GroundingInput> & {
  quotes: QuoteIndex;
  clausesIn(turn: number): Clause[];
  factsIn(turn: number): FactIndex;
  /** The facts of the context, with the names of the student and the speakers. */
  background(): FactIndex;
  /** Everything that was said, in any turn. */
  allSpeech(): SpeechIndex;
};

export const namesByRole = (aliases: readonly string[] = [], mentorNames: readonly string[] = []): [string, Role][] => [
  ...aliases.map((name): [string, Role] => [name, "student"]),
  ...mentorNames.map((name): [string, Role] => [name, "mentor"]),
];

function cachedByTurn<Value>(make: (turn: number) => Value): (turn: number) => Value {
  const cache = new Map<number, Value>();
  return (turn) => {
    const value = cache.get(turn) ?? make(turn);
    cache.set(turn, value);
    return value;
  };
}

export function createGrounding(input: GroundingInput): Grounding {
  const { turns, context, student = "", otherNames = [] } = input;
  return {
    ...input,
    quotes: createQuoteIndex(turns),
    clausesIn: cachedByTurn((turn) => clausesIn(turns, turn)),
    factsIn: cachedByTurn((turn) => indexFacts([turns[turn - 1]?.text ?? ""])),
    allSpeech: lazy(() => {
      const texts = [turns.map(({ text }) => text).join(" "), input.instructions ?? ""];
      const duePhrases = [...new Set(texts.flatMap(duePhrasesIn).map(([words]) => words))];
      return { facts: indexFacts(texts), keys: impliedKeys(texts, input.sessionDate), duePhrases };
    }),
    background: lazy(() =>
      indexFacts([
        ...context,
        student,
        ...otherNames.map(([name]) => name),
        ...new Set(turns.map(({ speaker }) => speaker ?? "")),
      ]),
    ),
  };
}
