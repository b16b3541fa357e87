import type { Turn } from "../../transcript/types.ts";

/** Whether the same speaker goes on in the next turn, as happens when subtitles split a sentence into cues. */
export function continuesInNextTurn(turns: readonly Turn[], turn: number): boolean {
  const [current, next] = [turns[turn - 1], turns[turn]];
  return !!current?.text && !!next?.text && current.speaker === next.speaker;
}

/** Whether the next turn is a subtitle cue of the same speech. Only timed turns can be cues. */
export const continuesInNextCue = (turns: readonly Turn[], turn: number): boolean =>
  continuesInNextTurn(turns, turn) && turns[turn]?.start !== undefined;
