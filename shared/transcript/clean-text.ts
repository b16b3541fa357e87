import { withoutControls } from "../base/text.ts";

/** Page breaks part words, so they become line ends. Zero-width spaces, direction marks and lone surrogates go. */
export const visible = (text: string): string =>
  withoutControls(text.replace(/[\v\f]/g, "\n"))
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\p{Cs}]/gu, "")
    .replace(/[\u00a0\u2007\u202f]/g, " ");

/** Entities and JSON escapes can spell control characters, so each piece is cleaned again. */
export function tidy(text: string): string {
  if (!/[^ -~]| {2}/.test(text)) return text.trim();
  return (
    visible(text.replace(/[\r\u0085]/g, " "))
      .replace(/\s{2,}|[^\S ]/g, " ")
      .trim()
      // Normalising sorts each run of accents, which is slow for a run that no language has.
      .replace(/\p{M}{30}(?=\p{M})/gu, "$&\u034f")
      .normalize("NFC")
  );
}
