import { isCalendarDate, weekdayOf } from "../../base/dates.ts";
import type { Notice } from "../../base/errors.ts";
import { lazy } from "../../base/lazy.ts";
import type { Turn } from "../../transcript/types.ts";
import { unsupportedIn } from "../flags/unsupported-facts.ts";
import { indexFacts } from "../language/facts.ts";
import { dayPhrasesIn } from "../language/spoken-dates.ts";
import { spokenWeekday } from "../language/spoken-weekdays.ts";
import { wordSet } from "../language/words.ts";
import { addedReasoning, notFinished, notSaid, reversed, wrongOwner, wrongSpeaker } from "./line-checks.ts";
import { claimsInNotes } from "./note-lines.ts";
import { createRetriever, topicOf } from "./retrieval.ts";
import { aboutThisSession } from "./saved-notes.ts";

export type NotesCheck = { claims: { text: string; flagged: boolean; reasons: Notice[]; turns: number[] }[] };

const ISO_DATE = /\b\d{4}-\d\d-\d\d\b/g;
/** Pointers into the recording, which are about the transcript and not in it. */
const POINTER = /\bturns? \d+(?:(?:, | and |[-–])\d+)*|[[(]\d{1,2}:\d\d(?::\d\d)?[\])]/gi;

/** A note-taker's own words, which say nothing of the subject. */
const REPORTING = wordSet(`said says asked answered replied thought believed felt suggested proposed recommended advised
  mentioned explained pointed noted stated reported announced described discussed discussing discussion talked covered
  agreed decided concluded confirmed wanted team group meeting session student mentor according besides next action item
  topic topics progress due none owner unclear open`);

/** Checks anyone's notes, which cite nothing, against the turns that come closest to each line. */
export function checkNotes(notes: string, turns: readonly Turn[]): NotesCheck {
  const retriever = createRetriever(turns);
  const speakers = [...new Set(turns.flatMap(({ speaker }) => speaker ?? []))];
  const names = topicOf(speakers.join(" "));
  const far = lazy(() => [indexFacts([...turns.map(({ text }) => text), ...speakers])]);

  const lines = claimsInNotes(notes);
  const claims = aboutThisSession(lines).map((line, index) => {
    const text = line.replace(ISO_DATE, " ").replace(POINTER, " ");
    const topic = new Set([...topicOf(text, REPORTING)].filter((stem) => !names.has(stem)));
    const support = retriever.best(topic);
    const statement = { text, topic, support };
    // A question and its answer are two turns, and the number is often in the answer alone.
    const around = new Set(support.flatMap(({ index: at }) => retriever.passages.slice(Math.max(0, at - 1), at + 3)));
    const witnesses = indexFacts([text]).list.flatMap((fact) =>
      fact.loose ? [] : (retriever.witnessOf(fact, topic) ?? []),
    );
    const near = [...new Set([...around, ...witnesses])].map((passage) => passage.text);

    const reasons = [
      notSaid(statement, retriever),
      ...unsupportedIn(text, { quotes: [], near, far, where: "the turns that speak of this" }),
      derivedDeadlineProblem(line, near),
      wrongSpeaker(statement, retriever, speakers),
      wrongOwner(statement, speakers),
      reversed(statement) ?? notFinished(statement, retriever),
      addedReasoning(statement),
    ].filter((reason) => reason !== undefined);
    return {
      text: lines[index]?.text ?? line,
      flagged: reasons.length > 0,
      reasons,
      turns: [...new Set([...support, ...witnesses].map(({ turn }) => turn))],
    };
  });
  return { claims };
}

/** Without the session's date, only two things show: that no day was named at all, or that it was another weekday. */
function derivedDeadlineProblem(line: string, near: string[]): Notice | undefined {
  const date = /\b(?:due|by):? (\d{4}-\d\d-\d\d)\b/i.exec(line)?.[1];
  if (!date) return undefined;
  const couldBe = (phrase: string): boolean => {
    const weekday = spokenWeekday(phrase.split(" ").at(-1) ?? "");
    return weekday === undefined || weekday === weekdayOf(date);
  };
  if (isCalendarDate(date) && near.flatMap(dayPhrasesIn).some(couldBe)) return undefined;
  return { code: "date_unsupported", message: `The closest turns name no day that could be ${date}.` };
}
