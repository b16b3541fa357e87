import { cleanText } from "./clean-text.ts";
import type { Turn } from "./types.ts";

/** Cleans each piece, drops the empty ones, and merges consecutive pieces of one speaker. */
export function toTurns(pieces: readonly Turn[]): Turn[] {
  const turns: Turn[] = [];
  for (const piece of pieces) {
    const text = cleanText(piece.text);
    if (!text) continue;
    const speaker = cleanText(piece.speaker ?? "") || null;
    const last = turns.at(-1);
    if (speaker !== null && last?.speaker === speaker) last.text += ` ${text}`;
    else turns.push(piece.start === undefined ? { speaker, text } : { speaker, text, start: piece.start });
  }
  return turns;
}

const SOUND =
  /[[(] ?(?:music|applause|laughter|silence|inaudible|(?:background )?noise|blank_audio|no speech) ?[\])]/gi;

export const hasWords = (turn: Turn): boolean => /[\p{L}\p{N}]/u.test(turn.text.replace(SOUND, ""));
