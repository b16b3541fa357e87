import { collapseSpace } from "../../../../base/text.ts";
import { CHAT_WARNING } from "../../../messages.ts";
import {
  areInitials,
  isSentenceCase,
  type Likeness,
  likenessOf,
  MAX_LABEL,
  withoutBracketedColons,
} from "../../../names/labels.ts";
import { readsAsSentence } from "../../common/boilerplate.ts";
import { countEach } from "../../common/count-each.ts";
import { type Line, SHORT_LINE } from "../../common/lines.ts";
import { bareTime, DATE_BEFORE, EARLY_START, secondsOf, TIME } from "../../common/times.ts";
import type { Layout, Opening } from "./layout.ts";

// Layouts in which a name and a time stand above the speech.

const NAME = String.raw`(?<name>\S(?:.{0,${MAX_LABEL}}?\S)??)`;
const AT = `(?<time>${TIME})`;

/** `firm` shapes do not occur in speech, so any name is believed once the file is known to use them. */
type Shape = { name: string; pattern: RegExp; firm: boolean };
const shape = (name: string, firm: boolean, source: string): Shape => ({ name, firm, pattern: new RegExp(source) });

const SHAPES: readonly Shape[] = [
  shape("zoom-captions", true, String.raw`^\[${NAME}\]\s+${AT}$`),
  shape("zoom-chat", true, String.raw`^${AT}\s+From\s+${NAME}(?:\s+[Tt]o\s+[^:]{1,80})?:(?<said>.*)`),
  shape("name-time", true, String.raw`^${NAME}(?:\s{2,8}|\t)${AT}(?![\d:])(?<said>.*)`),
  shape("name-time", true, String.raw`^${NAME}:?\s*[[(]${DATE_BEFORE}${AT}(?: ?[-–] ?${TIME})?[\])]:?$`),
  shape("name-time", false, String.raw`^${NAME}\s+[-–—|•·]\s+${AT}:?$`),
  shape("name-time", false, String.raw`^${NAME}\s${AT}:?$`),
  shape("name-time", false, String.raw`^${NAME}:?\s${AT}(?<said>\s.*|$)`),
  shape("time-name", false, String.raw`^@?${AT}\s+[-–—|•·]\s+${NAME}$`),
  shape("time-name", false, String.raw`^[[(]?${AT}[\])]?\s+${NAME}$`),
];

const HAS_TIME = /\d:\d\d/;

type Candidate = Opening & { speaker: string; at: number };

export function headedLayouts(lines: readonly Line[], tool: string | undefined): Layout[] {
  const toolsOwn = tool === "fathom" || tool === "fireflies" ? "time-name" : undefined;
  const withTime: number[] = [];
  lines.forEach(({ text }, at) => {
    if (HAS_TIME.test(text.slice(0, SHORT_LINE))) withTime.push(at);
  });
  const sameLine = SHAPES.map((each) => {
    const candidates = withTime.flatMap((at) => matchShape(each, lines[at]?.text ?? "", at) ?? []);
    return {
      ...judge(each.name, candidates, lines, each.firm, toolsOwn),
      timeOfDay: each.name.startsWith("zoom"),
      warnings: each.name === "zoom-chat" ? [CHAT_WARNING] : [],
    };
  });
  const bare = withTime.filter((at) => bareTime(lines[at]));
  const stacked = [1, -1].map((offset) => {
    const candidates = bare.flatMap((at) => matchStack(lines, at, offset) ?? []);
    const layout = judge(offset > 0 ? "time-name" : "name-time", candidates, lines, false, toolsOwn);
    return layout.openings.size * 2 > bare.length ? withAvatars(layout, lines) : { ...layout, score: 0 };
  });
  return [...sameLine, ...stacked];
}

function matchShape({ pattern, name }: Shape, text: string, at: number): Candidate | undefined {
  const found = pattern.exec(text.slice(0, SHORT_LINE))?.groups;
  if (!found?.name || !found.time || (found.said === undefined && text.length > SHORT_LINE)) return undefined;
  const said = found.said === undefined ? "" : found.said + text.slice(SHORT_LINE);
  // "Dana: 4:30" is an answer, and "0:03 Dana: Hi" is a labelled line.
  if (name !== "zoom-captions" && /:(?:\s|$)/.test(withoutBracketedColons(found.name))) return undefined;
  const speaker = collapseSpace(found.name);
  return { at, speaker, start: secondsOf(found.time), said: said.replace(/^:/, ""), lines: 1 };
}

