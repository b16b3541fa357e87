import { areInitials, labelKind } from "../../../names/labels.ts";
import { type Line, SHORT_LINE } from "../../common/lines.ts";
import { bareTime } from "../../common/times.ts";
import type { Layout, TurnStart } from "./layout.ts";

// In English, German, Dutch, French, Spanish, Portuguese and Italian.
const HOURS = "(?:hours?|Stunden?|uur|heures?|horas?|or[ae])";
const MINUTES = "(?:[Mm]inut(?:e[ns]?|os?|i)|minuut)";
const SECONDS = "(?:second(?:e[ns]?|[sio])?|Sekunden?|segundos?)";
const TIME_IN_WORDS = String.raw`(?=\d)(?:(\d+) ${HOURS},? ?)?(?:(\d+) ${MINUTES},? ?)?(?:(\d+) ${SECONDS})?`;
const ENDS_IN_UNIT = new RegExp(String.raw`\d (?:${HOURS}|${MINUTES}|${SECONDS})$`);
const PANEL_ENTRY = new RegExp(String.raw`^(\S.*?) ${TIME_IN_WORDS}$`);
const PANEL_TIME = new RegExp(String.raw`^${TIME_IN_WORDS}(?<=[a-z]) ?(?:[\d:]{4,8})?$`);

/**
 * Text copied from the Teams panel. Each entry opens with "Name 1 minute 2 seconds"; when the speaker changes, their
 * initials, their name and the time come first as well.
 */
export function teamsPanelLayout(lines: readonly Line[]): Layout {
  const turnStarts = new Map<number, TurnStart>();
  const speakers = new Set<string>();
  const textAt = (at: number): string => {
    const text = lines[at]?.text ?? "";
    return text.length > SHORT_LINE ? "" : text;
  };
  let lastSpeechAt = -1;
  for (let at = 0; at < lines.length; at++) {
    if (!ENDS_IN_UNIT.test(textAt(at))) continue;
    const [, speaker, hours, minutes, seconds] = PANEL_ENTRY.exec(textAt(at)) ?? [];
    if (!speaker || PANEL_TIME.test(textAt(at))) continue;
    const timeAt = bareTime(lines[at - 1]) ? at - 2 : at - 1;
    const isNewSpeaker = PANEL_TIME.test(textAt(timeAt)) && textAt(timeAt - 1) === speaker;
    if (!isNewSpeaker && !speakers.has(speaker) && !(minutes && seconds && labelKind(speaker) === "name")) continue;
    let first = isNewSpeaker ? timeAt - 1 : at;
    // The line after an entry's heading is always speech, even if it looks like the next speaker's initials ("OK", Olu
    // King).
    if (isNewSpeaker && first - 1 > lastSpeechAt && areInitials(textAt(first - 1), speaker)) first--;
    const start = Number(hours ?? 0) * 3600 + Number(minutes ?? 0) * 60 + Number(seconds ?? 0);
    turnStarts.set(first, { speaker, start, said: "", lines: at - first + 1 });
    speakers.add(speaker);
    lastSpeechAt = at + 1;
  }
  return { name: "teams", turnStarts, score: turnStarts.size * 2, timed: true };
}
