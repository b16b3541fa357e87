import { decodeXML } from "entities/decode";
import {
  chooseSpeakers,
  isUnnamed,
  type Labelled,
  labelKind,
  looksLikeName,
  MAX_LABEL,
  splitLabel,
  uncertainSpeakerWarning,
} from "../../names/labels.ts";
import type { ParsedTranscript, Turn } from "../../types.ts";
import { countEach } from "../common/count-each.ts";

/** `voice` is a speaker named outside the cue's text, as Webex does. `topIsBlank`: an empty line follows the timing. */
export type Cue = { start: number; end: number; lines: string[]; id?: string; voice?: string; topIsBlank: boolean };

type Attributed = Pick<ParsedTranscript, "pieces" | "warnings">;

const VOICE_TAG = /<v(?:\.[^\s<>]{1,80})?(?:\s([^<>]{0,200}))?>/;
const TAG =
  /<\/?(?:c(?:\.[^\s<>]{1,80})?|lang [\w-]{1,20}|font [^<>]{1,200})>|<\/(?:v|lang|font)>|<\d[\d:.]{4,12}>|\{\\an?\d\}/g;
const SOUND =
  /^(?:.* )?(?:music|applause|laugh\w*|silence|inaudible|crosstalk|noise|cough\w*|sighs?|chuckl\w*|throat|typing|ring(?:s|ing)|beep\w*|pause|blank_audio)$/i;

/**
 * Works out how the cues name their speakers, and gives each cue its speaker. `hasMarkup`: the format has tags and
 * entities, which are not part of the speech.
 */
export function attributeCues(all: readonly Cue[], hasMarkup: boolean): Attributed {
  const spoken = all.filter((cue) => cue.lines.length > 0);
  if (spoken.some((cue) => cue.voice !== undefined || cue.lines.some((line) => VOICE_TAG.exec(line)?.[1]))) {
    return { pieces: spoken.flatMap(splitAtVoiceTags), warnings: [] };
  }
  const cues = hasMarkup
    ? spoken.map((cue) => ({ ...cue, lines: plainText(cue.lines.join("\n")).split("\n") }))
    : spoken;
  const pieces = byBracketedLine(cues) ?? byFirstLine(cues);
  return pieces ? { pieces, warnings: [] } : byLabel(cues);
}

/**
 * Captions are not XML: Zoom escapes nothing, so `p < 0.05` and `<div>` are speech. Only known caption tags are
 * removed, and before entities are decoded, so that an escaped tag stays.
 */
function plainText(markup: string): string {
  if (!/[<&{]/.test(markup)) return markup;
  let text = markup.replace(TAG, "");
  for (const tag of ["i", "b", "u"]) {
    if (text.includes(`</${tag}>`)) text = text.replaceAll(`<${tag}>`, "").replaceAll(`</${tag}>`, "");
  }
  return decodeXML(text.replaceAll("&nbsp;", " ").replace(/&(?:lrm|rlm);/g, ""));
}

function splitAtVoiceTags({ lines, start, voice }: Cue): Turn[] {
  const parts = lines.join(" ").split(VOICE_TAG);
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

/** Older Teams: the name is the cue's first line. Unlike the first line of a wrapped caption, a name recurs. */
function byFirstLine(cues: readonly Cue[]): Turn[] | undefined {
  const multiLine = cues.filter((cue) => cue.lines.length > 1);
  const counts = countEach(multiLine.map((cue) => cue.lines[0] ?? ""));
  const names = new Set<string>();
  let nameScore = 0;
  for (const [line, count] of counts) {
    const kind = splitLabel(line) ? "notName" : labelKind(line);
    if (kind === "notName" || (count < 3 && (kind === "phrase" || kind === "topic"))) continue;
    names.add(line);
    if (kind === "name" || count > 1) nameScore += count;
    else nameScore += kind === "oneWord" ? 0.6 : 0.3;
  }
  // In capitals, or in a script without them, any short line looks like a name.
  const namesRecur = multiLine.length <= 4 || counts.size * 4 <= multiLine.length * 3;
  if (multiLine.length * 2 < cues.length || nameScore * 2 <= multiLine.length || !namesRecur) return undefined;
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

/**
 * Brackets may hold a sound or a name. They are read as names if nearly every cue has them, if one is a numbered
 * speaker, or if two names recur.
 */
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
  const accepted = (label: Label | undefined): Label | undefined =>
    label?.bracketed && !inBrackets ? undefined : label;
  const labelOn = (line: string): Label | undefined => accepted(anyLabelOn(line));
  const labels = found.map(accepted);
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
  const firstWords = candidates.filter((each) => speakers.has(each.label)).map((each) => each.said);
  const mostAreLabelled = firstWords.length * 2 >= cues.length;
  // If the words after the labels start in lower case while other cues do not, the labels are parts of sentences, as in
  // "Value Error: bad shape".
  const areMidSentence =
    lowerCaseShare(firstWords) > 0.5 &&
    lowerCaseShare(cues.flatMap((cue, at) => (labels[at] ? [] : (cue.lines[0] ?? "")))) < 0.2;
  const labelledFromStart =
    first === 0
      ? mostAreLabelled || firstWords.length > 1
      : first > 0 && first < 4 && speakers.size > 1 && (mostAreLabelled || recurring > 0);
  const hasSpeakers = everyCue || (!areMidSentence && (recurring > 1 || labelledFromStart));
  const isDoubtful = hasSpeakers ? !everyCue && !mostAreLabelled && recurring === 0 : speakers.size > 0;

  const pieces: Turn[] = [];
  let speaker: string | null = null;
  cues.forEach(({ lines, start }, index) => {
    // If the tool names a speaker on every cue, a cue without a name is from a speaker it could not identify.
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
  return { pieces, warnings: isDoubtful ? [uncertainSpeakerWarning([...speakers])] : hasSpeakers ? warnings : [] };
}
