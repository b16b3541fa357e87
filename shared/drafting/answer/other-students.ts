import { fold, foldedWords } from "../../base/text.ts";
import type { Problem } from "../../checks/levels.ts";
import type { CheckInput } from "../workflow.ts";
import { type CheckedAnswer, type CheckedLine, withCheck } from "./checked-answer.ts";

/** Capitalised, these are more often words than somebody's first name. */
const EVERYDAY_WORDS = new Set(
  "april august bill grace hope june mark max may page pat ray ruby rust sky will".split(" "),
);

/**
 * Flags each line of the notes and the report that names another student, or rests on words that one spoke.
 * The roster is for this check alone: no model sees it.
 */
export function flagOtherStudents(checked: CheckedAnswer, { job, record }: CheckInput): CheckedAnswer {
  const { student, otherStudents = [], transcript, mentorNames = [] } = job;
  const others = otherStudents.map(({ name }) => foldedWords(name)).filter((words) => words.length > 0);
  const fullNames = others.filter((words) => words.length > 1).map((words) => ` ${words.join(" ")} `);
  const namedInFull = (text: string): boolean => {
    const padded = ` ${fold(text.replace(/['’]s\b/g, ""))} `;
    return fullNames.some((name) => padded.includes(name));
  };
  const labels = [...new Set(transcript?.turns.flatMap(({ speaker }) => speaker ?? []))];
  const otherSpeakers = new Set(labels.filter(namedInFull));
  // A first name that this student or the mentor also has is not taken for another student.
  const present = new Set(
    [
      student.name,
      ...(record.facts.aliases ?? []),
      ...mentorNames,
      ...labels.filter((label) => !otherSpeakers.has(label)),
    ].flatMap(foldedWords),
  );
  const firstNames = new Set(
    others.map(([first = ""]) => first).filter((name) => !present.has(name) && !EVERYDAY_WORDS.has(name)),
  );

  function check({ text, evidence }: CheckedLine): Problem[] {
    const code = "other_student";
    const byOther = evidence.find(({ speaker }) => speaker !== null && otherSpeakers.has(speaker));
    if (byOther)
      return [{ code, message: `Turn ${byOther.turn} was spoken by another student, so it is not about this one.` }];
    const capitalised = text.match(/\p{Lu}[\p{L}\p{M}]+/gu) ?? [];
    const named = namedInFull(text) || capitalised.some((word) => firstNames.has(fold(word)));
    return named
      ? [{ code, message: "This names another student, who does not belong in this one's notes or report." }]
      : [];
  }

  return { ...checked, notes: withCheck(checked.notes, check), report: withCheck(checked.report, check) };
}
