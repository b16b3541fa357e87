import type { Notice } from "../../../base/errors.ts";
import { CHAT_WARNING } from "../../messages.ts";
import type { ParsedTranscript } from "../../types.ts";
import { filterUnattributed, isFooter } from "../common/boilerplate.ts";
import type { Line } from "../common/lines.ts";
import { countFromStart, secondsOf } from "../common/times.ts";
import { nameInId, withSpeakersFromIds } from "./cue-ids.ts";
import { attributeCues, type Cue } from "./cue-speakers.ts";
import { dropRepeatedLines, isRolling } from "./rolling.ts";

const TIMESTAMP = String.raw`\d{1,3}(?::\d{1,2}){1,3}(?:[.,]\d{1,7})?`;
const LONG_TIMESTAMP = String.raw`\d{1,2}:\d\d:\d\d(?:[.,:]\d{1,3})?`;
const ARROW = new RegExp(String.raw`^\[?(${TIMESTAMP}) {0,3}(?:-{1,2}>|[–—]>|→) {0,3}(${TIMESTAMP})\]?(.*)`);
const RANGE = new RegExp(`^(${LONG_TIMESTAMP})(?:,| [-–] )(${LONG_TIMESTAMP})$`);
const CUE_SETTINGS = /^(?:\s+(?:align|position|line|size|vertical|region|[XY][12]):\S+)+$/;
const GENERATED_ID = /^[\da-f]{8}-[\da-f-]{27}\S*$/i;
const WEBEX_ID = /^\d+ "(.*)" \(\d+\)$/;

const timingOf = (line: Line | undefined): RegExpExecArray | null =>
  line ? (ARROW.exec(line.text) ?? RANGE.exec(line.text)) : null;

/**
 * Reads WebVTT, SRT, SBV and older Teams files, which all consist of cues: a `start --> end` line with speech below it.
 * Undefined for any other text.
 */
export function readCaptions(lines: readonly Line[]): ParsedTranscript | undefined {
  const isWebVtt = /^WEBVTT\b/.test(lines[0]?.text ?? "");
  const first = (isWebVtt ? lines : lines.slice(0, 20)).findIndex(timingOf);
  if (!isWebVtt && (first < 0 || (first > 1 && lines.filter(timingOf).length * 8 < lines.length))) return undefined;
  if (first < 0) {
    // A header with no cues is an empty export, unless someone has taken the times out.
    const hasText = lines
      .slice(1)
      .some(({ text, afterBlank }) => afterBlank && !/^(?:NOTE|STYLE|REGION)\b|^[\d\s:.>-]+$/.test(text));
    return hasText ? undefined : { format: "webvtt", pieces: [], warnings: [] };
  }

  const timing = lines[first]?.text ?? "";
  const unpadded = !isWebVtt && lines.some(({ text }) => /^\d+:\d:\d+\.\d+ --> |^\d+:\d+:\d\.\d+ --> /.test(text));
  const format = isWebVtt ? "webvtt" : unpadded ? "teams" : formatOf(timing);
  const { cues, warnings } = collectCues(lines, isWebVtt, unpadded);
  const rolling = isRolling(cues);
  if (rolling) dropRepeatedLines(cues);
  if (format === "sbv" && cues.length > 2 && new Set(cues.map((cue) => (cue.end - cue.start).toFixed(2))).size === 1) {
    warnings.push(CHAT_WARNING);
  }
  const hasMarkup = format === "webvtt" || format === "srt";
  const byText = attributeCues(cues, hasMarkup);
  const named = byText.pieces.some(({ speaker }) => speaker !== null) ? undefined : withSpeakersFromIds(cues);
  const attributed = named ? attributeCues(named, hasMarkup) : byText;
  const hasHeader = isWebVtt || lines.slice(0, first).some(({ text }) => text.startsWith("WEBVTT"));
  const above = hasHeader ? [] : filterUnattributed(lines.slice(0, first), true).kept;
  return {
    format: rolling ? "rolling-captions" : format,
    pieces: [...above.map(({ text }) => ({ speaker: null, text })), ...countFromStart(attributed.pieces, false)],
    warnings: [...warnings, ...attributed.warnings],
  };
}

const formatOf = (timing: string): string =>
  /,\d+ *-+>/.test(timing) ? "srt" : /\d,\d+:/.test(timing) ? "sbv" : "cues";

const CUT_SHORT: Notice = {
  code: "file_cut_short",
  message: "The file stops in the middle of a cue, so the end of the session may be missing. Download it again.",
};

function collectCues(
  lines: readonly Line[],
  isWebVtt: boolean,
  unpadded: boolean,
): { cues: Cue[]; warnings: Notice[] } {
  const cues: Cue[] = [];
  let id: string | undefined;
  let nextNumber: string | undefined;
  // WebVTT allows any id. Other formats number their cues, unless the first has a name there.
  const firstId = lines[lines.findIndex(timingOf) - 1]?.text ?? "";
  const hasTextIds =
    isWebVtt ||
    (!!nameInId(firstId) &&
      lines.filter(({ text }, at) => nameInId(text) === nameInId(firstId) && timingOf(lines[at + 1])).length > 1);
  let inComment = false;
  let following = timingOf(lines[0]);
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as Line;
    const timing = following;
    following = timingOf(lines[at + 1]);
    const cue = cues.at(-1);
    if (line.afterBlank) inComment = isWebVtt && /^(?:NOTE(?:\s|$)|STYLE$|REGION$|WEBVTT\b)/.test(line.text);
    if (timing) {
      const [, start = "", end = "", rest = ""] = timing;
      const said = rest.trim() && !CUE_SETTINGS.test(rest) ? [rest.trim()] : [];
      const voice = WEBEX_ID.exec(id ?? "")?.[1];
      const topIsBlank = lines[at + 1]?.afterBlank === true;
      cues.push({
        start: secondsOf(start, unpadded),
        end: secondsOf(end, unpadded),
        lines: said,
        id,
        voice,
        topIsBlank,
      });
      nextNumber = id && /^\d+$/.test(id) ? String(Number(id) + 1) : undefined;
      id = undefined;
      inComment = false;
    } else if (following && (!cue || isCueId(line, lines[at + 1] as Line, nextNumber, hasTextIds))) id = line.text;
    else if (
      line.afterBlank &&
      at >= lines.length - 2 &&
      cue?.lines.length &&
      isUnfinishedCue(lines.slice(at), nextNumber)
    ) {
      return { cues, warnings: [CUT_SHORT] };
    } else if (!inComment && !(at === lines.length - 1 && isFooter(line.text))) cue?.lines.push(line.text);
  }
  return { cues, warnings: [] };
}

/** The line above a timing is either the cue's id or the last words of the cue before. Both can be a number. */
function isCueId(
  { text, afterBlank }: Line,
  timing: Line,
  nextNumber: string | undefined,
  hasTextIds: boolean,
): boolean {
  if (text === nextNumber || GENERATED_ID.test(text) || WEBEX_ID.test(text)) return true;
  return afterBlank && !timing.afterBlank && (hasTextIds || /^\d+$/.test(text));
}

const isUnfinishedCue = (lines: readonly Line[], nextNumber: string | undefined): boolean =>
  lines.every(
    ({ text }) => text === nextNumber || GENERATED_ID.test(text) || /^\d\d:[\d:.,]*(?: [->\d :.,]*)?$/.test(text),
  );
