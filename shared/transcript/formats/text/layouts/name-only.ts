import { likenessOf, looksLikeName, MAX_LABEL } from "../../../names/labels.ts";
import { countEach } from "../../common/count-each.ts";
import type { Line } from "../../common/lines.ts";
import type { Layout, Opening } from "./layout.ts";

/** A name alone on its line, in brackets before the speech, or before a dash or a tab. At least two must recur. */
export function bareNameLayouts(lines: readonly Line[]): Layout[] {
  return [/^\[([^[\]]+)\]\s*/, /^(.+?)(?: [-–—] |\t)/, /^(?:Speaker: )?(.+)$/].map((pattern) => {
    const found = new Map<number, Opening & { speaker: string }>();
    lines.forEach(({ text }, at) => {
      const [head, speaker] = pattern.exec(text.slice(0, MAX_LABEL + 1)) ?? [];
      if (head && speaker && head.length <= MAX_LABEL && !/[.:?!]$/.test(speaker)) {
        found.set(at, { speaker, said: text.slice(head.length), lines: 1 });
      }
    });
    const counts = countEach([...found.values()].map((each) => each.speaker));
    const cast = [...counts].filter(([name, count]) => count > 1 && looksLikeName(name));
    const regulars = new Set(cast.map(([name]) => name));
    const openings = new Map<number, Opening>();
    let awaitedSpeech = -1;
    for (const [at, opening] of found) {
      if (at === awaitedSpeech || (!opening.said && at === lines.length - 1)) continue;
      const isGuest =
        lines[at]?.text.startsWith("Speaker: ") ||
        (regulars.size > 1 && openings.size > 0 && lines[at]?.gap && likenessOf(opening.speaker) === "sure");
      if (!regulars.has(opening.speaker) && !isGuest) continue;
      openings.set(at, opening);
      if (!opening.said) awaitedSpeech = at + 1;
    }
    const [first = 0] = openings.keys();
    const believable =
      (regulars.size > 1 || lines[first]?.text.startsWith("Speaker: ")) &&
      first < 6 &&
      openings.size * 6 > lines.length;
    return { name: "labelled", openings, score: believable ? openings.size * 0.9 : 0, timed: false };
  });
}
