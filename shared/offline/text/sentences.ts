import type { Speech } from "../../checks/evidence/sentences.ts";
import type { Evidence } from "../../checks/evidence/types.ts";
import { contentStems, type Word, wordsOf } from "../../checks/language/words.ts";
import type { Role, Roles } from "../../transcript/types.ts";

/** `quote` is verbatim and starts in `turn`. `at` is its index among the session's sentences. */
export type Sentence = Evidence & {
  at: number;
  speaker: string | null;
  /** `other` is a third person, in a call whose student is known. */
  role: Role | "other" | "unknown";
  words: Word[];
  stems: Set<string>;
};

export const cite = ({ turn, sentence, quote }: Evidence): Evidence => ({ turn, sentence, quote });
export const isQuestion = ({ quote }: Evidence): boolean => /[?？]["”']?$/.test(quote);
export const mayBeByStudent = ({ role }: Sentence): boolean => role === "student" || role === "unknown";

export function sentencesIn({ turns, sentences }: Speech, roles: Roles): Sentence[] {
  const defaultRole = [...roles.values()].includes("student") ? "other" : "unknown";
  return sentences
    .map((sentence) => ({ ...cite(sentence), words: wordsOf(sentence.quote) }))
    .filter(({ words }) => words.length > 0)
    .map((sentence, at) => {
      const speaker = turns[sentence.turn - 1]?.speaker ?? null;
      const role = speaker === null ? "unknown" : (roles.get(speaker) ?? defaultRole);
      return { ...sentence, at, speaker, role, stems: new Set(contentStems(sentence.words)) };
    });
}

const CLAUSE_BREAK = /;\s|,? (?:but|though|although|whereas) |,? (?:and|so) (?=(?:then |now )?i\b)|\s[–—-]\s/i;

/** Splits into clauses, so that "I drew it, but I haven't tested it" is one thing done and one not. */
export const partsOf = ({ quote }: Sentence): string[] => quote.split(CLAUSE_BREAK);
