import type { Notice } from "../../base/errors.ts";
import { foldedWords } from "../../base/text.ts";
import { clausesOf } from "../language/clauses.ts";
import { countShared, isContentWord, quoted, splitSentences, stemOf, wordsOf } from "../language/words.ts";
import { type Passage, type Retriever, topicStems } from "./retrieval.ts";

/** One line of notes, with its topic stems and the passages that match them best. */
export type MatchedLine = { text: string; topic: Set<string>; closestPassages: Passage[] };

/**
 * Paraphrase is normal, so a line is flagged only if several of its words were never said, or none were said together.
 */
export function checkSaid({ topic, closestPassages }: MatchedLine, { weightOf }: Retriever): Notice | undefined {
  const missing = [...topic].filter((stem) => weightOf(stem) === 0).length;
  const isMostlyMissing = missing >= Math.max(1, Math.min(3, topic.size)) && missing >= topic.size / 2;
  const isScattered = topic.size >= 5 && closestPassages.every(({ stems }) => countShared(topic, stems) < 2);
  if (!isMostlyMissing && !isScattered) return undefined;
  return { code: "not_said", message: "Little or none of this wording is in the transcript." };
}

const SPEECH_VERB =
  /^(?:also |then )?(?:said|says|thought|thinks|believed|believes|felt|suggested|suggests|proposed|proposes|recommended|mentioned|explained|pointed|noted|stated|reported|announced|raised|argued|asked|wanted to know|wondered|admitted)\b/;

/** The speaker whose name starts the line, if exactly one fits, and the rest of the line. */
function leadingSpeaker(text: string, speakers: readonly string[]): { speaker: string; rest: string } | undefined {
  const words = wordsOf(text);
  const start = words.slice(0, 4).findIndex(({ key }) => isContentWord(key));
  const lengths = speakers.map((speaker) => {
    const label = foldedWords(speaker);
    const differs = label.findIndex((word, at) => word !== foldedWords(words[start + at]?.raw ?? "")[0]);
    return differs < 0 ? label.length : differs;
  });
  const longest = Math.max(0, ...lengths);
  const [speaker, namesake] = speakers.filter((_, index) => lengths[index] === longest);
  if (start < 0 || longest === 0 || !speaker || namesake) return undefined;
  return { speaker, rest: text.slice(words[start + longest - 1]?.to).trim() };
}

/** Flags "Dana said…" when the words match another speaker much better. */
export function checkSpeaker(
  { text, topic, closestPassages }: MatchedLine,
  retriever: Retriever,
  speakers: readonly string[],
): Notice | undefined {
  const subject = leadingSpeaker(text, speakers);
  const [closest] = closestPassages;
  if (!subject || !closest?.speaker || closest.speaker === subject.speaker || !SPEECH_VERB.test(subject.rest))
    return undefined;
  const weightIn = (passages: Passage[]): number =>
    [...topic]
      .filter((stem) => passages.some(({ stems }) => stems.has(stem)))
      .reduce((sum, stem) => sum + retriever.weightOf(stem), 0);
  // Counts only one stretch of conversation, because over an hour every speaker uses most of the words.
  const weightSaidBy = (speaker: string | null): number => {
    const [first, ...others] = retriever.best(topic, (passage) => passage.speaker === speaker);
    return first ? weightIn([first, ...others.filter(({ index }) => Math.abs(index - first.index) <= 10)]) : 0;
  };
  const isFarAhead = weightSaidBy(subject.speaker) < weightSaidBy(closest.speaker) * 0.75;
  if (countShared(topic, closest.stems) < 2 || !isFarAhead) return undefined;
  const message = `The closest words, in turn ${closest.turn}, are ${closest.speaker}'s, not ${subject.speaker}'s.`;
  return { code: "wrong_speaker", message };
}

/** Flags "Dana will rebuild the pipeline" when Dana asked for it, or the other person promised it. */
export function checkLineOwner(
  { text, topic, closestPassages }: MatchedLine,
  speakers: readonly string[],
): Notice | undefined {
  const subject = leadingSpeaker(text, speakers);
  if (!subject || !/^(?::|(?:to|will|agreed to|is going to|promised to)\b)/.test(subject.rest)) return undefined;
  const readings = closestPassages.flatMap(({ text: said, speaker, turn }) =>
    clausesOf(said)
      .filter(({ doer }) => speaker !== null && (doer === "speaker" || doer === "listener"))
      .map(({ doer, body }) => ({
        turn,
        fit: countShared(topicStems(body), topic),
        agrees: (doer === "speaker") === (speaker === subject.speaker),
      })),
  );
  const bestFit = Math.max(2, topic.size / 2, ...readings.map(({ fit }) => fit));
  const closest = readings.filter(({ fit }) => fit === bestFit);
  if (!closest[0] || closest.some(({ agrees }) => agrees)) return undefined;
  return {
    code: "owner_mismatch",
    message: `Turn ${closest[0].turn} makes this someone else's task, not ${subject.speaker}'s.`,
  };
}

