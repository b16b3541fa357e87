import { decodeText, withPlainLineEnds } from "../base/decode.ts";
import { AppError, type Notice } from "../base/errors.ts";
import { withoutControls } from "../base/text.ts";
import { isZip, refuseKnownBinary, refuseOtherText } from "./file-kinds.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { readCues } from "./formats/cues.ts";
import { readJson, readTable } from "./formats/records.ts";
import { readText } from "./formats/text.ts";
import { wordText } from "./formats/word.ts";
import { assertRunnable, MAX_RUN_LINES, MAX_UPLOAD_BYTES } from "./limits.ts";
import { MAX_LINES, toLines, tooManyLines } from "./lines.ts";
import { type Reading, tooLarge } from "./reading.ts";
import type { Transcript, Turn } from "./types.ts";

/** Reads whatever a meeting tool exported, or a mentor typed, going by its content alone. */
export const readTranscript = (input: Uint8Array | string): Transcript => read(input, MAX_LINES);

/** The same, within the limits of a run. */
export function readForRun(input: Uint8Array | string): Transcript {
  const transcript = read(input, MAX_RUN_LINES);
  assertRunnable(transcript);
  return transcript;
}

function read(input: Uint8Array | string, maxLines: number): Transcript {
  const text = textOf(input);
  const { format, pieces, warnings } = readAnyFormat(text, maxLines);
  const turns = toTurns(pieces);
  if (!turns.some(hasWords)) {
    throw new AppError(
      "no_speech",
      "The file holds no speech. Check that transcription was on and export it again, or give your own notes.",
    );
  }
  if (text.includes("\ufffd")) warnings.push(LOST_CHARACTERS);
  if ((text.slice(0, 20_000).match(GARBLED)?.length ?? 0) > 1) warnings.push(UNKNOWN_ENCODING);
  return { format, ...fingerprintOf(turns), warnings, turns };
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

function textOf(input: Uint8Array | string): string {
  const isText = typeof input === "string";
  // A recording is always too large as well, but what it is matters more.
  if (!isText) refuseKnownBinary(input);
  if (Buffer.byteLength(input) > MAX_UPLOAD_BYTES) throw tooLarge("The file is over 4 MB");
  const text = isText ? withPlainLineEnds(input) : isZip(input) ? wordText(input) : decodeText(input);
  refuseOtherText(text);
  return text;
}

function readAnyFormat(source: string, maxLines: number): Reading {
  const text = withoutFence(visible(source));
  const records = readJson(text) ?? readTable(text, maxLines);
  if (typeof records === "object") return records;
  const lines = toLines(records === undefined ? text : visible(withPlainLineEnds(records)));
  const cues = readCues(lines);
  if (!cues && lines.length > maxLines) throw tooManyLines(maxLines);
  return cues ?? readText(lines);
}

/** A file copied out of a chat or a wiki comes inside a code fence. */
function withoutFence(text: string): string {
  const body = text.trim();
  const opening = /^```\w*\n/.exec(body)?.[0];
  return opening && body.endsWith("\n```") ? body.slice(opening.length, -3) : text;
}

/** Page breaks part words, so they become line ends. Zero-width spaces, direction marks and lone surrogates go. */
const visible = (text: string): string =>
  withoutControls(text.replace(/[\v\f]/g, "\n"))
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\p{Cs}]/gu, "")
    .replace(/[\u00a0\u2007\u202f]/g, " ");

/** Entities and JSON escapes can spell control characters, so each piece is cleaned again. */
function tidy(text: string): string {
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

function toTurns(pieces: readonly Turn[]): Turn[] {
  const turns: Turn[] = [];
  for (const piece of pieces) {
    const text = tidy(piece.text);
    if (!text) continue;
    const speaker = tidy(piece.speaker ?? "") || null;
    const last = turns.at(-1);
    if (speaker !== null && last?.speaker === speaker) last.text += ` ${text}`;
    else turns.push(piece.start === undefined ? { speaker, text } : { speaker, text, start: piece.start });
  }
  return turns;
}

const SOUND =
  /[[(] ?(?:music|applause|laughter|silence|inaudible|(?:background )?noise|blank_audio|no speech) ?[\])]/gi;

const hasWords = (turn: Turn): boolean => /[\p{L}\p{N}]/u.test(turn.text.replace(SOUND, ""));
