import { areInitials, likenessOf } from "../../../names/labels.ts";
import { type Line, SHORT_LINE } from "../../common/lines.ts";
import { bareTime } from "../../common/times.ts";
import type { Layout, Opening } from "./layout.ts";

const SPOKEN_TIME = String.raw`(?=\d)(?:(\d+) hours? ?)?(?:(\d+) minutes? ?)?(?:(\d+) seconds?)?`;
const PANEL_ENTRY = new RegExp(String.raw`^(\S.*?) ${SPOKEN_TIME}$`);
const PANEL_TIME = new RegExp(String.raw`^${SPOKEN_TIME}(?<=[a-z]) ?(?:[\d:]{4,8})?$`);

/**
 * Text copied from the Teams panel. Each entry opens with "Name 1 minute 2 seconds"; when the speaker changes, their
 * initials, their name and the time come first as well.
 */
export function teamsPanelLayout(lines: readonly Line[]): Layout {
  const openings = new Map<number, Opening>();
  const speakers = new Set<string>();
  const textAt = (at: number): string => {
    const text = lines[at]?.text ?? "";
    return text.length > SHORT_LINE ? "" : text;
  };
  let taken = -1;
  for (let at = 0; at < lines.length; at++) {
    if (!/\d (?:second|minute|hour)s?$/.test(textAt(at))) continue;
    const [, speaker, hours, minutes, seconds] = PANEL_ENTRY.exec(textAt(at)) ?? [];
    if (!speaker || PANEL_TIME.test(textAt(at))) continue;
    const timeAt = bareTime(lines[at - 1]) ? at - 2 : at - 1;
    const announced = PANEL_TIME.test(textAt(timeAt)) && textAt(timeAt - 1) === speaker;
    if (!announced && !speakers.has(speaker) && !(minutes && seconds && likenessOf(speaker) === "sure")) continue;
    let first = announced ? timeAt - 1 : at;
    // The line straight after an entry's heading is its speech, even "OK" before Olu King.
    if (announced && first - 1 > taken && areInitials(textAt(first - 1), speaker)) first--;
    const start = Number(hours ?? 0) * 3600 + Number(minutes ?? 0) * 60 + Number(seconds ?? 0);
    openings.set(first, { speaker, start, said: "", lines: at - first + 1 });
    speakers.add(speaker);
    taken = at + 1;
  }
  return { name: "teams", openings, score: openings.size * 2, timed: true };
}
