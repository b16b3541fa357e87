import { countCodePoints, sha256 } from "../base/text.ts";
import type { Turn } from "./types.ts";

/** One line per turn, without times: the text that the fingerprint, `chars` and the limits all measure. */
export const normalisedText = (turns: readonly Turn[]): string =>
  turns
    .map(({ speaker, text }) => (speaker === null ? text : `${speaker}: ${text}`))
    .join("\n")
    .normalize("NFC");

/** Expects turns that are already cleaned and merged, as `readTranscript` gives them. */
export function fingerprintOf(turns: readonly Turn[]): { fingerprint: string; chars: number } {
  const text = normalisedText(turns);
  return { fingerprint: sha256(text), chars: countCodePoints(text) };
}