const NEGATION =
  /^(?:not|no|never|cannot|cant|wont|(?:do|does|did|is|was|are|were|has|have|had|could|would|should)nt)$/;
const ANY_DENIAL =
  /(?:n['’]t|['’]ll)\b|\b(?:not|no|never|cannot|nothing|nobody|none|neither|without|yet|still|unable|fail\w*|stuck|instead|rather|declin\w+|un\w+ed|to|will|should)\b/i;

/** The first few content words after each "not" or "never". */
function negatedStems(text: string): string[][] {
  return text.split(/[,;:.?!]|\b(?:but|because|so|and)\b/).flatMap((clause) => {
    const words = wordsOf(clause);
    const at = words.findIndex(({ key }) => NEGATION.test(key));
    const scope = words.slice(at + 1, at + 7).filter(({ key }) => isContentWord(key));
    return at < 0 || scope.length === 0 ? [] : [scope.map(({ key }) => stemOf(key))];
  });
}

type Sentence = { sentence: string; turn: number; stems: Set<string> };

const sentencesIn = (passages: Passage[]): Sentence[] =>
  passages.flatMap(({ text, turn }) =>
    splitSentences(text).map((sentence) => ({ sentence, turn, stems: topicStems(sentence) })),
  );

const contradiction = ({ turn, sentence }: Sentence): Notice => ({
  code: "reversed",
  message: `Turn ${turn} seems to say the opposite: ${quoted(sentence.replace(/\.$/, ""))}.`,
});

/** Flags a line that denies what its closest sentence affirms, or the other way round. */
export function checkNegation({ text, topic, closestPassages }: MatchedLine): Notice | undefined {
  const [closest] = sentencesIn(closestPassages).toSorted(
    (a, b) => countShared(topic, b.stems) - countShared(topic, a.stems),
  );
  if (!closest || closest.sentence.trim().endsWith("?")) return undefined;
  const mostlyIn = (scope: string[], stems: Set<string>): boolean =>
    countShared(scope, stems) >= Math.max(2, scope.length * 0.6);
  const addsDenial =
    !ANY_DENIAL.test(closest.sentence) &&
    !closestPassages.some((each) => negatedStems(each.text).some((scope) => countShared(scope, topic) > 0)) &&
    negatedStems(text).some((scope) => mostlyIn(scope, closest.stems) && closest.stems.has(scope[0] ?? ""));
  const dropsDenial =
    !ANY_DENIAL.test(text) &&
    /\b(?:\w+ed|has|have|is|was|did|done)\b/.test(text) &&
    negatedStems(closest.sentence).some((scope) => mostlyIn(scope, topic) && scope.length >= topic.size / 2);
  return addsDenial || dropsDenial ? contradiction(closest) : undefined;
}

const FINISHED = /\b(?:finished|completed|done)\b/i;
const UNFINISHED = /(?:n['’]t|\bnot|\bnever) (?:\w+ )?(?:start|finish|complet|done|g[eo]t(?:ten)? (?:a?round )?to)/i;

/** Flags "Finished the data dictionary" when the transcript has "I haven't started the data dictionary". */
export function checkFinished({ text, topic }: MatchedLine, retriever: Retriever): Notice | undefined {
  if (!FINISHED.test(text) || ANY_DENIAL.test(text)) return undefined;
  const work = new Set([...topic].filter((stem) => !/^(?:finish|complet)$/.test(stem)));
  const closestThat = (test: (sentence: string) => boolean) =>
    sentencesIn(retriever.best(work, (passage) => sentencesIn([passage]).some(({ sentence }) => test(sentence)))).find(
      ({ sentence, stems }) => test(sentence) && countShared(work, stems) >= Math.max(1, work.size * 0.6),
    );
  const denial = closestThat((sentence) => UNFINISHED.test(sentence));
  if (!denial || closestThat((sentence) => FINISHED.test(sentence) && !UNFINISHED.test(sentence))) return undefined;
  return contradiction(denial);
}

const CONCLUSION = /\b(?:therefore|thus|hence|consequently|as a result)\b/i;
const REASONING = /\b(?:therefore|thus|hence|consequently|result|because|cause|since|why|means)\b|,\s?so\b/i;

/** Flags a line that links two things as cause and effect when the speakers gave no reason. */
export function checkReasoning({ text, closestPassages }: MatchedLine): Notice | undefined {
  const link = CONCLUSION.exec(text)?.[0];
  if (!link || closestPassages.some((passage) => REASONING.test(passage.text))) return undefined;
  return { code: "reasoning_added", message: `${quoted(link)} draws a conclusion that the closest turns do not draw.` };
}
