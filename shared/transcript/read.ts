import { AppError } from "../base/errors.ts";
import { encodingWarnings, toText } from "./bytes/to-text.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { MAX_LINES } from "./formats/common/lines.ts";
import { readAnyFormat } from "./formats/detect.ts";
import { assertRunnable, MAX_RUN_LINES } from "./limits.ts";
import { hasWords, toTurns } from "./turns.ts";
import type { Transcript } from "./types.ts";

/** Reads whatever a meeting tool exported, or a mentor typed, going by its content alone. */
export const readTranscript = (input: Uint8Array | string): Transcript => read(input, MAX_LINES);

/** The same, within the limits of a run. */
export function readForRun(input: Uint8Array | string): Transcript {
  const transcript = read(input, MAX_RUN_LINES);
  assertRunnable(transcript);
  return transcript;
}

function read(input: Uint8Array | string, maxLines: number): Transcript {
  const text = toText(input);
  const { format, pieces, warnings } = readAnyFormat(text, maxLines);
  const turns = toTurns(pieces);
  if (!turns.some(hasWords)) {
    throw new AppError(
      "no_speech",
      "The file holds no speech. Check that transcription was on and export it again, or give your own notes.",
    );
  }
  return { format, ...fingerprintOf(turns), warnings: [...warnings, ...encodingWarnings(text)], turns };
}
