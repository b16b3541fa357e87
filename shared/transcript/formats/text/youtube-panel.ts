import { plural } from "../../../base/text.ts";
import type { Line } from "../common/lines.ts";

const CLOCK = /^(?:(\d\d?):)?(\d\d?):(\d\d)/;

/** "1 minute, 7 seconds", as the panel spells 1:07 for screen readers. */
const spelled = ([, ...parts]: RegExpExecArray): string =>
  ["hour", "minute", "second"]
    .flatMap((unit, at) => (Number(parts[at]) ? plural(Number(parts[at]), unit) : []))
    .join(", ") || "0 seconds";

/**
 * Text copied from YouTube's transcript panel has each time twice, often joined to the words: `0:099 secondsBetter`.
 * Rewrites each entry as `[0:09] Better` and drops chapter titles. Any other text is returned unchanged.
 */
export function withYouTubeTimesFixed(lines: Line[]): Line[] {
  if (!lines.slice(0, 40).some(({ text }) => /^[\d:]+ (?:second|minute|hour)/.test(text))) return lines;
  const rewritten: Line[] = [];
  let times = 0;
  let doubled = 0;
  let pendingTime = "";
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as Line;
    const clock = CLOCK.exec(line.text);
    let said = line.text;
    if (clock) {
      const words = spelled(clock);
      said = said.slice(clock[0].length).trim();
      if (!said && lines[at + 1]?.text.startsWith(words)) said = lines[++at]?.text ?? "";
      if (said.startsWith(words)) [said, doubled] = [said.slice(words.length).trim(), doubled + 1];
      pendingTime = `[${clock[0]}] `;
      times++;
    } else if (!pendingTime && /^Chapter \d+: /.test(said)) continue;
    if (!said) continue;
    rewritten.push({ ...line, text: pendingTime + said });
    pendingTime = "";
  }
  return doubled > 0 && doubled * 2 >= times ? rewritten : lines;
}
