import type { Turn } from "../../transcript/types.ts";
import { continuesInNextCue } from "./subtitles.ts";
import { isTaskVerb } from "./verbs.ts";
import { isContentWord, type Span, sentenceSpans } from "./words.ts";

/** A clause whose grammar promises, requests or suggests something. `taskIn` decides whether it is really a task. */
export type Clause = Span & {
  /** Who is to do it. A `named` doer is in `name`. `nobody` is a bare to-do or a "we". */
  doer: "speaker" | "listener" | "imperative" | "named" | "nobody";
  /** The doer, or the person addressed: "Maya to rebuild…", "Maya, can you…". */
  name?: string;
  /**
   * `firm` is a commitment. `soft` is a suggestion until it gets a due date or is accepted. `loose` is wording that
   * people often use without setting a task ("you'll get…", "let's look…"), so it needs further evidence.
   */
  force: "firm" | "soft" | "loose";
  /** The whole clause, verbatim. */
  said: string;
  /** From the verb on. */
  body: string;
  /** The text before it in its sentence, including the previous clause. */
  lead: string;
};

const WILL = "(?:['’]ll| will| shall|(?:['’]m| am|['’]re| are) (?:\\w+ly |also |just )?(?:going to|gonna))";
/** The phrases that start a clause, with the doer and force that each implies. */
const TRIGGERS: [Clause["doer"], Clause["force"], string][] = [
  [
    "listener",
    "firm",
    "(?:i(?:['’]d| would) (?:\\w+ly |also )?(?:like|love)|i(?:['’]ll| will)? (?:\\w+ly |also )?(?:want|need|ask)|i['’]m (?:going to|gonna) (?:ask|need)) you to",
  ],
  [
    "listener",
    "firm",
    "(?:can|could|would|will) you(?: please)?|please|make sure (?:that you|you|to)|be sure to|let['’]s have you",
  ],
  ["listener", "firm", "(?:don['’]t forget|(?<!\\b(?:i|to|ll) )remember) to"],
  [
    "listener",
    "firm",
    "your (?:\\w+ )?(?:task|homework|job|goal|assignment|step)(?: (?:for|this) [\\w ]{1,20}?)? (?:is|will be) to",
  ],
  [
    "listener",
    "soft",
    `you${WILL} (?:need|have) to|you (?:should|could|need to|have to|ought to|must|might(?: want to)?)`,
  ],
  [
    "listener",
    "soft",
    "why don['’]t you|i(?:['’]d| would)? (?:suggest|recommend)(?: that)? you|it would be (?:good|great) if you(?: could)?",
  ],
  [
    "speaker",
    "firm",
    `i${WILL}(?: need to| have to)?|i (?:promise|plan|intend|commit) to|i['’]m planning to|(?<!\\w )me to|remind me to`,
  ],
  ["speaker", "soft", "i (?:should|need to|have to|must)|i['’]ve got to|(?:shall|should) i|(?:want|like) me to"],
  ["speaker", "loose", "i (?:can|could)|let me"],
  ["listener", "loose", `you${WILL}`],
  ["nobody", "loose", `we${WILL}|we (?:can|should|need to|have to)|let['’]s`],
];
const TRIGGER = new RegExp(
  `\\b(?:what (?=[\\w'’ ]{4,30} do is))?(?:${TRIGGERS.map(([, , pattern]) => `(${pattern})`).join("|")})(?: do is(?: to)?)?(?![\\w'’])`,
  "gi",
);

const NAME =
  "\\p{Lu}[\\p{L}-]{1,30}(?: \\p{Lu}[\\p{L}'’-]{1,30})?|(?<=^|^[-*•] )\\p{Ll}{2,30}|student|mentor|s?he|her|him";
const NAMED_DOER = new RegExp(
  `(?<=^|[,;:(*•-] |\\] |\\b(?:and|that|[Aa]sked) )(${NAME})(?:['’]ll| (?:to|will|(?:needs|agreed|has|is|is going|promised|plans) to)|( should| might| could)|:| -+>?| →) (?=([a-zA-Z]+)( (?:the|an?|her|his|their) )?)`,
  "gu",
);
const TO_DO = /^(?:[-*•] )?(?:\[ ?\]|(?:to[- ]?do|action(?: items?)?|homework|hw|next steps?)\s?[:–-])\s?/i;
const NOT_A_NAME =
  /^(?:I|We|You|It|This|That|They|There|How|What|Which|Who|Need|Needs|Want|Wants|Try|Time|Going|Have|Just|And|But|So|Then|Remember|Me|Not|Able|Happy|Easy|Hard|Good|Nice|Like|Used|Where|When|\w+(?:ed|ing))\b/i;
const FILLER =
  "(?:and|but|so|then|also|just|um+|uh+|erm?|like|you know|okay|ok|right|well|yeah|yes|great|good|first|second|finally|now|maybe|perhaps|please|definitely|probably|actually|really|certainly|still|go ahead and|go and|try to|try and|make sure to|make sure i|be sure to|kind of|sort of)";
