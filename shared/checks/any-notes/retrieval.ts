import type { Turn } from "../../transcript/types.ts";
import { type Fact, indexFacts } from "../language/facts.ts";
import { isNumberWord } from "../language/numbers.ts";
import { spokenWeekday } from "../language/spoken-weekdays.ts";
import { contentStems, countShared, ngrams, sentenceSpans, type Word, wordsOf } from "../language/words.ts";

/** A short turn, or a few sentences of a long one. */
export type Passage = {
  index: number;
  turn: number;
  speaker: string | null;
  text: string;
  stems: Set<string>;
  pairs: Set<string>;
};

export type Retriever = {
  passages: readonly Passage[];
  /** Inverse document frequency: higher for rarer stems, and 0 for one that nobody said. */
  weightOf(stem: string): number;
  /** The few passages that together hold the most of `stems`, best first. */
  best(stems: ReadonlySet<string>, among?: (passage: Passage) => boolean): Passage[];
  /** A passage that states the fact in a conversation about `topic`. */
  passageStating(fact: Fact, topic: ReadonlySet<string>): Passage | undefined;
};

const PASSAGE_LENGTH = 300;
const MAX_PASSAGES = 4;
/** A word in more passages than this does not help to choose one, and scoring them all would be quadratic. */
const MAX_CANDIDATES = 200;

/**
 * What a text is about, in order. Numbers and days are left out, or a wrong one would retrieve a passage that has it.
 */
export function topicStems(text: string, ignored: ReadonlySet<string> = new Set()): Set<string> {
  const isTopic = ({ key, raw }: Word): boolean =>
    !ignored.has(key) && !isNumberWord(key) && spokenWeekday(raw) === undefined;
  return new Set(contentStems(wordsOf(text).filter(isTopic)));
}

/** Where a passage may end: after a sentence, or at a space in long speech without punctuation. */
function breaksIn(text: string): number[] {
  return sentenceSpans(text).flatMap(({ from, to }) => {
    const stretches = [...text.slice(from, to).matchAll(/.{600}\S{0,30}/gsu)];
    return [...stretches.map(({ 0: stretch, index }) => from + index + stretch.length).filter((end) => end < to), to];
  });
}

function passagesOf(turns: readonly Turn[]): Passage[] {
  const passages: Passage[] = [];
  turns.forEach(({ speaker, text }, index) => {
    let from = 0;
    for (const to of breaksIn(text)) {
      if (to - from < PASSAGE_LENGTH && to < text.length) continue;
      const part = text.slice(from, to);
      const stems = contentStems(wordsOf(part));
      passages.push({
        index: passages.length,
        turn: index + 1,
        speaker,
        text: part,
        stems: new Set(stems),
        pairs: new Set(ngrams(stems, 2)),
      });
      from = to;
    }
  });
  return passages;
}

function groupBy(passages: readonly Passage[], keysOf: (passage: Passage) => Iterable<string>): Map<string, Passage[]> {
  const groups = new Map<string, Passage[]>();
  for (const passage of passages) {
    for (const key of keysOf(passage)) {
      const group = groups.get(key);
      if (group) group.push(passage);
      else groups.set(key, [passage]);
    }
  }
  return groups;
}

export function createRetriever(turns: readonly Turn[]): Retriever {
  const passages = passagesOf(turns);
  const byStem = groupBy(passages, ({ stems }) => stems);

  function weightOf(stem: string): number {
    const count = byStem.get(stem)?.length;
    return count ? Math.log(1 + passages.length / count) : 0;
  }

  function best(stems: ReadonlySet<string>, among: (passage: Passage) => boolean = () => true): Passage[] {
    const chosen: Passage[] = [];
    let wanted = [...stems];
    const pairs = ngrams(wanted, 2);
    while (chosen.length < MAX_PASSAGES) {
      const candidates = new Set(wanted.flatMap((stem) => byStem.get(stem)?.slice(0, MAX_CANDIDATES) ?? []));
      let [winner, top]: [Passage | undefined, number] = [undefined, 0];
      for (const passage of candidates) {
        if (!among(passage)) continue;
        const matched = wanted.filter((stem) => passage.stems.has(stem));
        // A line usually comes from one stretch of conversation. A single shared word far from it is a coincidence.
        const isClose = chosen.some(({ index }) => Math.abs(index - passage.index) <= 3);
        if (chosen.length > 0 && countShared(stems, passage.stems) < 2 && !isClose) continue;
        const boost = (isClose ? 1.5 : 1) * (1 + countShared(pairs, passage.pairs) / 2);
        const score = matched.reduce((sum, stem) => sum + weightOf(stem), 0) * boost;
        if (score > top) [winner, top] = [passage, score];
      }
      if (!winner) break;
      const { stems: covered } = winner;
      chosen.push(winner);
      wanted = wanted.filter((stem) => !covered.has(stem));
    }
    return chosen;
  }

  let byFact: Map<string, Passage[]> | undefined;

  function passageStating(fact: Fact, topic: ReadonlySet<string>): Passage | undefined {
    byFact ??= groupBy(passages, ({ text }) => indexFacts([text]).subjects.keys());
    // Small numbers and weekdays are said all the time, so they need more in common with the statement.
    const isRare = fact.kind === "date" || (fact.kind === "number" && !/^number (?:\d|1[0-2])$/.test(fact.key));
    return [fact.key, ...fact.equivalents]
      .flatMap((key) => byFact?.get(key)?.slice(0, MAX_CANDIDATES) ?? [])
      .find(({ index, stems }) =>
        isRare
          ? passages.slice(Math.max(0, index - 1), index + 2).some((each) => countShared(topic, each.stems) > 0)
          : countShared(topic, stems) >= Math.max(2, topic.size / 2),
      );
  }

  return { passages, weightOf, best, passageStating };
}
