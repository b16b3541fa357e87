import { collapseSpace } from "../../../../base/text.ts";
import { CHAT_WARNING } from "../../../messages.ts";
import {
  areInitials,
  isSentenceCase,
  type LabelKind,
  labelKind,
  MAX_LABEL,
  withoutBracketedColons,
} from "../../../names/labels.ts";
import { readsAsSentence } from "../../common/boilerplate.ts";
import { countEach } from "../../common/count-each.ts";
import { type Line, SHORT_LINE } from "../../common/lines.ts";
import { bareTime, DATE_BEFORE, EARLY_START, secondsOf, TIME } from "../../common/times.ts";
import type { Layout, TurnStart } from "./layout.ts";

// Layouts in which a name and a time stand above the speech.

const NAME = String.raw`(?<name>\S(?:.{0,${MAX_LABEL}}?\S)??)`;
const AT = `(?<time>${TIME})`;

/** A `distinctive` pattern does not occur in ordinary speech, so almost any name in it is accepted. */
type HeadingPattern = { name: string; pattern: RegExp; distinctive: boolean };
const heading = (name: string, distinctive: boolean, source: string): HeadingPattern => ({
  name,
  distinctive,
  pattern: new RegExp(source),
});

const HEADING_PATTERNS: readonly HeadingPattern[] = [
  heading("zoom-captions", true, String.raw`^\[${NAME}\]\s+${AT}$`),
  heading("zoom-chat", true, String.raw`^${AT}\s+From\s+${NAME}(?:\s+[Tt]o\s+[^:]{1,80})?:(?<said>.*)`),
  heading("name-time", true, String.raw`^${NAME}(?:\s{2,8}|\t)${AT}(?![\d:])(?<said>.*)`),
  heading("name-time", true, String.raw`^${NAME}:?\s*[[(]${DATE_BEFORE}${AT}(?: ?[-–] ?${TIME})?[\])]:?$`),
  heading("name-time", false, String.raw`^${NAME}\s+[-–—|•·]\s+${AT}:?$`),
  heading("name-time", false, String.raw`^${NAME}\s${AT}:?$`),
  heading("name-time", false, String.raw`^${NAME}:?\s${AT}(?<said>\s.*|$)`),
  heading("time-name", false, String.raw`^@?${AT}\s+[-–—|•·]\s+${NAME}$`),
  heading("time-name", false, String.raw`^[[(]?${AT}[\])]?\s+${NAME}$`),
];

const HAS_TIME = /\d:\d\d/;

type Candidate = TurnStart & { speaker: string; at: number };

export function nameAndTimeLayouts(lines: readonly Line[], tool: string | undefined): Layout[] {
  const toolLayout = tool === "fathom" || tool === "fireflies" ? "time-name" : undefined;
  const withTime: number[] = [];
  lines.forEach(({ text }, at) => {
    if (HAS_TIME.test(text.slice(0, SHORT_LINE))) withTime.push(at);
  });
  const sameLine = HEADING_PATTERNS.map((each) => {
    const candidates = withTime.flatMap((at) => matchHeading(each, lines[at]?.text ?? "", at) ?? []);
    return {
      ...scoreLayout(each.name, candidates, lines, each.distinctive, toolLayout),
      timeOfDay: each.name.startsWith("zoom"),
      warnings: each.name === "zoom-chat" ? [CHAT_WARNING] : [],
    };
  });
  const bare = withTime.filter((at) => bareTime(lines[at]));
  const twoLine = [1, -1].map((offset) => {
    const candidates = bare.flatMap((at) => matchTwoLineHeading(lines, at, offset) ?? []);
    const layout = scoreLayout(offset > 0 ? "time-name" : "name-time", candidates, lines, false, toolLayout);
    return layout.turnStarts.size * 2 > bare.length ? withAvatars(layout, lines) : { ...layout, score: 0 };
  });
  return [...sameLine, ...twoLine];
}

function matchHeading({ pattern, name }: HeadingPattern, text: string, at: number): Candidate | undefined {
  const found = pattern.exec(text.slice(0, SHORT_LINE))?.groups;
  if (!found?.name || !found.time || (found.said === undefined && text.length > SHORT_LINE)) return undefined;
  const said = found.said === undefined ? "" : found.said + text.slice(SHORT_LINE);
  // "Dana: 4:30" is an answer, and "0:03 Dana: Hi" is a labelled line.
  if (name !== "zoom-captions" && /:(?:\s|$)/.test(withoutBracketedColons(found.name))) return undefined;
  const speaker = collapseSpace(found.name);
  return { at, speaker, start: secondsOf(found.time), said: said.replace(/^:/, ""), lines: 1 };
}

