import { decodeText, withPlainLineEnds } from "../../base/decode.ts";
import type { Notice } from "../../base/errors.ts";
import { tooLarge } from "../messages.ts";
import { MAX_UPLOAD_BYTES, MAX_UPLOAD_MB } from "../upload-limit.ts";
import { isPdf, pdfText } from "./pdf/pdf.ts";
import { isZip, refuseKnownBinary, refuseOtherText } from "./unsupported-files.ts";
import { wordText } from "./word.ts";

/** Gives an upload's text, with `\n` for every line end. Refuses a file that is too large or is no transcript. */
export const toText = (input: Uint8Array | string): string => toTextWithWarnings(input).text;

export function toTextWithWarnings(input: Uint8Array | string): { text: string; warnings: Notice[] } {
  const isText = typeof input === "string";
  // Before the size check, because "this is a recording" helps more than "this is too large".
  if (!isText) refuseKnownBinary(input);
  if (Buffer.byteLength(input) > MAX_UPLOAD_BYTES) throw tooLarge(`The file is over ${MAX_UPLOAD_MB} MB`);
  if (!isText && isPdf(input)) return pdfText(input);
  const text = isText ? withPlainLineEnds(input) : isZip(input) ? wordText(input) : decodeText(input);
  refuseOtherText(text);
  return { text, warnings: [] };
}

const LOST_CHARACTERS: Notice = {
  code: "characters_lost",
  message: "Some characters were lost before the file got here, and show as \ufffd. Export it again as UTF-8.",
};

/** What words in Cyrillic, Greek, Hebrew, Arabic or an East Asian encoding become when read as Windows-1252. */
const GARBLED = /[À-ÿ]{4}|(?:[‚ƒ][^\s‚ƒ]){3}/g;

const UNKNOWN_ENCODING: Notice = {
  code: "encoding_unknown",
  message: "The text looks garbled, as it does in an older encoding such as Windows-1251. Save the file as UTF-8.",
};

export function encodingWarnings(text: string): Notice[] {
  const warnings: Notice[] = [];
  if (text.includes("\ufffd")) warnings.push(LOST_CHARACTERS);
  if ((text.slice(0, 20_000).match(GARBLED)?.length ?? 0) > 1) warnings.push(UNKNOWN_ENCODING);
  return warnings;
}