/** A time alone on its line, with the name on the line below (1) or above (-1). */
function matchStack(lines: readonly Line[], timeAt: number, offset: number): Candidate | undefined {
  const name = lines[timeAt + offset];
  if (!name || name.text.length > MAX_LABEL || bareTime(name)) return undefined;
  if (/:\s/.test(withoutBracketedColons(name.text))) return undefined;
  const speaker = collapseSpace(name.text).replace(/:$/, "");
  const start = secondsOf(bareTime(lines[timeAt]) ?? "");
  return { at: Math.min(timeAt, timeAt + offset), speaker, start, said: "", lines: 2 };
}

const CONFIDENCE: Record<Likeness, number> = { sure: 1, word: 0.6, loose: 0.3, topic: 0, phrase: 0, never: 0 };

/** `toolsOwn` names the layout of the tool that signed the file: a few words in its place for a name are one. */
function judge(name: string, all: Candidate[], lines: readonly Line[], firm: boolean, toolsOwn?: string): Layout {
  const counts = countEach(all.map((each) => each.speaker));
  const likenesses = new Map([...counts.keys()].map((speaker) => [speaker, likenessOf(speaker)]));
  const starts = new Set(all.map((each) => each.at));
  const openings = new Map<number, Opening>();
  const runOn = all.filter((each) => each.said.trim()).length;
  let score = 0;
  let spoken = 0;
  let latest = 0;
  for (const candidate of all) {
    const { at, speaker, start = 0 } = candidate;
    const recurs = (counts.get(speaker) ?? 0) > 1;
    const below = at + candidate.lines;
    const speaks = candidate.said.trim() !== "" || (below < lines.length && !starts.has(below));
    const setApart = lines[at]?.gap === true;
    let likeness = likenesses.get(speaker) ?? "never";
    const inPlace = name === toolsOwn && setApart && speaks && !readsAsSentence(speaker);
    if (inPlace && (likeness === "phrase" || likeness === "topic") && speaker.split(" ").length < 6) likeness = "loose";
    if (candidate.said.trim() && !recurs && runOn * 2 < all.length) continue;
    if (firm && !candidate.said.trim()) {
      if (CONFIDENCE[likeness] === 0 && !setApart && !recurs && name !== "zoom-captions") continue;
    } else if (CONFIDENCE[likeness] === 0 || isDate(speaker)) continue;
    else if (!firm && !recurs && (!speaks || (likeness !== "sure" && !setApart && start < latest))) continue;
    else if (!firm && !recurs && !setApart && isSentenceCase(speaker) && likeness !== "sure") continue;
    openings.set(at, candidate);
    latest = start;
    if (speaks) spoken++;
    score += (firm || (recurs && speaks) ? 1 : CONFIDENCE[likeness]) + (setApart ? 0.05 : 0);
  }
  // Timed notes ("0:05 Intro") have a line for each time and nothing, or little that is a name, above their text.
  const isSparse = runOn > 0 && openings.size * 3 < lines.length;
  const namesRecur = all.length <= 6 || counts.size * 4 <= all.length * 3;
  const takesTurns = !isSparse && namesRecur && spoken * 2 > all.length && score >= Math.max(1, all.length * 0.4);
  // One heading alone, "Maya Okafor 4:30", is the title of some notes unless a recording could start there.
  const believable = firm ? score > 0 : takesTurns && (openings.size > 1 || latest < EARLY_START);
  return { name, openings, score: believable ? score : 0, timed: true };
}

/** The date line of a header also ends in a time. */
const isDate = (label: string): boolean =>
  /\b(?:19|20)\d\d\b|\d[/.]\d|^\p{L}+\.?,? (?:\p{L}+ )?\d\d?(?:,| at)$/u.test(label);

/** A copy from a web page has each avatar's initials above the name. One such line alone may be someone's "OK". */
function withAvatars(layout: Layout, lines: readonly Line[]): Layout {
  const openings = new Map<number, Opening>();
  let firstSpeech = -1;
  let avatars = 0;
  for (const [at, opening] of layout.openings) {
    const above = at - 1 > firstSpeech && areInitials(lines[at - 1]?.text ?? "", opening.speaker ?? "") ? 1 : 0;
    openings.set(at - above, { ...opening, lines: opening.lines + above });
    avatars += above;
    firstSpeech = at + opening.lines;
  }
  return avatars > 1 && avatars * 3 > openings.size ? { ...layout, openings } : layout;
}
