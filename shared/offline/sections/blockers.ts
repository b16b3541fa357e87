import type { Claim } from "../../checks/evidence/types.ts";
import { stemsIn } from "../../checks/language/words.ts";
import type { OfflineInput } from "../input.ts";
import { pickClaims } from "../select.ts";
import { NOT_DONE } from "../text/done-work.ts";
import { asNoteOrQuote, cleanSpeech, mainClausesOf } from "../text/rewording.ts";
import { cite, isQuestion, mayBeByStudent, partsOf, type Sentence } from "../text/sentences.ts";

const MAX_BLOCKERS = 3;
/** A longer clause probably contains a word such as "stuck" only in passing. */
const MAX_WORDS = 35;

const STUCK =
  /\b(?:(?<!(?:was|were|got|get|gets) )(?:stuck|blocked)(?: on| with| at| by|:|$)|struggling (?:with|to)|(?:having|I have|has) (?:trouble|a hard time|problems|issues)|(?<!was )confused (?:by|about)|(?:can['’]?t|cannot|couldn['’]t) (?:seem to |\w+ly )?(?:figure out|work out|get (?=.* to |.*ing\b|past|my head))|(?:do|does)(?:n['’]?t| not) (?:\w+ly |quite )?(?:understand|get (?=why|how|the|what)|(?:see|know) (?:how|where to))|(?:not sure|unsure|no idea) (?:how|why)|keeps? (?:failing|crashing|breaking|timing out|throwing|getting an? )|(?:still|just) (?:fails|crashes|(?:doesn['’]t|won['’]t) (?:work|run|load|build))|(?:my|the) (?:main |only |biggest )?(?:blocker|trouble) is|blockers?:|still waiting (?:for|on))/i;
const RESOLVED =
  /\b(?:(?:that|it) makes (?:\w+ )?sense|(?:now i|i) (?:get|see) it|that(?:['’]s| is) (?:so )?(?:much )?(?:easier|clearer)|(?:it|that) (?:works|worked)(?: now|[.!])|^oh,? (?:okay|ok|i see)[.!]|that fixed it|solved it|resolved)/i;

/** In sentences: how soon "oh, that makes sense" must follow to be about the same thing. */
const RESOLVED_WITHIN = 8;

/** Before "stuck", these make it a condition, a denial or someone else's problem. */
const NOT_A_CURRENT_BLOCKER = /\b(?:if|when|whenever|no longer)\b|\b(?:not|(?:you|people|users?|they)(?: \w+)?) $/i;

export function findBlockers(input: OfflineInput): Claim[] {
  const { sentences } = input;
  const blockers: Claim[] = [];
  let lastAt = Number.NEGATIVE_INFINITY;
  for (const sentence of sentences.filter(mayBeByStudent)) {
    // One complaint often takes two sentences.
    const blocker = sentence.at - lastAt > 2 ? blockerIn(sentence, sentences[sentence.at + 1]) : undefined;
    if (!blocker || isResolved(sentence, sentences)) continue;
    blockers.push(blocker);
    lastAt = sentence.at;
  }
  return pickClaims(blockers, MAX_BLOCKERS, input);
}

const isResolved = ({ at }: Sentence, sentences: readonly Sentence[]): boolean =>
  sentences
    .slice(at + 1, at + 1 + RESOLVED_WITHIN)
    .some((each) => mayBeByStudent(each) && RESOLVED.test(each.quote) && !NOT_DONE.test(each.quote));

function blockerIn(sentence: Sentence, next: Sentence | undefined): Claim | undefined {
  const parts = partsOf(sentence).flatMap((each) => each.split(/, (?=I\b)/).map(cleanSpeech));
  const part = parts.find((each) => STUCK.test(each)) ?? "";
  const match = STUCK.exec(part);
  if (!match || isQuestion(sentence) || part.split(" ").length > MAX_WORDS) return undefined;
  const [before, after] = [part.slice(0, match.index), part.slice(match.index + match[0].length)];
  if (NOT_A_CURRENT_BLOCKER.test(before) || /^\W*(?:none|nothing|n\/a)\b/i.test(after)) return undefined;

  // "The build keeps failing" names its subject first.
  const subject = stemsIn(/^(?:keep|still|just)/i.test(match[0]) ? before : after);
  if (subject.size > 0)
    return { text: asNoteOrQuote(subject.size > 1 ? part : sentence.quote, sentence), evidence: [cite(sentence)] };
  // "I'm still stuck on this." The next sentence says on what.
  if (next?.speaker !== sentence.speaker || next.stems.size < 3 || !/stuck|blocked/i.test(part)) return undefined;
  const gist = mainClausesOf(next.quote).find((clause) => stemsIn(clause).size >= 3) ?? next.quote;
  return { text: asNoteOrQuote(gist, next), evidence: [cite(sentence), cite(next)] };
}
