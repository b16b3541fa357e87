import type { Notice } from "../../base/errors.ts";
import { countEach } from "../formats/common/count-each.ts";
import { quoted } from "../messages.ts";
import type { Turn } from "../types.ts";
import { looksLikeName } from "./labels.ts";

/** Up to three capitalised words that open a line, and are followed by something that no sentence goes on with. */
const OPENING_NAME =
  /^[^\p{L}]{0,30}(\p{Lu}[\p{L}'’]+(?:[ _](?:\p{Lu}[\p{L}'’]*|\d\d?(?![\d:]))){0,2})(?:$| ?[^\p{L}\s.,?!…'’-]| - | (?:said|says)\b)/u;

/** A warning for a reading with no speakers, if two names keep opening its lines. */
export function missedSpeakersWarnings(turns: readonly Turn[]): Notice[] {
  if (turns.some(({ speaker }) => speaker !== null)) return [];
  const counts = countEach(turns.flatMap(({ text }) => OPENING_NAME.exec(text.slice(0, 120))?.[1] ?? []));
  const recurring = [...counts].filter(([, count]) => count > 1 && count * 50 > turns.length);
  const names = recurring.map(([name]) => name).filter(looksLikeName);
  if (names.length < 2) return [];
  const message =
    `${quoted(names)} look like speakers, but the text was read as notes, with none. ` +
    'If it is a conversation, start each turn with "Name: ", or export it as .vtt.';
  return [{ code: "speakers_missed", message }];
}
