import type { Line } from "../common/lines.ts";

export const GRANOLA_NOTES = /^Chat with meeting transcript: \S*granola\./;

const SIGNATURES: readonly (readonly [string, RegExp])[] = [
  ["otter", /^Transcribed by \S*otter\.ai/],
  ["fireflies", /^Transcribed by \S*fireflies\.ai/],
  ["fathom", /^VIEW RECORDING|^[A-Z ]+: .* - WATCH: https:\/\/fathom/],
  ["gemini", /^(?:Transcription ended after \d|You should review Gemini.s notes|📖 )/],
  ["meet", /^(?:Meeting ended after \d|This editable transcript was)|\d\d:\d\d \S+ [-–] Transcript$/],
  ["teams", /^[^:]+ st(?:arted|opped) transcription$|^Transcript\. Use arrow keys/],
  ["granola", /^Meeting Title: /],
  ["granola", GRANOLA_NOTES],
];

/** The tool that wrote the file, if its header or footer shows it. */
export function detectTool(lines: readonly Line[]): string | undefined {
  const ends = [...lines.slice(0, 40), ...lines.slice(-10)].map((line) => line.text.slice(0, 300));
  return SIGNATURES.find(([, signature]) => ends.some((text) => signature.test(text)))?.[0];
}
