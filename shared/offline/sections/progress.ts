import type { Claim } from "../../checks/evidence/types.ts";
import { countShared, stemsIn } from "../../checks/language/words.ts";
import type { OfflineInput } from "../input.ts";
import { pickClaims } from "../select.ts";
import { type DoneWork, doneWorkIn } from "../text/done-work.ts";
import { asNoteOrQuote } from "../text/rewording.ts";
import { cite, mayBeByStudent, type Sentence } from "../text/sentences.ts";

const MAX_PROGRESS = 4;

/** "I fixed that" tells a reader of the notes nothing. */
const VAGUE_OBJECT =
  /^I(?:['’]ve| have)? (?:\w+ ){1,2}(?:it|that|this|them|those)\b(?! (?!in|to|on|up|and|with|for|like|as|by)\w)/i;

export function findProgress(input: OfflineInput, { isIntake = false } = {}): Claim[] {
  const { sentences, context } = input;
  const planned = stemsIn([...context.notes.openItems.map(({ text }) => text), context.path.project?.text].join(" "));
  // Progress is reported early. Later in a long call, "I fixed the import" is usually about the call itself.
  const isEarly = ({ at }: Sentence): boolean => at < Math.max(60, sentences.length / 5);
  const weightOf = ({ finished, stems, sentence }: DoneWork): number =>
    (finished ? 1 : 0) + Math.min(2, countShared(stems, planned)) + (isEarly(sentence) ? 2 : 0);
  const candidates = sentences
    .filter(mayBeByStudent)
    .flatMap(doneWorkIn)
    .filter((done) => (done.stems.size >= 2 || countShared(done.stems, planned) > 0) && !VAGUE_OBJECT.test(done.said))
    // At an intake, earlier work is mostly background, so it takes more to count as progress.
    .filter((done) => weightOf(done) >= (isIntake ? 4 : isEarly(done.sentence) ? 2 : 3))
    .map((done) => ({
      text: asNoteOrQuote(done.said, done.sentence),
      evidence: [cite(done.sentence)],
      weight: weightOf(done),
    }));
  const best = pickClaims(
    candidates.toSorted((a, b) => b.weight - a.weight),
    MAX_PROGRESS,
    input,
  );
  return candidates.filter((each) => best.includes(each)).map(({ text, evidence }) => ({ text, evidence }));
}
