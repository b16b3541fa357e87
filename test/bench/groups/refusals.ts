import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { MAX_UPLOAD_BYTES } from "../../../shared/transcript/upload-limit.ts";
import { wordFile } from "../../shared/transcript/word-file.ts";
import { overinflatingWordFile, SHAPES, TURNS } from "../support/inputs.ts";
import { bundle, inFreshProcess } from "../support/processes.ts";
import { interleave, median } from "../support/sampling.ts";
import type { Row } from "../support/table.ts";

const ROUNDS = 5;

/** The largest upload allowed, so it passes the size check and is refused only once it has been read. */
const fullUpload = (shape: (times: number) => Uint8Array): Uint8Array => shape(120).subarray(0, MAX_UPLOAD_BYTES);

const shortParagraph = (_: unknown, at: number): string =>
  `${at % 2 ? "Maya" : "Dana"}: ${TURNS[at % TURNS.length].text.slice(0, 11)}`;

/** The worst case: as many turns as fit just under the limit on lines. */
const SHORT_TURNS = "Dana: And what’s the score on that one?\nMaya: It’s a little over the baseline.\n";

const UPLOADS: Record<string, { make(): Uint8Array; code?: string }> = {
  "20 MB of Zoom": { make: () => SHAPES.zoom(410) },
  "4 MB of Zoom": { make: () => fullUpload(SHAPES.zoom) },
  "4 MB of Gemini Markdown": { make: () => fullUpload(SHAPES.gemini) },
  "4 MB on one line": { make: () => fullUpload(SHAPES.oneLine) },
  "4 MB of colons": { make: () => fullUpload(SHAPES.colons), code: "no_speech" },
  "a Word file of 220,000 paragraphs": { make: () => wordFile(Array.from({ length: 220_000 }, shortParagraph)) },
  "4 MB in 99,000 turns": { make: () => Buffer.from(SHORT_TURNS.repeat(99_000 / 2)) },
  "a zip that inflates to 3 GiB": { make: () => overinflatingWordFile(3 * 2 ** 30) },
  "the same zip, declaring 1 KiB": { make: () => overinflatingWordFile(1024) },
};

/** Input past the limits. Time and memory are those of a whole process, Node's own start included. */
export async function refusals(folder: string): Promise<Row[]> {
  const reader = await bundle("support/refusal.ts", folder);
  const names = Object.keys(UPLOADS);
  const fileOf = (name: string): string => join(folder, `upload-${names.indexOf(name)}`);
  for (const name of names) writeFileSync(fileOf(name), UPLOADS[name].make());

  const samples = await interleave(names, ROUNDS, async (name) => {
    const { code, startedAt, endedAt, peakBytes } = await inFreshProcess("upload.mjs", [reader, fileOf(name)]);
    assert.equal(code, UPLOADS[name].code ?? "too_large", `${name} was not refused as it should be`);
    return { ms: endedAt - startedAt, megabytes: peakBytes / 1e6 };
  });
  return names.flatMap((name): Row[] => [
    {
      work: `Refusing ${name}`,
      measured: "time",
      result: median(samples[name].map(({ ms }) => ms)),
      unit: "ms",
      target: { under: 1000 },
    },
    {
      work: "",
      measured: "peak memory",
      result: Math.max(...samples[name].map(({ megabytes }) => megabytes)),
      unit: "MB",
      target: { under: 200 },
    },
  ]);
}
