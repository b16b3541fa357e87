import { readFileSync } from "node:fs";
import { constants, deflateRawSync } from "node:zlib";
import { zipSync } from "fflate";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { readTranscript } from "../../../shared/transcript/read.ts";
import { wordFile } from "../../shared/transcript/word-file.ts";

/** 45 minutes on Zoom. Every other input is made from it. */
export const ZOOM = readFileSync(shippedPath("example-data", "transcripts", "maya-okafor.vtt"));
export const SESSION = { student: "Maya Okafor", date: "2026-12-22", transcript: ZOOM };
export const TURNS = readTranscript(ZOOM).turns;

const SESSION_MS = 45 * 60_000;

function stamp(ms: number): string {
  const hours = String(Math.floor(ms / 3_600_000)).padStart(2, "0");
  return `${hours}${new Date(ms).toISOString().slice(13, 23)}`;
}

const repeated = <Item>(times: number, make: (offsetMs: number) => Item[]): Item[] =>
  Array.from({ length: times }, (_, at) => make(at * SESSION_MS)).flat();

const turnsOver = (times: number) =>
  repeated(times, (offset) => TURNS.map((turn) => ({ ...turn, at: stamp(offset + turn.start * 1000).slice(0, -4) })));

/** Each repeats the session `times` times in one format, with timestamps that keep increasing. */
export const SHAPES = {
  zoom(times: number): Uint8Array {
    const cues = ZOOM.toString()
      .trim()
      .split(/\r?\n\r?\n/)
      .slice(1);
    const later = (cue: string, offset: number): string =>
      cue.replace(/\d\d:\d\d:\d\d\.\d{3}/g, (time) => stamp(Date.parse(`1970-01-01T${time}Z`) + offset));
    const all = repeated(times, (offset) => cues.map((cue) => later(cue, offset)));
    return Buffer.from(`WEBVTT\n\n${all.map((cue, at) => cue.replace(/^\d+/, String(at + 1))).join("\n\n")}\n`);
  },
  word: (times: number): Uint8Array =>
    wordFile(turnsOver(times).map(({ speaker, at, text }) => `${speaker}   ${at}\n${text}`)),
  gemini(times: number): Uint8Array {
    const lines = turnsOver(times).map(
      ({ speaker, at, text }, index) => `${index % 8 === 0 ? `\n### ${at} {#${at}}\n\n` : ""}**${speaker}:** ${text}  `,
    );
    return Buffer.from(`# 📖 Transcript\n\nDec 22, 2026\n\n## Mentoring \\- Transcript\n${lines.join("\n")}\n`);
  },
  oneLine: (times: number): Uint8Array =>
    Buffer.from(
      turnsOver(times)
        .map(({ speaker, text }) => `${speaker}: ${text}`)
        .join(" "),
    ),
  colons: (times: number): Uint8Array => Buffer.alloc(times * ZOOM.length, ":"),
};

/** A Word file of about 3 MB whose document inflates to 3 GiB, and which says that it holds `declaredBytes`. */
export function overinflatingWordFile(declaredBytes: number): Uint8Array {
  const mebibyte = deflateRawSync(Buffer.alloc(2 ** 20, " "), { finishFlush: constants.Z_FULL_FLUSH });
  const deflated = Buffer.concat([...Array(3 * 1024).fill(mebibyte), deflateRawSync("")]);
  // The deflated bytes are stored uncompressed, then marked as deflated in both of the zip's headers.
  const zip = Buffer.from(zipSync({ "word/document.xml": deflated }, { level: 0 }));
  for (const method of [8, zip.lastIndexOf("PK\x01\x02") + 10]) {
    zip.writeUInt16LE(8, method);
    zip.writeUInt32LE(declaredBytes, method + 14);
  }
  return zip;
}