/** A time alone on its line, with the name on the line below (1) or above (-1). */
function matchTwoLineHeading(lines: readonly Line[], timeAt: number, offset: number): Candidate | undefined {
  const name = lines[timeAt + offset];
  if (!name || name.text.length > MAX_LABEL || bareTime(name)) return undefined;
  if (/:\s/.test(withoutBracketedColons(name.text))) return undefined;
  const speaker = collapseSpace(name.text).replace(/:$/, "");
  const start = secondsOf(bareTime(lines[timeAt]) ?? "");
  return { at: Math.min(timeAt, timeAt + offset), speaker, start, said: "", lines: 2 };
}

const CONFIDENCE: Record<LabelKind, number> = {
  name: 1,
  oneWord: 0.6,
  maybeName: 0.3,
  topic: 0,
  phrase: 0,
  notName: 0,
};

/**
 * Keeps the candidates that really start a turn, and scores the layout.
 * `toolLayout` is the layout of the tool that wrote the file, if known. In that layout, any few words where the name
 * belongs are accepted as a name.
 */
function scoreLayout(
  name: string,
  all: Candidate[],
  lines: readonly Line[],
  distinctive: boolean,
  toolLayout?: string,
): Layout {
  const counts = countEach(all.map((each) => each.speaker));
  const kinds = new Map([...counts.keys()].map((speaker) => [speaker, labelKind(speaker)]));
  const starts = new Set(all.map((each) => each.at));
  const turnStarts = new Map<number, TurnStart>();
  const withSpeechOnLine = all.filter((each) => each.said.trim()).length;
  let score = 0;
  let spoken = 0;
  let latest = 0;
  for (const candidate of all) {
    const { at, speaker, start = 0 } = candidate;
    const recurs = (counts.get(speaker) ?? 0) > 1;
    const below = at + candidate.lines;
    const speaks = candidate.said.trim() !== "" || (below < lines.length && !starts.has(below));
    const afterBlankLine = lines[at]?.afterBlank === true;
    let kind = kinds.get(speaker) ?? "notName";
    const inPlace = name === toolLayout && afterBlankLine && speaks && !readsAsSentence(speaker);
    if (inPlace && (kind === "phrase" || kind === "topic") && speaker.split(" ").length < 6) kind = "maybeName";
    if (candidate.said.trim() && !recurs && withSpeechOnLine * 2 < all.length) continue;
    if (distinctive && !candidate.said.trim()) {
      if (CONFIDENCE[kind] === 0 && !afterBlankLine && !recurs && name !== "zoom-captions") continue;
    } else if (CONFIDENCE[kind] === 0 || isDate(speaker)) continue;
    else if (!distinctive && !recurs && (!speaks || (kind !== "name" && !afterBlankLine && start < latest))) continue;
    else if (!distinctive && !recurs && !afterBlankLine && isSentenceCase(speaker) && kind !== "name") continue;
    turnStarts.set(at, candidate);
    latest = start;
    if (speaks) spoken++;
    score += (distinctive || (recurs && speaks) ? 1 : CONFIDENCE[kind]) + (afterBlankLine ? 0.05 : 0);
  }
  // Rules out notes with times ("0:05 Intro"), where few of the labels recur or have speech below them.
  const isSparse = withSpeechOnLine > 0 && turnStarts.size * 3 < lines.length;
  const namesRecur = all.length <= 6 || counts.size * 4 <= all.length * 3;
  const takesTurns = !isSparse && namesRecur && spoken * 2 > all.length && score >= Math.max(1, all.length * 0.4);
  // A single heading, "Maya Okafor 4:30", is the title of some notes, unless its time is early enough to start a
  // recording.
  const fits = distinctive ? score > 0 : takesTurns && (turnStarts.size > 1 || latest < EARLY_START);
  return { name, turnStarts, score: fits ? score : 0, timed: true };
}

/** The date line of a header also ends in a time. */
const isDate = (label: string): boolean =>
  /\b(?:19|20)\d\d\b|\d[/.]\d|^\p{L}+\.?,? (?:\p{L}+ )?\d\d?(?:,| at)$/u.test(label);

/** A copy from a web page has each avatar's initials above the name. One such line alone may be someone's "OK". */
function withAvatars(layout: Layout, lines: readonly Line[]): Layout {
  const turnStarts = new Map<number, TurnStart>();
  let firstSpeech = -1;
  let avatars = 0;
  for (const [at, turnStart] of layout.turnStarts) {
    const above = at - 1 > firstSpeech && areInitials(lines[at - 1]?.text ?? "", turnStart.speaker ?? "") ? 1 : 0;
    turnStarts.set(at - above, { ...turnStart, lines: turnStart.lines + above });
    avatars += above;
    firstSpeech = at + turnStart.lines;
  }
  return avatars > 1 && avatars * 3 > turnStarts.size ? { ...layout, turnStarts } : layout;
}
