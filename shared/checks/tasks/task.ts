import { collapseSpace } from "../../base/text.ts";
import type { Clause } from "../language/clauses.ts";
import { findDueWords } from "../language/due-phrases.ts";
import { isTalkVerb, isTaskVerb } from "../language/verbs.ts";
import { capitalised, isContentWord, stemsIn, withoutHesitations, wordsOf } from "../language/words.ts";

export type Task = {
  /** A short imperative, without its due date. */
  text: string;
  verb: string;
  dueWords?: string;
  /** It is due after this session. */
  isLater: boolean;
  /** It names what is to be done, unlike "I'll do that". */
  isConcrete: boolean;
  isHedged: boolean;
};

const ASIDE =
  /,? (?:because|so that|since|and so)\b|, (?:so|which|if|but|okay|ok|right|yeah|please|i|it['’]s|that['’]s)\b/i;
const TRAILING_FILLER =
  /(?:[ ,]{1,3}(?:please|for me|for you|as well|too|then|at the latest|and|by|due)){0,4}[ ,:(-]{0,6}$/i;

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
    .replace(TRAILING_FILLER, "");
  return capitalised(task);
}

const IN_CALL = new RegExp(
  [
    // The call's equipment.
    "\\b(?:screen|camera|mic|microphone|(?:in|into) the chat|this (?:tab|window|cell)|out loud|louder|bigger)\\b",
    // Here and now.
    "\\b(?:right now|real quick|quickly|(?:a|one) (?:sec|second|moment|minute)|for now|right back|over here)\\b",
    "\\b(?:now|here)$|\\b(?:that again|together)\\b|^(?!share).* with you\\b",
    // Managing the conversation.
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
const LEADING_DUE_DATE = /^(?:\w+,? ){0,3}(?:by|for|before|over|this|tonight|tomorrow|on)\b[^,]*,? ?(?:\w+ ){0,2}$/i;
const STARTS_OBJECT = /^(?:the|an?|my|your|those|these|it|that|up|some)$/;

function isHypothetical(lead: string): boolean {
  const nearest = lead.split(/\b(?:but|so|and)\b|[;:]/).at(-1) ?? "";
  return (HYPOTHETICAL.test(nearest) || REPORTED_OR_HABITUAL.test(nearest)) && !HEDGE.test(lead);
}

function startsWithWorkVerb({ text, verb, dueWords = "", isLater, isConcrete }: Task): boolean {
  // Talking is a task if it has a due date: "I'll talk to my manager by Thursday."
  if (isLater && /^(?:talk|speak|let \w+ know|come up with)\b/i.test(text))
    return !/next (?:time|session|week)/i.test(dueWords);
  if (isTalkVerb(verb) || /^(?:do not|don['’]t|have (?:been|to say|no))\b/i.test(text)) return false;
  if (isTaskVerb(verb) || /^(?:take|have) (?:a|another) (?:look|go|pass|read)|^go (?:through|over)/i.test(text))
    return true;
  // The verb lists are incomplete, so an unknown word counts as a verb when an object or a due date follows it.
  const hasObject = STARTS_OBJECT.test(text.split(" ")[1] ?? "");
  if (verb === "have") return hasObject && isLater;
  return isContentWord(verb) && (hasObject || (isLater && isConcrete));
}

/** The task in a clause. Undefined if the clause is only conversation, is done during the call, or is hypothetical. */
export function taskIn(clause: Clause): Task | undefined {
  const lead = clause.lead.replace(POLITE_IF, "");
  const core = coreOf(clause.body);
  const due = findDueWords(core) ?? (LEADING_DUE_DATE.test(lead) ? findDueWords(lead) : undefined);
  const text = imperativeOf(core, due);
  const [verb = "", ...rest] = wordsOf(text.replace(/^re-/i, "re")).map(({ key }) => key);
  const task: Task = {
    text,
    verb,
    // `dueWords` must be verbatim, and "by Friday" taken from "by, um, Friday" is not.
    dueWords: !due || (lead + clause.body).includes(due) ? due : findDueWords(clause.body),
    // "Today" usually means this session.
    isLater: !!due && !/^(?:for )?today$/i.test(due),
    isConcrete: rest.some(isContentWord),
    isHedged: CONDITION.test(clause.body.replace(POLITE_IF, "")) || HEDGE.test(`${lead.slice(-40)}${clause.said}`),
  };
  const isInCall = !task.isLater && (!task.isConcrete || IN_CALL.test(core) || /\btoday,? $/i.test(lead));
  return verb && startsWithWorkVerb(task) && !isInCall && !isHypothetical(lead) ? task : undefined;
}

/** The first word of a task's text, which is an imperative. */
export const verbOf = (task: string): string => task.split(" ", 1)[0]?.toLowerCase() ?? "";

/** The stems of a task without its verb, so that "get the pipeline done" matches "rebuild the pipeline". */
export const objectOf = (task: string): Set<string> => stemsIn(task.replace(/^\S+/, ""));
