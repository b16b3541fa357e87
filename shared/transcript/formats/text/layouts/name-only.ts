import { labelKind, looksLikeName, MAX_LABEL } from "../../../names/labels.ts";
import { countEach } from "../../common/count-each.ts";
import type { Line } from "../../common/lines.ts";
import type { Layout, TurnStart } from "./layout.ts";

/** A name alone on its line, in brackets before the speech, or before a dash or a tab. At least two must recur. */
export function nameOnlyLayouts(lines: readonly Line[]): Layout[] {
  return [/^\[([^[\]]+)\]\s*/, /^(.+?)(?: [-–—] |\t)/, /^(?:Speaker: )?(.+)$/].map((pattern) => {
    const found = new Map<number, TurnStart & { speaker: string }>();
    lines.forEach(({ text }, at) => {
      const [head, speaker] = pattern.exec(text.slice(0, MAX_LABEL + 1)) ?? [];
      if (head && speaker && head.length <= MAX_LABEL && !/[.:?!]$/.test(speaker)) {
        found.set(at, { speaker, said: text.slice(head.length), lines: 1 });
      }
    });
    const counts = countEach([...found.values()].map((each) => each.speaker));
    const recurring = [...counts].filter(([name, count]) => count > 1 && looksLikeName(name));
    const recurringNames = new Set(recurring.map(([name]) => name));
    const turnStarts = new Map<number, TurnStart>();
    let speechAt = -1;
    for (const [at, turnStart] of found) {
      if (at === speechAt || (!turnStart.said && at === lines.length - 1)) continue;
      const isGuest =
        lines[at]?.text.startsWith("Speaker: ") ||
        (recurringNames.size > 1 &&
          turnStarts.size > 0 &&
          lines[at]?.afterBlank &&
          labelKind(turnStart.speaker) === "name");
      if (!recurringNames.has(turnStart.speaker) && !isGuest) continue;
      turnStarts.set(at, turnStart);
      if (!turnStart.said) speechAt = at + 1;
    }
    const [first = 0] = turnStarts.keys();
    const fits =
      (recurringNames.size > 1 || lines[first]?.text.startsWith("Speaker: ")) &&
      first < 6 &&
      turnStarts.size * 6 > lines.length;
    return { name: "labelled", turnStarts, score: fits ? turnStarts.size * 0.9 : 0, timed: false };
  });
}
