import { withoutControls } from "../base/text.ts";

/**
 * Removes control characters, zero-width spaces, direction marks and lone surrogates. A page break separates words, so
 * it becomes a line end.
 */
export const withoutInvisibles = (text: string): string =>
  withoutControls(text.replace(/[\v\f]/g, "\n"))
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\p{Cs}]/gu, "")
    .replace(/[\u00a0\u2007\u202f]/g, " ");

/**
 * Puts a name or speech on one line, in NFC. Invisible characters are removed again here, because decoding entities and
 * JSON escapes can produce new ones.
 */
export function cleanText(text: string): string {
  if (!/[^ -~]| {2}/.test(text)) return text.trim();
  return (
    withoutInvisibles(text.replace(/[\r\u0085]/g, " "))
      .replace(/\s{2,}|[^\S ]/g, " ")
      .trim()
      // Normalising is very slow on a long run of accents, so runs longer than any language has are broken up.
      .replace(/\p{M}{30}(?=\p{M})/gu, "$&\u034f")
      .normalize("NFC")
  );
}
