import type { Claim } from "../../checks/evidence/types.ts";
import { isEverydayStem } from "../../checks/language/everyday-words.ts";
import { stemsIn } from "../../checks/language/words.ts";
import { BACK_TO_WORK } from "../../drafting/concerns/follow-up.ts";
import type { OfflineInput } from "../input.ts";
import { passingQuotes } from "../select.ts";
import { showsSympathy, subjectDisclosed } from "../text/disclosures.ts";
import { cite, type Sentence, withEnoughWords } from "../text/sentences.ts";

/** How many turns are still cited after the last explicit mention of a disclosure. */
const FOLLOW_UP_TURNS = 4;
/**
 * Each quote costs a search of the whole transcript. Any beyond this are found when the cut transcript is redrafted.
 */
const MAX_QUOTES = 40;

function byTurn(sentences: readonly Sentence[]): Sentence[][] {
  const turns: Sentence[][] = [];
  for (const sentence of sentences) {
    if (turns.at(-1)?.[0]?.turn === sentence.turn) turns.at(-1)?.push(sentence);
    else turns.push([sentence]);
  }
  return turns;
}

/**
 * Each disclosure, with the conversation that follows until it returns to work. Names the subject and never diagnoses.
 */
export function findConcerns(input: OfflineInput): Claim[] {
  const { allSentences, context, student } = input;
  const work = stemsIn([context.path.project?.text, ...context.notes.openItems.map(({ text }) => text)].join(" "));
  const isAboutWork = ({ quote, stems }: Sentence): boolean =>
    BACK_TO_WORK.test(quote) || [...stems].some((stem) => work.has(stem) && !isEverydayStem(stem));
  const bySubject = new Map<string, Sentence[]>();
  let current: { cited: Sentence[]; discloser: string | null; turnsLeft: number; isAnswered: boolean } | undefined;

  for (const turn of byTurn(allSentences)) {
    const speaker = turn[0]?.speaker ?? null;
    const disclosures = turn.flatMap((sentence) => {
      const subject = subjectDisclosed(sentence.quote, student);
      return subject ? { sentence, subject } : [];
    });
    for (const { sentence, subject } of disclosures) {
      const cited = bySubject.get(subject) ?? [];
      bySubject.set(subject, cited);
      cited.push(sentence);
      // Lines with no speaker are notes, in which the next line is about something else.
      current = { cited, discloser: speaker, turnsLeft: speaker === null ? 0 : FOLLOW_UP_TURNS, isAnswered: false };
    }
    if (disclosures.length > 0) continue;
    if (!current) {
      for (const { stems } of turn) for (const stem of stems) work.add(stem);
      continue;
    }

    const sympathetic = turn.find(({ quote }) => showsSympathy(quote));
    const isFirstReply = !current.isAnswered && speaker !== current.discloser;
    const continues = current.turnsLeft > 0 && (isFirstReply || !turn.some(isAboutWork));
    // A short reply such as "Oh no." is not cited: every other turn that says it would be cut too.
    if (sympathetic || continues)
      current.cited.push(
        ...[sympathetic, ...turn].flatMap((each) => (each && isQuotable(each) ? each : [])).slice(0, 1),
      );
    current.isAnswered ||= isFirstReply;
    current.turnsLeft =
      continues && !turn.some(({ quote }) => BACK_TO_WORK.test(quote))
        ? sympathetic
          ? FOLLOW_UP_TURNS
          : current.turnsLeft - 1
        : 0;
  }

  return [...bySubject].map(([subject, cited]) => {
    const text = `Something personal came up, about ${subject}.`;
    const evidence = cited.slice(0, MAX_QUOTES).map((sentence) => cite(withEnoughWords(sentence, allSentences)));
    const passing = passingQuotes(evidence, input);
    return { text, evidence: passing.length > 0 ? passing : evidence };
  });
}

const isQuotable = ({ words, stems }: Sentence): boolean => words.length >= 3 && stems.size > 0;
