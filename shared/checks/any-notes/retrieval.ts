import type { Turn } from "../../transcript/types.ts";
import { type Fact, indexFacts } from "../language/facts.ts";
import { isNumberWord } from "../language/numbers.ts";
import { spokenWeekday } from "../language/spoken-weekdays.ts";
import { contentStems, countShared, runsOf, sentencesOf, type Word, wordsOf } from "../language/words.ts";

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
  /** How telling a stem is: the rarer the higher, and 0 if nobody said it. */
  weightOf(stem: string): number;
  /** The few passages that together hold the most of `stems`, best first. */
  best(stems: ReadonlySet<string>, among?: (passage: Passage) => boolean): Passage[];
  /** A passage that states the fact while the talk is of `topic`. */
  witnessOf(fact: Fact, topic: ReadonlySet<string>): Passage | undefined;
};

const PASSAGE_LENGTH = 300;
const MOST_PASSAGES = 4;
/** A word in more passages than this singles none out, and following it would make the search quadratic. */
const MOST_CANDIDATES = 200;

/** What a text is about, in order. Numbers and days are left out, or a wrong one would go and find itself a witness. */
export function topicOf(text: string, ignored: ReadonlySet<string> = new Set()): Set<string> {
  const isTopic = ({ key, raw }: Word): boolean =>
    !ignored.has(key) && !isNumberWord(key) && spokenWeekday(raw) === undefined;
  return new Set(contentStems(wordsOf(text).filter(isTopic)));
}

/** The ends of sentences, and spaces in speech that goes on without one. */
function breaksIn(text: string): number[] {
  return sentencesOf(text).flatMap(({ from, to }) => {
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
        pairs: new Set(runsOf(stems, 2)),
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
  const holders = groupBy(passages, ({ stems }) => stems);

  function weightOf(stem: string): number {
    const count = holders.get(stem)?.length;
    return count ? Math.log(1 + passages.length / count) : 0;
  }

  function best(stems: ReadonlySet<string>, among: (passage: Passage) => boolean = () => true): Passage[] {
    const chosen: Passage[] = [];
    let wanted = [...stems];
    const pairs = runsOf(wanted, 2);
    while (chosen.length < MOST_PASSAGES) {
      const candidates = new Set(wanted.flatMap((stem) => holders.get(stem)?.slice(0, MOST_CANDIDATES) ?? []));
      let [winner, top]: [Passage | undefined, number] = [undefined, 0];
      for (const passage of candidates) {
        if (!among(passage)) continue;
        const held = wanted.filter((stem) => passage.stems.has(stem));
        // A statement is usually drawn from one stretch of talk. A lone word far from it is chance.
        const isClose = chosen.some(({ index }) => Math.abs(index - passage.index) <= 3);
        if (chosen.length > 0 && countShared(stems, passage.stems) < 2 && !isClose) continue;
        const boost = (isClose ? 1.5 : 1) * (1 + countShared(pairs, passage.pairs) / 2);
        const score = held.reduce((sum, stem) => sum + weightOf(stem), 0) * boost;
        if (score > top) [winner, top] = [passage, score];
      }
      if (!winner) break;
      const { stems: covered } = winner;
      chosen.push(winner);
      wanted = wanted.filter((stem) => !covered.has(stem));
    }
    return chosen;
  }

  let stating: Map<string, Passage[]> | undefined;

  function witnessOf(fact: Fact, topic: ReadonlySet<string>): Passage | undefined {
    stating ??= groupBy(passages, ({ text }) => indexFacts([text]).subjects.keys());
    // Small numbers and weekdays are said all the time, so they need more in common with the statement.
    const isRare = fact.kind === "date" || (fact.kind === "number" && !/^number (?:\d|1[0-2])$/.test(fact.key));
    return [fact.key, ...fact.same]
      .flatMap((key) => stating?.get(key)?.slice(0, MOST_CANDIDATES) ?? [])
      .find(({ index, stems }) =>
        isRare
          ? passages.slice(Math.max(0, index - 1), index + 2).some((each) => countShared(topic, each.stems) > 0)
          : countShared(topic, stems) >= Math.max(2, topic.size / 2),
      );
  }

  return { passages, weightOf, best, witnessOf };
}
