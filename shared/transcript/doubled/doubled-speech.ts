import type { Speech, Turn } from "../types.ts";
import { withoutEchoes } from "./echoes.ts";
import { withoutCarriedWords } from "./growing-captions.ts";

/** Leaves out words that were said once and written twice. Only times can tell those from a real repetition. */
export function withoutDoubledSpeech(all: readonly Turn[]): Speech {
  const captions = withoutCarriedWords(withContinuationsJoined(all));
  const { pieces, warnings } = withoutEchoes(captions.pieces);
  return { pieces, warnings: [...captions.warnings, ...warnings] };
}

/** A named speaker's lines without a time belong to the timed line above them. */
function withContinuationsJoined(all: readonly Turn[]): Turn[] {
  const pieces: Turn[] = [];
  for (const piece of all) {
    if (!piece.text.trim()) continue;
    const last = pieces.at(-1);
    const continues = piece.speaker !== null && piece.start === undefined && last?.speaker === piece.speaker;
    if (continues) last.text += ` ${piece.text}`;
    else pieces.push({ ...piece });
  }
  return pieces;
}
