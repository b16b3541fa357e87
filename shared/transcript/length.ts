import type { Turn } from "./types.ts";

const WORDS_PER_MINUTE = 150;
/** Outside this range the file is an excerpt, or its times are not a recording's. */
const [SHORTEST, LONGEST] = [5, 480];

/** From the first words to the last, in whole minutes. A turn has no end time, so the last one's is estimated. */
export function transcriptMinutes(turns: readonly Turn[]): number | undefined {
  const timed = turns.flatMap(({ start, text }) => (start === undefined ? [] : { start, text }));
  const [first, last] = [timed[0], timed.at(-1)];
  if (!first || !last || first === last) return undefined;
  const minutes = Math.round((last.start - first.start) / 60 + last.text.split(/\s+/).length / WORDS_PER_MINUTE);
  return minutes >= SHORTEST && minutes <= LONGEST ? minutes : undefined;
}
