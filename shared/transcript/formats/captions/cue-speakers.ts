import { decodeXML } from "entities/decode";
import {
  chooseSpeakers,
  doubtWarning,
  isUnnamed,
  type Labelled,
  likenessOf,
  looksLikeName,
  MAX_LABEL,
  splitLabel,
} from "../../names/labels.ts";
import type { Reading, Turn } from "../../types.ts";
import { countEach } from "../common/count-each.ts";

/** `voice` is a name given outside the cue's text. `topIsBlank`: an empty line follows the timing. */
export type Cue = { start: number; end: number; lines: string[]; voice?: string; topIsBlank: boolean };

type Attributed = Pick<Reading, "pieces" | "warnings">;

const VOICE = /<v(?:\.[^\s<>]{1,80})?(?:\s([^<>]{0,200}))?>/;
const TAG =
  /<\/?(?:c(?:\.[^\s<>]{1,80})?|lang [\w-]{1,20}|font [^<>]{1,200})>|<\/(?:v|lang|font)>|<\d[\d:.]{4,12}>|\{\\an?\d\}/g;
const SOUND =
  /^(?:.* )?(?:music|applause|laugh\w*|silence|inaudible|crosstalk|noise|cough\w*|sighs?|chuckl\w*|throat|typing|ring(?:s|ing)|beep\w*|pause|blank_audio)$/i;

/** Finds how a file's cues name their speakers, and gives each its own. `hasMarkup`: tags and entities are syntax. */
export function attributeCues(all: readonly Cue[], hasMarkup: boolean): Attributed {
  const spoken = all.filter((cue) => cue.lines.length > 0);
  if (spoken.some((cue) => cue.voice !== undefined || cue.lines.some((line) => VOICE.exec(line)?.[1]))) {
    return { pieces: spoken.flatMap(splitAtVoices), warnings: [] };
  }
  const cues = hasMarkup
    ? spoken.map((cue) => ({ ...cue, lines: plainText(cue.lines.join("\n")).split("\n") }))
    : spoken;
  const pieces = byBracketedLine(cues) ?? byFirstLine(cues);
  return pieces ? { pieces, warnings: [] } : byLabel(cues);
}

