import { AppError } from "../base/errors.ts";
import { plural } from "../base/text.ts";
import { normalisedText } from "./fingerprint.ts";
import type { Transcript } from "./types.ts";

export const MAX_UNZIPPED_BYTES = 20 * 1024 * 1024;
export const MIN_RUN_CHARS = 100;
const MAX_RUN_BYTES = 500_000;
/**
 * For a file that is not captions. With more lines than this, it would fit in a run only if they averaged under five
 * bytes, so it is refused before the slow work of finding its layout.
 */
export const MAX_RUN_LINES = MAX_RUN_BYTES / 5;

/** Refuses a transcript that is too short to draft from, or too long to send whole. */
export function assertRunnable(transcript: Pick<Transcript, "chars" | "turns">): void {
  if (transcript.chars < MIN_RUN_CHARS) {
    throw new AppError(
      "transcript_too_short",
      `The transcript has ${plural(transcript.chars, "character")}, and a draft needs at least ${MIN_RUN_CHARS}. ` +
        "Give the whole transcript or your own notes; if the session was not held, set its attendance.",
    );
  }
  const bytes = Buffer.byteLength(normalisedText(transcript.turns));
  if (bytes > MAX_RUN_BYTES) {
    throw new AppError(
      "too_large",
      `The transcript holds ${bytes} bytes of text, and a run takes at most ${MAX_RUN_BYTES}. ` +
        "Give one session at a time.",
    );
  }
}
