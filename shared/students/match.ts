import { AppError, type Candidate } from "../base/errors.ts";
import { fold, foldedWords } from "../base/text.ts";

const MAX_SUGGESTIONS = 12;

type Findable = { id: string; name: string; facts?: { aliases?: readonly string[] } };

export const toCandidate = ({ id, name }: Findable): Candidate => ({ id, name });

export const namesakes = <Student extends { name: string }>(roster: readonly Student[], name: string): Student[] =>
  roster.filter((student) => nameKey(student.name) === nameKey(name));

/** The one student that an ID, a name, the first words of a name or, failing those, a whole alias fits. It never guesses. */
export function findStudent<Student extends Findable>(roster: readonly Student[], sought: string): Student {
  const fitting = studentsFitting(roster, sought);
  if (fitting.length === 1 && fitting[0]) return fitting[0];
  if (fitting.length > 1) {
    throw new AppError(
      "student_ambiguous",
      `"${sought}" fits ${fitting.length} students. Give the full name or the student ID.`,
      {
        candidates: fitting.map(toCandidate),
      },
    );
  }
  throw new AppError(
    "student_not_found",
    `No student matches "${sought}". Check the spelling, or add them with \`mentor students add\` or new-student.`,
    {
      candidates: closest(roster, sought).map(toCandidate),
    },
  );
}

function studentsFitting<Student extends Findable>(roster: readonly Student[], sought: string): Student[] {
  const byId = roster.filter((student) => student.id === sought.trim().toLowerCase());
  if (byId.length > 0) return byId;
  const words = foldedWords(sought);
  if (words.length === 0) return [];
  const whole = namesakes(roster, sought);
  // "Ana Silva" picks Ana Silva even if there is also an Ana Silva Costa. A lone "Ana" is ambiguous beside either.
  if (whole.length > 0 && words.length > 1) return whole;
  const start = `${words.join(" ")} `;
  const byName = roster.filter((student) => whole.includes(student) || `${fold(student.name)} `.startsWith(start));
  if (byName.length > 0) return byName;
  return roster.filter(({ facts }) => facts?.aliases?.some((alias) => nameKey(alias) === nameKey(sought)));
}

/** The same for two spellings of one name. */
export const nameKey = (name: string): string => foldedWords(name).join("");

/** Suggestions, ranked by the pairs of letters that they share with `sought`. If none is close, any students. */
function closest<Student extends Findable>(roster: readonly Student[], sought: string): Student[] {
  const pairsOf = (name: string): string[] => [...fold(name).matchAll(/(?=(..))/gu)].map((match) => match[1] ?? "");
  const wanted = new Set(pairsOf(sought));
  const ranked = roster
    .map((student) => ({ student, shared: pairsOf(student.name).filter((pair) => wanted.has(pair)).length }))
    .sort((a, b) => b.shared - a.shared);
  const likely = ranked.filter(({ shared }) => shared > 0 && shared >= wanted.size / 2);
  return (likely.length > 0 ? likely : ranked).slice(0, MAX_SUGGESTIONS).map(({ student }) => student);
}
