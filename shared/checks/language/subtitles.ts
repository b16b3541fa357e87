import type { Turn } from "../../transcript/types.ts";

/** Subtitles cut one person's sentence into cues, so the next turn may be the same speech. */
export function runsOn(turns: readonly Turn[], turn: number): boolean {
  const [current, next] = [turns[turn - 1], turns[turn]];
  return !!current?.text && !!next?.text && current.speaker === next.speaker;
}

/** Whether the next turn is a subtitle cue of the same speech. Only timed turns can be cues. */
export const continuesInNextCue = (turns: readonly Turn[], turn: number): boolean =>
  runsOn(turns, turn) && turns[turn]?.start !== undefined;
