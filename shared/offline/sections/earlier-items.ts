import type { Evidence } from "../../checks/evidence/types.ts";
import { checkDone } from "../../checks/flags/finished-work.ts";
import { countShared } from "../../checks/language/words.ts";
import { verbOf } from "../../checks/tasks/task.ts";
import type { EarlierItems } from "../../drafting/answer/session-schema.ts";
import type { OfflineInput } from "../input.ts";
import { quotesPass } from "../select.ts";
import { doneWorkIn, NOT_DONE } from "../text/done-work.ts";
import { baseStemsIn, findDenial, showsFinished, type Work } from "../text/match-work.ts";
import { cite, mayBeByStudent, type Sentence } from "../text/sentences.ts";
import { type ActionItem, GENERIC_VERB } from "./action-items.ts";

/** The task without a due date that stayed as words, such as `(due "soon")`. */
export const taskOf = (text: string): string => text.replace(/ \(due [^)]*\)/, "");

const YES = /^(?:yes|yeah|yep|i did|i have|done|all done)\b/i;

/** A question about the work that is answered with a yes: "Did you clean the data?" "Yes, on Sunday." */
function confirmingQuestion(work: Work, sentences: readonly Sentence[]): Sentence | undefined {
  return sentences.find(({ quote, at, speaker, turn }) => {
    const answer = sentences[at + 1];
    if (!answer || answer.speaker === speaker || !YES.test(answer.quote)) return false;
    const isBare = /^(?:all )?done\b/i.test(answer.quote) && quote.endsWith("?");
    const asked = isBare ? quote : /\b(?:did|have) you (?!start|try|look|think|see|begin)(.*)\?$/i.exec(quote)?.[1];
    const reply = sentences.slice(at + 1, at + 3).filter((each) => each.turn === turn + 1);
    if (!asked || reply.some((each) => NOT_DONE.test(each.quote) || /\bbut\b/i.test(each.quote))) return false;
    return showsFinished({ said: asked, finished: isBare || /\b(?:finish|complete|manage)/i.test(asked) }, work);
  });
}

/** A new item replaces an earlier one only if it covers all of it. */
function replaces({ text, status }: ActionItem, task: string, { verb, object }: Work): boolean {
  const isSameWork =
    baseStemsIn(verbOf(text)).has(verb ?? "") || [text, task].some((each) => GENERIC_VERB.test(verbOf(each)));
  return status === "agreed" && isSameWork && object.size > 0 && countShared(object, baseStemsIn(text)) === object.size;
}

type Verdict = Omit<EarlierItems[number], "cites"> & { evidence: Evidence[] };

export function reviewEarlierItems(input: OfflineInput, newItems: ActionItem[]): Verdict[] {
  const { sentences, context, grounding } = input;
  const doneWork = sentences.flatMap(doneWorkIn);
  return context.notes.openItems.map(({ item, text, owner: stated }) => {
    const owner = stated === "unclear" ? "student" : stated;
    const task = taskOf(text);
    const [first = "", ...rest] = task.split(" ");
    // A purpose such as "for the README" is seldom repeated in speech, so it is not matched.
    const [named = ""] = rest.join(" ").split(/ (?:for|so that|before|using) /);
    const work = { verb: [...baseStemsIn(first)][0], object: baseStemsIn(named) };
    const isByOwner = (sentence: Sentence): boolean =>
      owner === "student" ? mayBeByStudent(sentence) : sentence.role === owner;

    const done = doneWork.find((each) => isByOwner(each.sentence) && showsFinished(each, work));
    const denied = findDenial(sentences.filter(isByOwner), work, done);
    const told = done?.sentence;
    const asked = owner === "student" && !told ? confirmingQuestion(work, sentences) : undefined;
    const cited = denied ? [denied] : [told, asked, asked && sentences[asked.at + 1]];
    const evidence = cited.flatMap((sentence) => (sentence ? cite(sentence) : []));
    const hasValidQuotes = quotesPass(evidence);
    if (hasValidQuotes && !denied && checkDone(text, evidence, grounding).length === 0)
      return { item, status: "done", evidence };
    const successor = newItems.find((each) => each.owner === owner && replaces(each, task, work));
    if (successor) return { item, status: "replaced", evidence: successor.evidence };
    return { item, status: "open", evidence: hasValidQuotes ? evidence : [] };
  });
}
