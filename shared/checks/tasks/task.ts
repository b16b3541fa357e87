import { collapseSpace } from "../../base/text.ts";
import type { Clause } from "../language/clauses.ts";
import { findDueWords } from "../language/due-phrases.ts";
import { isTalkVerb, isTaskVerb } from "../language/verbs.ts";
import { capitalised, isContentWord, stemsIn, withoutHesitations, wordsOf } from "../language/words.ts";

export type Task = {
  /** A short imperative, without its deadline. */
  text: string;
  verb: string;
  dueWords?: string;
  /** It has a deadline beyond the session. */
  isLater: boolean;
  /** It names its object, as "I'll do that" does not. */
  isConcrete: boolean;
  isHedged: boolean;
};

const ASIDE =
  /,? (?:because|so that|since|and so)\b|, (?:so|which|if|but|okay|ok|right|yeah|please|i|it['’]s|that['’]s)\b/i;
const TRAILING = /(?:[ ,]{1,3}(?:please|for me|for you|as well|too|then|at the latest|and|by|due)){0,4}[ ,:(-]{0,6}$/i;

/** A clause without its hesitations, stutters and reasons. */
function coreOf(body: string): string {
  const fluent = withoutHesitations(body).replace(/\b([a-z]+)(?:,? +\1\b)+/gi, "$1");
  return collapseSpace(fluent.split(ASIDE)[0] ?? "");
}

/** "send you my notes tonight" becomes "Send my notes". */
function imperativeOf(core: string, dueWords: string | undefined): string {
  const task = collapseSpace(dueWords ? core.replace(dueWords, " ") : core)
    .replace(/^be (send|email|work|finish|review|read|push|upload)ing\b/i, "$1")
    .replace(/^(send|email) (?:you|me) (?=\w)/i, "$1 ")
    .replace(/ ?\( ?\)/g, "")
    .replace(/ ,/g, ",")
    .replace(TRAILING, "");
  return capitalised(task);
}

const IN_CALL = new RegExp(
  [
    // The call's own furniture.
    "\\b(?:screen|camera|mic|microphone|(?:in|into) the chat|this (?:tab|window|cell)|out loud|louder|bigger)\\b",
    // Here and now.
    "\\b(?:right now|real quick|quickly|(?:a|one) (?:sec|second|moment|minute)|for now|right back|over here)\\b",
    "\\b(?:now|here)$|\\b(?:that again|together)\\b|^(?!share).* with you\\b",
    // Steering the talk.
    "^(?:pull|bring|open|wrap) (?:\\w+ )?up\\b|^(?:start|get started) (?:with|by|off)\\b|^move on|^go (?:first|next)",
    "^(?:turn|hand|pass) (?:\\w+ )?(?:over|off|on|back)|^get (?:back |on )?to (?:that|this|it)|^give (?:you|us) (?:some|an?) ",
    // Figures of speech.
    "^(?:do my best|put it (?:this|another)|take that as|make (?:a note|sense|clear))",
    "^(?:leave (?:it|that|you)|keep (?:it|this|that|going)|read (?:it|that|this|me|out))\\b",
  ].join("|"),
  "i",
);
const HYPOTHETICAL =
  /\b(?:if|unless|suppose|supposing|imagine|whether|in case|otherwise|for example|for instance|one day|someday|eventually|doubt|(?:don['’]t|not) (?:think|know|sure))\b/i;
const REPORTED_OR_HABITUAL =
  /\b(?:say|said|says|told|thought|how|what|why|where|usually|normally|sometimes|often|always|whenever|every time)\b/i;
const HEDGE =
  /\b(?:maybe|perhaps|might|probably|possibly|hopefully|at some point|optional(?:ly)?|if (?:i|you) (?:have|get|want|like|feel|can))\b/i;
/** Any "if" but those of "see if" and "if that's okay". */
const CONDITION = /(?<!\b(?:see|check|ask|out) )\bif\b/i;
const POLITE_IF = /\bif (?:that['’]s|it['’]s|that) (?:ok|okay|alright|all right|fine|helps|works)\b/gi;
const FRONTED_DUE = /^(?:\w+,? ){0,3}(?:by|for|before|over|this|tonight|tomorrow|on)\b[^,]*,? ?(?:\w+ ){0,2}$/i;
const OBJECT = /^(?:the|an?|my|your|those|these|it|that|up|some)$/;

function isOnlyImagined(lead: string): boolean {
  const nearest = lead.split(/\b(?:but|so|and)\b|[;:]/).at(-1) ?? "";
  return (HYPOTHETICAL.test(nearest) || REPORTED_OR_HABITUAL.test(nearest)) && !HEDGE.test(lead);
}

function opensWithWork({ text, verb, dueWords = "", isLater, isConcrete }: Task): boolean {
  // With a day of its own, talk is a task too: "I'll talk to my manager by Thursday."
  if (isLater && /^(?:talk|speak|let \w+ know|come up with)\b/i.test(text))
    return !/next (?:time|session|week)/i.test(dueWords);
  if (isTalkVerb(verb) || /^(?:do not|don['’]t|have (?:been|to say|no))\b/i.test(text)) return false;
  if (isTaskVerb(verb) || /^(?:take|have) (?:a|another) (?:look|go|pass|read)|^go (?:through|over)/i.test(text))
    return true;
  // No list holds every verb: an unknown word counts as one when an object or a deadline follows it.
  const hasObject = OBJECT.test(text.split(" ")[1] ?? "");
  if (verb === "have") return hasObject && isLater;
  return isContentWord(verb) && (hasObject || (isLater && isConcrete));
}

/** The work that a clause speaks of, unless it is only talk, done during the call, or imagined. */
export function taskIn(clause: Clause): Task | undefined {
  const lead = clause.lead.replace(POLITE_IF, "");
  const core = coreOf(clause.body);
  const due = findDueWords(core) ?? (FRONTED_DUE.test(lead) ? findDueWords(lead) : undefined);
  const text = imperativeOf(core, due);
  const [verb = "", ...rest] = wordsOf(text.replace(/^re-/i, "re")).map(({ key }) => key);
  const task: Task = {
    text,
    verb,
    // The words must be verbatim, which "by Friday" out of "by, um, Friday" is not.
    dueWords: !due || (lead + clause.body).includes(due) ? due : findDueWords(clause.body),
    // "Today" is mostly the session itself.
    isLater: !!due && !/^(?:for )?today$/i.test(due),
    isConcrete: rest.some(isContentWord),
    isHedged: CONDITION.test(clause.body.replace(POLITE_IF, "")) || HEDGE.test(`${lead.slice(-40)}${clause.said}`),
  };
  const isInCall = !task.isLater && (!task.isConcrete || IN_CALL.test(core) || /\btoday,? $/i.test(lead));
  return verb && opensWithWork(task) && !isInCall && !isOnlyImagined(lead) ? task : undefined;
}

/** The first word of a task's text, which is an imperative. */
export const verbOf = (task: string): string => task.split(" ", 1)[0]?.toLowerCase() ?? "";

/** The stems of a task without its verb, so that "get the pipeline done" matches "rebuild the pipeline". */
export const objectOf = (task: string): Set<string> => stemsIn(task.replace(/^\S+/, ""));
