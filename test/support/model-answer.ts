import { createQuoteIndex } from "../../shared/checks/evidence/quotes.ts";
import { numberSentences } from "../../shared/checks/evidence/sentences.ts";
import { readTranscript } from "../../shared/transcript/read.ts";
import type { Turn } from "../../shared/transcript/types.ts";

export const NO_SUCH_SENTENCE = 99_999;

const SECTIONS = {
  background: "background",
  goals: "goal",
  preferences: "preference",
  topics: "topic",
  progress: "progress",
  blockers: "blocker",
  privateObservations: "private",
  questionsToAsk: "question",
};

/** The sentences that hold a quote. A quote that is not in its turn cites a sentence that does not exist. */
function sentenceFinder(turns: readonly Turn[]) {
  const { sentences } = numberSentences(turns);
  const quotes = createQuoteIndex(turns);
  const spans = sentences.flatMap(({ sentence, fragments }) =>
    fragments.map((fragment) => ({ sentence, ...fragment })),
  );
  return (evidence) =>
    evidence.sentence ??
    quotes.locate(evidence)?.flatMap(({ turn, from, to }) => {
      let end = 0;
      return spans
        .filter((span) => span.turn === turn)
        .flatMap(({ sentence, text }) => {
          const start = turns[turn - 1].text.indexOf(text, end);
          end = start + text.length;
          return start < to && from < end ? sentence : [];
        });
    }) ??
    NO_SUCH_SENTENCE;
}

/**
 * Tests are easier to read with quotes than with sentence numbers, and with a list for each section. This gives such an
 * answer as the JSON that a model would send.
 */
export function modelAnswer(written, transcript: string | Uint8Array | readonly Turn[]): string {
  const find = sentenceFinder(Array.isArray(transcript) ? transcript : readTranscript(transcript).turns);
  const rest = Object.entries(written).filter(([key]) => !(key in SECTIONS));
  const lines = Object.entries(SECTIONS).flatMap(([key, section]) =>
    (written[key] ?? []).map((line) => ({ section, ...line })),
  );
  return JSON.stringify({ lines, ...Object.fromEntries(rest) }, (_, value) => {
    if (!value?.evidence) return value;
    const { evidence, ...fields } = value;
    return {
      ...fields,
      ...("owner" in fields && { doneWhen: fields.doneWhen ?? null }),
      cites: evidence.flatMap(find),
    };
  });
}
