import { UNCONFIRMED } from "../../base/wording.ts";
import { factInLine, isOnlyLength, type StudentFacts, toFacts } from "../facts.ts";
import { type NoteBlock, withoutEmphasis } from "./blocks.ts";
import { type NoteLine, toBlock } from "./lines.ts";
import { splitLines } from "./sections.ts";

/** What a new student's draft says for a fact that the first session did not give. */
export const UNKNOWN = "unknown";

export type ProfileNotes = { facts: StudentFacts; background: NoteBlock[]; notes: NoteLine[] };

/** Splits a new student's approved notes into their facts, their background and their first session's notes. */
export function splitProfile(approved: readonly NoteLine[]): ProfileNotes {
  const profile = splitLines(approved, /^profile$/);
  const about = splitLines(profile.rest, /^(background|goals|preferences)$/);
  const facts: StudentFacts = {};
  const remarks: NoteBlock[] = [];
  for (const block of profile.inside.map(toBlock)) {
    if (block.kind === "heading") continue;
    const lines = block.text.split("\n").map((text) => ({ text, ...readLine(text) }));
    for (const line of lines) Object.assign(facts, line.facts);
    const kept = lines.filter(({ keep }) => keep).map(({ text }) => text);
    if (kept.length > 0) remarks.push({ ...block, text: kept.join("\n") });
  }
  return { facts, background: [...remarks, ...about.inside.map(toBlock)], notes: about.rest };
}

/** `keep` is true if the line says more than `facts` holds. It then goes into the background, so no words are lost. */
function readLine(line: string): { facts?: StudentFacts; keep: boolean } {
  const fact = factInLine(withoutEmphasis(line));
  if (!fact || fact.value.endsWith(UNCONFIRMED.trim())) return { keep: true };
  const { name, value } = fact;
  if (!value || value.toLowerCase() === UNKNOWN) return { keep: false };
  const facts = toFacts({ [name]: value });
  return { facts, keep: !(name in facts) || (name === "sessionMinutes" && !isOnlyLength(value)) };
}