/** Only real tags go, and before entities are decoded: Zoom escapes nothing, so `p < 0.05` and `<div>` are speech. */
function plainText(markup: string): string {
  if (!/[<&{]/.test(markup)) return markup;
  let text = markup.replace(TAG, "");
  for (const tag of ["i", "b", "u"]) {
    if (text.includes(`</${tag}>`)) text = text.replaceAll(`<${tag}>`, "").replaceAll(`</${tag}>`, "");
  }
  return decodeXML(text.replaceAll("&nbsp;", " ").replace(/&(?:lrm|rlm);/g, ""));
}

function splitAtVoices({ lines, start, voice }: Cue): Turn[] {
  const parts = lines.join(" ").split(VOICE);
  const pieces: Turn[] = [{ speaker: voice || null, text: plainText(parts[0] ?? "").replace(/^-\s*$/, ""), start }];
  for (let at = 1; at < parts.length; at += 2) {
    pieces.push({ speaker: plainText(parts[at] ?? "").trim() || null, text: plainText(parts[at + 1] ?? ""), start });
  }
  return pieces;
}

/** Meet: `(Name)` on a line of its own, and `-` between two speakers in one cue. */
function byBracketedLine(cues: readonly Cue[]): Turn[] | undefined {
  const nameOn = (line = ""): string | undefined => {
    const name = line.length <= MAX_LABEL ? /^\((.*)\)$/.exec(line)?.[1] : undefined;
    return name !== undefined && !SOUND.test(name) ? name : undefined;
  };
  const named = cues.filter((cue) => cue.lines.length > 1 && nameOn(cue.lines[0]) !== undefined);
  if (named.length * 2 < cues.length) return undefined;
  const known = new Set(named.map((cue) => nameOn(cue.lines[0])));
  const pieces: Turn[] = [];
  let speaker: string | null = null;
  for (const { lines, start } of cues) {
    lines.forEach((text, at) => {
      const name = nameOn(text);
      if (name !== undefined && (at === 0 || lines[at - 1] === "-" || known.has(name))) speaker = name || null;
      else if (text !== "-" || nameOn(lines[at + 1]) === undefined) pieces.push({ speaker, text, start });
    });
  }
  return pieces;
}

/** Older Teams: the name is the cue's first line. Wrapped captions have a first line too, but not one that recurs. */
function byFirstLine(cues: readonly Cue[]): Turn[] | undefined {
  const tall = cues.filter((cue) => cue.lines.length > 1);
  const counts = countEach(tall.map((cue) => cue.lines[0] ?? ""));
  const names = new Set<string>();
  let certain = 0;
  for (const [line, count] of counts) {
    const likeness = splitLabel(line) ? "never" : likenessOf(line);
    if (likeness === "never" || (count < 3 && (likeness === "phrase" || likeness === "topic"))) continue;
    names.add(line);
    if (likeness === "sure" || count > 1) certain += count;
    else certain += likeness === "word" ? 0.6 : 0.3;
  }
  // In capitals, or in a script without them, any short line looks like a name.
  const namesRecur = tall.length <= 4 || counts.size * 4 <= tall.length * 3;
  if (tall.length * 2 < cues.length || certain * 2 <= tall.length || !namesRecur) return undefined;
  return cues.map(({ lines, start }) => {
    const [name = ""] = lines;
    const speaker = names.has(name) ? name : null;
    return { speaker, text: lines.slice(speaker ? 1 : 0).join(" "), start };
  });
}

type Label = Labelled & { bracketed?: boolean };

function anyLabelOn(line: string): Label | undefined {
  const text = line.replace(/^(?:>>|-)\s*/, "");
  const [head, label] = /^\[([^[\]]{1,100})\]\s+(?=\S)/.exec(text) ?? [];
  const labelled = splitLabel(text);
  if (labelled && (!label || looksLikeName(labelled.label))) return labelled;
  return head && label && !SOUND.test(label) ? { label, said: text.slice(head.length), bracketed: true } : labelled;
}

/** Brackets hold sounds too. They hold names if nearly every cue has them, or two names recur, or they number voices. */
function bracketsHoldNames(labels: readonly (Label | undefined)[]): boolean {
  const inBrackets = labels.flatMap((each) => (each?.bracketed ? each.label : []));
  const counts = [...countEach(inBrackets)];
  return (
    inBrackets.length > labels.length * 0.8 ||
    counts.some(([label]) => /\p{L}.*\d/u.test(label) && isUnnamed(label)) ||
    counts.filter(([label, count]) => count > 1 && looksLikeName(label)).length > 1
  );
}

const lowerCaseShare = (texts: readonly string[]): number =>
  texts.filter((text) => /^\p{Ll}/u.test(text)).length / texts.length;

/** `Name: words`, on every cue (Zoom) or only where the speaker changes (most SRT). */
function byLabel(cues: readonly Cue[]): Attributed {
  const found = cues.map((cue) => anyLabelOn(cue.lines[0] ?? ""));
  const inBrackets = bracketsHoldNames(found);
  const believed = (label: Label | undefined): Label | undefined =>
    label?.bracketed && !inBrackets ? undefined : label;
  const labelOn = (line: string): Label | undefined => believed(anyLabelOn(line));
  const labels = found.map(believed);
  const candidates = labels.filter((each) => each !== undefined);
  const repeats = labels.filter((each, at) => each && each.label === labels[at - 1]?.label).length;
  const unlabelled = cues.length - candidates.length;
  const everyCue = repeats > 0 && repeats * 4 >= unlabelled && (repeats > 3 || candidates.length > unlabelled);
  const afterDash = cues.flatMap((cue) =>
    cue.lines.slice(1).flatMap((line) => (/^[->]/.test(line) && labelOn(line)) || []),
  );
  const isRegular = everyCue || (cues.length > 1 && candidates.length === cues.length);
  const { speakers, recurring, warnings } = chooseSpeakers(
    [...candidates, ...afterDash],
    isRegular ? "by-tool" : "some-lines",
  );
  const first = labels.findIndex((each) => each && speakers.has(each.label));
  const openers = candidates.filter((each) => speakers.has(each.label)).map((each) => each.said);
  const isDense = openers.length * 2 >= cues.length;
  // A turn opens with a capital at least as often as a cue that continues one. "Value Error: bad shape" does not.
  const runsOn =
    lowerCaseShare(openers) > 0.5 &&
    lowerCaseShare(cues.flatMap((cue, at) => (labels[at] ? [] : (cue.lines[0] ?? "")))) < 0.2;
  const opensFile =
    first === 0
      ? isDense || openers.length > 1
      : first > 0 && first < 4 && speakers.size > 1 && (isDense || recurring > 0);
  const hasSpeakers = everyCue || (!runsOn && (recurring > 1 || opensFile));
  const isDoubtful = hasSpeakers ? !everyCue && !isDense && recurring === 0 : speakers.size > 0;

  const pieces: Turn[] = [];
  let speaker: string | null = null;
  cues.forEach(({ lines, start }, index) => {
    // Where a tool names every cue, one without a name is a voice that it could not place.
    if (everyCue) speaker = null;
    let piece: Turn | undefined;
    lines.forEach((line, at) => {
      const labelled = at === 0 ? labels[index] : labelOn(line);
      const named = hasSpeakers && labelled && speakers.has(labelled.label) ? labelled : undefined;
      const changes = line.startsWith(">>");
      if (named || changes) speaker = named?.label ?? null;
      const text = named?.said ?? (changes ? line.slice(2) : line);
      if (piece && !named && !changes) piece.text += ` ${text}`;
      else {
        piece = { speaker, text, start };
        pieces.push(piece);
      }
    });
  });
  return { pieces, warnings: isDoubtful ? [doubtWarning([...speakers])] : hasSpeakers ? warnings : [] };
}
