import type { Claim } from "../../checks/evidence/types.ts";
import { isEverydayStem } from "../../checks/language/everyday-words.ts";
import { stemsIn } from "../../checks/language/words.ts";
import type { OfflineInput } from "../input.ts";
import { showsSympathy, subjectDisclosed } from "../text/disclosures.ts";
import { cite, type Sentence } from "../text/sentences.ts";

/** How many turns are still cited after the last explicit mention of a disclosure. */
const FOLLOW_UP_TURNS = 4;
/** How many sentences of one turn are cited as its sequel. */
const FOLLOW_UP_SENTENCES = 6;
const BACK_TO_WORK =
  /\b(?:anyway|back to|move on|carry on|get (?:on|started)|let['’]s (?:look|see|start)|look at the|share (?:my|your) screen)\b/i;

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
  const untilWork = (sentences: Sentence[]): Sentence[] => {
    const end = sentences.findIndex(isAboutWork);
    return end < 0 ? sentences : sentences.slice(0, end);
  };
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
      cited.push(
        sentence,
        ...untilWork(turn.slice(turn.indexOf(sentence) + 1, turn.indexOf(sentence) + 1 + FOLLOW_UP_SENTENCES)),
      );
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
    if (sympathetic) current.cited.push(sympathetic);
    if (continues) current.cited.push(...untilWork(turn.slice(0, FOLLOW_UP_SENTENCES)));
    current.isAnswered ||= isFirstReply;
    current.turnsLeft =
      continues && !turn.some(({ quote }) => BACK_TO_WORK.test(quote))
        ? sympathetic
          ? FOLLOW_UP_TURNS
          : current.turnsLeft - 1
        : 0;
  }

  return [...bySubject].map(([subject, cited]) => ({
    text: `Something personal came up, about ${subject}.`,
    evidence: cited.map(cite),
  }));
}