const OPENING = new RegExp(
  `^(?:[-*•] |\\d\\d?[.)] )?(?:${FILLER}[, ]+){0,6}(?:(?:by|for|before|over|this|between) [^,.]{2,40}, )?(?:${FILLER}[, ]+){0,3}`,
  "i",
);
const BEFORE_VERB = new RegExp(`^[\\s,.…–—-]{0,6}(?:${FILLER}[, ]+){0,6}`, "i");
const TRAILING_CONJUNCTION = /(?:[\s,;:–—-]{1,4}(?:and|but|so|then|also|plus|while|um|uh)){0,4}[\s,;:.!?–—-]{0,6}$/i;

/** In characters. Speech recognition can produce pages without a full stop, and no task takes this long to say. */
const MAX_CLAUSE_LENGTH = 300;

type Trigger = Span & Pick<Clause, "doer" | "force" | "name">;

function triggersIn(sentence: string): Trigger[] {
  const triggers: Trigger[] = [];
  for (const match of sentence.matchAll(TRIGGER)) {
    const [doer = "nobody", force = "soft"] = TRIGGERS.find((_, index) => match[index + 1]) ?? [];
    const to = match.index + match[0].length;
    // A "please" at the end of a sentence does not start a clause.
    if (!/\w/.test(sentence.slice(to, to + 8))) continue;
    const name = /(?:^|[,.] )(\p{Lu}\p{L}+), $/u.exec(sentence.slice(Math.max(0, match.index - 30), match.index))?.[1];
    triggers.push({ from: match.index, to, doer, force, name: doer === "listener" ? name : undefined });
  }
  const toDo = TO_DO.exec(sentence)?.[0].length ?? 0;
  for (const { 0: text, 1: name = "", 2: soft, 3: verb = "", 4: object, index } of sentence.matchAll(NAMED_DOER)) {
    if (index < toDo || NOT_A_NAME.test(name) || !(isTaskVerb(verb) || (object && isContentWord(verb)))) continue;
    triggers.push({ from: index, to: index + text.length, doer: "named", force: soft ? "soft" : "firm", name });
  }
  const opening = toDo || (OPENING.exec(sentence)?.[0].length ?? 0);
  if (!triggers.some(({ from }) => from <= opening)) {
    const verb = /^([a-z-]+) (?!(?:is|was|are|were|of|has|went|looks|you)\b)/i.exec(
      sentence.slice(opening, opening + 40),
    )?.[1];
    if (toDo) triggers.push({ from: toDo, to: toDo, doer: "nobody", force: "firm" });
    else if (verb && isTaskVerb(verb))
      triggers.push({ from: opening, to: opening, doer: "imperative", force: "loose" });
  }
  return triggers
    .sort((a, b) => a.from - b.from)
    .filter((trigger, index) => trigger.from >= (triggers[index - 1]?.to ?? 0));
}

function clausesInSentence(sentence: string, offset: number): Clause[] {
  const triggers = triggersIn(sentence);
  return triggers.flatMap((trigger, index): Clause[] => {
    const limit = Math.min(triggers[index + 1]?.from ?? sentence.length, trigger.to + MAX_CLAUSE_LENGTH);
    const rest = sentence.slice(trigger.to, limit).split(/;|\s[–—]\s/)[0] ?? "";
    const wholeWords = rest.length === MAX_CLAUSE_LENGTH ? rest.slice(0, rest.lastIndexOf(" ")) : rest;
    const tail = wholeWords.slice(0, -40) + wholeWords.slice(-40).replace(TRAILING_CONJUNCTION, "");
    const body = tail.replace(BEFORE_VERB, "");
    if (!body) return [];
    const previous = triggers[index - 1];
    const lead = sentence.slice(Math.max(previous?.from ?? 0, trigger.from - 120), trigger.from);
    const { doer, force, name } = trigger;
    const said = sentence.slice(trigger.from, trigger.to) + tail;
    return [
      { from: offset + trigger.from, to: offset + trigger.from + said.length, doer, force, name, said, body, lead },
    ];
  });
}

/** A turn's text, completed from the following subtitle cues if its last sentence continues there. */
function textWithRestOfSentence(turns: readonly Turn[], turn: number): string {
  let speech = turns[turn - 1]?.text ?? "";
  for (let next = turn; next < turn + 4 && continuesInNextCue(turns, next); next++) {
    if (/[.?!。]["”']?$/.test(speech.slice(-2))) break;
    const text = turns[next]?.text ?? "";
    speech += ` ${text.slice(0, sentenceSpans(text)[0]?.to)}`;
  }
  return speech;
}

/** The clauses that start in a turn. The last may end beyond it, in the next cue. */
export function clausesIn(turns: readonly Turn[], turn: number): Clause[] {
  const length = turns[turn - 1]?.text.length ?? 0;
  return clausesOf(textWithRestOfSentence(turns, turn)).filter(({ from }) => from < length);
}

export function clausesOf(text: string): Clause[] {
  return sentenceSpans(text).flatMap(({ from, to }) => {
    const sentence = text.slice(from, to).trimStart();
    return clausesInSentence(sentence, to - sentence.length);
  });
}
