// Measures `mentor check` on labelled claims:  npx tsx test/bench/claims.ts FILE.jsonl
// One dialogue a line: {"dialogue": "Speaker: text\n…", "claims": [{"claim": "…", "supported": true}]}
import { readFileSync } from "node:fs";
import * as z from "zod";
import { checkNotes } from "../../shared/checks/any-notes/check-notes.ts";
import { readTranscript } from "../../shared/transcript/read.ts";

const Dialogue = z.object({
  dialogue: z.string(),
  claims: z.array(z.object({ claim: z.string(), supported: z.boolean() })),
});

type Outcome = { supported: boolean; codes: Set<string> };

function outcomesOf(line: string, number: number): Outcome[] {
  let parsed: z.infer<typeof Dialogue>;
  try {
    parsed = Dialogue.parse(JSON.parse(line));
  } catch {
    throw new Error(`Line ${number} is not a JSON object with "dialogue" and "claims".`);
  }
  const { turns } = readTranscript(parsed.dialogue);
  return parsed.claims.map(({ claim, supported }) => {
    const reasons = checkNotes(`- ${claim}`, turns).claims.flatMap((each) => each.reasons);
    return { supported, codes: new Set(reasons.map(({ code }) => code)) };
  });
}

function share(outcomes: Outcome[], supported: boolean, code?: string): string {
  const all = outcomes.filter((each) => each.supported === supported);
  const flagged = all.filter(({ codes }) => (code ? codes.has(code) : codes.size > 0)).length;
  return `${flagged} of ${all.length} (${((100 * flagged) / (all.length || 1)).toFixed(1)}%)`;
}

function report(file: string): string {
  const dialogues = readFileSync(file, "utf8")
    .split("\n")
    .flatMap((line, index) => (line.trim() ? [outcomesOf(line, index + 1)] : []));
  const all = dialogues.flat();
  const row = (label: string, outcomes: Outcome[], code?: string): string =>
    label.padEnd(24) + share(outcomes, true, code).padEnd(22) + share(outcomes, false, code);
  const half = (parity: number): Outcome[] => dialogues.filter((_, index) => index % 2 === parity).flat();
  return [
    `${"".padEnd(24)}${"supported, flagged".padEnd(22)}unsupported, caught`,
    row(`all ${dialogues.length} dialogues`, all),
    row("odd lines", half(0)),
    row("even lines", half(1)),
    "",
    ...[...new Set(all.flatMap(({ codes }) => [...codes]))].sort().map((code) => row(code, all, code)),
  ].join("\n");
}

try {
  const [file] = process.argv.slice(2);
  if (!file) throw new Error("Name a file of labelled claims: npx tsx test/bench/claims.ts FILE.jsonl");
  process.stdout.write(`${report(file)}\n`);
} catch (error) {
  process.stderr.write(`${error instanceof Error ? error.message : error}\n`);
  process.exitCode = 2;
}
