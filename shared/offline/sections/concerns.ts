import type { Claim } from "../../checks/evidence/types.ts";
import { isEverydayStem } from "../../checks/language/everyday-words.ts";
import { stemsIn } from "../../checks/language/words.ts";
import { BACK_TO_WORK } from "../../drafting/concerns/follow-up.ts";
import { type Session, soundOnly } from "../input.ts";
import { showsCare, subjectDisclosed } from "../text/disclosures.ts";
import { cite, type Sentence, withEnoughWords } from "../text/sentences.ts";

/** In turns: how long the talk is followed after the last plain word about a disclosure. */
const FOLLOWED = 4;
/** Each quote is searched for in the whole transcript. Any beyond these are met again in the redraft. */
const MOST_QUOTES = 40;

function byTurn(sentences: readonly Sentence[]): Sentence[][] {
  const turns: Sentence[][] = [];
  for (const sentence of sentences) {
    if (turns.at(-1)?.[0]?.turn === sentence.turn) turns.at(-1)?.push(sentence);
    else turns.push([sentence]);
  }
  return turns;
}

/** Each disclosure with the talk that it led to, until that returns to the work. It names a subject and diagnoses nothing. */
export function findConcerns(session: Session): Claim[] {
  const { allSentences, context, student } = session;
  const work = stemsIn([context.path.project?.text, ...context.notes.openItems.map(({ text }) => text)].join(" "));
  const isAboutWork = ({ quote, stems }: Sentence): boolean =>
    BACK_TO_WORK.test(quote) || [...stems].some((stem) => work.has(stem) && !isEverydayStem(stem));
  const bySubject = new Map<string, Sentence[]>();
  let open: { cited: Sentence[]; teller: string | null; turnsLeft: number; isAnswered: boolean } | undefined;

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
      open = { cited, teller: speaker, turnsLeft: speaker === null ? 0 : FOLLOWED, isAnswered: false };
    }
    if (disclosures.length > 0) continue;
    if (!open) {
      for (const { stems } of turn) for (const stem of stems) work.add(stem);
      continue;
    }

    const caring = turn.find(({ quote }) => showsCare(quote));
    const isFirstReply = !open.isAnswered && speaker !== open.teller;
    const goesOn = open.turnsLeft > 0 && (isFirstReply || !turn.some(isAboutWork));
    // "Oh no." is no evidence, and every other turn that says it would be cut too.
    if (caring || goesOn)
      open.cited.push(...[caring, ...turn].flatMap((each) => (each && isQuotable(each) ? each : [])).slice(0, 1));
    open.isAnswered ||= isFirstReply;
    open.turnsLeft =
      goesOn && !turn.some(({ quote }) => BACK_TO_WORK.test(quote)) ? (caring ? FOLLOWED : open.turnsLeft - 1) : 0;
  }

  return [...bySubject].map(([subject, cited]) => {
    const text = `Something personal came up, about ${subject}.`;
    const evidence = cited.slice(0, MOST_QUOTES).map((sentence) => cite(withEnoughWords(sentence, allSentences)));
    const sound = soundOnly(evidence, session);
    return { text, evidence: sound.length > 0 ? sound : evidence };
  });
}

const isQuotable = ({ words, stems }: Sentence): boolean => words.length >= 3 && stems.size > 0;
