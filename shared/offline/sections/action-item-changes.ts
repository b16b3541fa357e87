import { type Evidence, firstAndLast } from "../../checks/evidence/types.ts";
import { stemsWithoutDueWords } from "../../checks/language/due-phrases.ts";
import { isTaskVerb } from "../../checks/language/verbs.ts";
import { countShared } from "../../checks/language/words.ts";
import { ABOUT_MEETING, newDueWordsIn, REJECTS_DAY, rescheduledStemsIn } from "../../checks/tasks/due-date-changes.ts";
import { objectOf, verbOf } from "../../checks/tasks/task.ts";
import type { OfflineInput } from "../input.ts";
import { cite, isQuestion, type Sentence } from "../text/sentences.ts";
import type { ActionItem } from "./action-items.ts";

const CANCELS =
  /\b(?:forget(?<!(?:n['’]t|not|I|always) forget)|(?<!(?:to|from) )(?:scrap|scratch)|(?:let['’]s|you can|we can|actually,?|just) (?:skip|drop|park)|don['’]t (?:bother|worry about)|no need (?:to|for)|hold off on|never mind)\b(.*)/i;

const lastTurnOf = ({ evidence }: ActionItem): number => evidence.at(-1)?.turn ?? 0;
const dayOf = (dueWords: string | null): string =>
  dueWords?.toLowerCase().replace(/^(?:by|on|before|for|until) /, "") ?? "";

const MAX_QUOTES = 4;

export const withEvidence = ({ evidence }: ActionItem, ...more: Evidence[]): Evidence[] =>
  firstAndLast([...evidence, ...more], MAX_QUOTES);

/** Applies what is said later in the session: a task's due date may be set or changed, or the task cancelled. */
export function applyLaterChanges(found: readonly ActionItem[], { sentences }: OfflineInput): ActionItem[] {
  const tasks = found.map((item) => ({ item: { ...item }, about: objectOf(item.text) }));
  // Kept because a rejected day still identifies its task.
  const firstDays = new Map(tasks.map(({ item }) => [item, dayOf(item.dueWords)]));
  const dropped = new Set<ActionItem>();
  const saidAt = new Map(tasks.map(({ item }) => [item, sentenceIndexOf(item, sentences)]));

  /** The task that a sentence refers to: by shared words, by its old day, or because it was just set. */
  function taskReferredTo(sentence: Sentence): ActionItem | undefined {
    // A sentence that sets its own task cannot reschedule a different one.
    const own = tasks.find(({ item, about }) => saidAt.get(item) === sentence.at && about.size > 0);
    const named = own?.about ?? rescheduledStemsIn(sentence.quote);
    const earlier = tasks.filter(
      ({ item, about }) => (saidAt.get(item) ?? 0) < sentence.at && countShared(named, about) >= named.size / 2,
    );
    for (const { stems, quote } of sentences.slice(Math.max(0, sentence.at - 3), sentence.at + 1).reverse()) {
      const days = (item: ActionItem): string[] => [firstDays.get(item) ?? "", dayOf(item.dueWords)].filter(Boolean);
      const fit = ({ item, about }: (typeof tasks)[number]): number =>
        countShared(about, stems) + (days(item).some((day) => quote.toLowerCase().includes(day)) ? 0.9 : 0);
      const fits = earlier.map(fit);
      const best = Math.max(...fits);
      if (best > 0) return earlier[fits.lastIndexOf(best)]?.item;
      // The talk has moved on, so the day may belong to a task that was not noticed.
      const isAboutOtherWork = quote !== sentence.quote && stems.size >= 3 && isTaskVerb(verbOf(quote));
      if (ABOUT_MEETING.test(quote) || isAboutOtherWork) return undefined;
    }
    return earlier.findLast(({ item }) => sentence.turn - lastTurnOf(item) <= 2)?.item;
  }

  for (const sentence of sentences) {
    const { quote, at } = sentence;
    const unwanted = isQuestion(sentence) ? undefined : CANCELS.exec(quote)?.[1]?.split(/[,;]| and | but /)[0];
    if (unwanted) {
      const named = stemsWithoutDueWords(unwanted);
      for (const { item, about } of tasks) {
        if ((saidAt.get(item) ?? 0) < at && countShared(named, about) > named.size / 2) dropped.add(item);
      }
    }
    const day = newDueWordsIn(at, sentences);
    const isRuledOut = !day && REJECTS_DAY.test(quote);
    const item = day || isRuledOut ? taskReferredTo(sentence) : undefined;
    if (item && day) {
      item.dueWords = day;
      item.evidence = withEvidence(item, cite(sentence));
    } else if (item?.dueWords && quote.toLowerCase().includes(dayOf(item.dueWords))) {
      item.dueWords = null;
    }
  }
  return tasks.map(({ item }) => item).filter((item) => !dropped.has(item));
}

function sentenceIndexOf({ evidence }: ActionItem, sentences: readonly Sentence[]): number {
  const { turn = 0, quote = "" } = evidence.at(-1) ?? {};
  const containing = sentences.findLast((each) => each.turn === turn && each.quote.includes(quote));
  return (containing ?? sentences.findLast((each) => each.turn <= turn))?.at ?? 0;
}
