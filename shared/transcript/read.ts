import { AppError } from "../base/errors.ts";
import { encodingWarnings, toTextWithWarnings } from "./bytes/to-text.ts";
import { withoutDoubledSpeech } from "./doubled/doubled-speech.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { MAX_LINES } from "./formats/common/lines.ts";
import { readAnyFormat } from "./formats/detect.ts";
import { assertRunnable, MAX_RUN_LINES } from "./limits.ts";
import { missedSpeakersWarnings } from "./names/missed-speakers.ts";
import { hasWords, toTurns } from "./turns.ts";
import type { Transcript } from "./types.ts";

// The stages: bytes/ makes text of an upload, formats/ finds the speech in that text, and turns.ts makes turns of it.
// speakers.ts comes later, once the student is known, and says which speaker is the student and which the mentor.

/** Reads whatever a meeting tool exported, or a mentor typed. The format is told from the content alone. */
export const readTranscript = (input: Uint8Array | string): Transcript => read(input, MAX_LINES);

/** Like `readTranscript`, but also refuses a transcript that is too short or too long for a run. */
export function readForRun(input: Uint8Array | string): Transcript {
  const transcript = read(input, MAX_RUN_LINES);
  assertRunnable(transcript);
  return transcript;
}

function read(input: Uint8Array | string, maxLines: number): Transcript {
  const { text, warnings: fileWarnings } = toTextWithWarnings(input);
  if (!/\S/.test(text)) {
    throw new AppError("no_speech", "The file is empty. Export or download it again, or give your own notes.");
  }
  const { format, pieces, warnings } = readAnyFormat(text, maxLines);
  const spoken = withoutDoubledSpeech(pieces);
  const turns = toTurns(spoken.pieces);
  if (!turns.some(hasWords)) {
    throw new AppError(
      "no_speech",
      "The file holds no speech. Check that transcription was on and export it again, or give your own notes.",
    );
  }
  return {
    format,
    ...fingerprintOf(turns),
    warnings: [
      ...fileWarnings,
      ...warnings,
      ...spoken.warnings,
      ...missedSpeakersWarnings(turns),
      ...encodingWarnings(text),
    ],
    turns,
  };
}
