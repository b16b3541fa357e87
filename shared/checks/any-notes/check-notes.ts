import { isCalendarDate, weekdayOf } from "../../base/dates.ts";
import { withPlainLineEnds } from "../../base/decode.ts";
import type { Notice } from "../../base/errors.ts";
import { lazy } from "../../base/lazy.ts";
import { withoutInvisibles } from "../../transcript/clean-text.ts";
import type { Turn } from "../../transcript/types.ts";
import { findUnsupported } from "../evidence/unsupported-facts.ts";
import { indexFacts } from "../language/facts.ts";
import { dayPhrasesIn } from "../language/spoken-dates.ts";
import { spokenWeekday } from "../language/spoken-weekdays.ts";
import { wordSet } from "../language/words.ts";
import {
  checkFinished,
  checkLineOwner,
  checkNegation,
  checkReasoning,
  checkSaid,
  checkSpeaker,
} from "./line-checks.ts";
import { readNoteLines } from "./note-lines.ts";
import { createRetriever, topicStems } from "./retrieval.ts";
import { aboutThisSession } from "./saved-notes.ts";

export type NotesCheck = { claims: { text: string; flagged: boolean; reasons: Notice[]; turns: number[] }[] };

const ISO_DATE = /\b\d{4}-\d\d-\d\d\b/g;
/** "Turn 4" or "[12:30]": these numbers point into the transcript and were not said in it. */
const TRANSCRIPT_REFERENCE = /\bturns? \d+(?:(?:, | and |[-–])\d+)*|[[(]\d{1,2}:\d\d(?::\d\d)?[\])]/gi;

/** Words that a note-taker adds, which say nothing about the subject. */
const REPORTING_WORDS =
  wordSet(`said says asked answered replied thought believed felt suggested proposed recommended advised
  mentioned explained pointed noted stated reported announced described discussed discussing discussion talked covered
  agreed decided concluded confirmed wanted team group meeting session student mentor according besides next action item
  topic topics progress due none owner unclear open`);

/** `mentor check`: checks notes that have no citations, each line against the turns that match it best. */
export function checkNotes(notes: string, turns: readonly Turn[]): NotesCheck {
  const retriever = createRetriever(turns);
  const speakers = [...new Set(turns.flatMap(({ speaker }) => speaker ?? []))];
  const names = topicStems(speakers.join(" "));
  const far = lazy(() => [indexFacts([...turns.map(({ text }) => text), ...speakers])]);

  const lines = readNoteLines(withoutInvisibles(withPlainLineEnds(notes)));
  const claims = aboutThisSession(lines).map((line, index) => {
    const text = line.replace(ISO_DATE, " ").replace(TRANSCRIPT_REFERENCE, " ");
    const topic = new Set([...topicStems(text, REPORTING_WORDS)].filter((stem) => !names.has(stem)));
    const closestPassages = retriever.best(topic);
    const matched = { text, topic, closestPassages };
    // A question and its answer are two turns, and the number is often in the answer alone.
    const around = new Set(
      closestPassages.flatMap(({ index: at }) => retriever.passages.slice(Math.max(0, at - 1), at + 3)),
    );
    const factPassages = indexFacts([text]).list.flatMap((fact) =>
      fact.maybeNotACount ? [] : (retriever.passageStating(fact, topic) ?? []),
    );
    const near = [...new Set([...around, ...factPassages])].map((passage) => passage.text);

    const reasons = [
      checkSaid(matched, retriever),
      ...findUnsupported(text, { quotes: [], near, far, citesNothing: near.length === 0 }).map(({ kind, label }) => ({
        code: `${kind}_unsupported`,
        message: `The ${label} is not in the turns that speak of this.`,
      })),
      checkIsoDueDate(line, near),
      checkSpeaker(matched, retriever, speakers),
      checkLineOwner(matched, speakers),
      checkNegation(matched) ?? checkFinished(matched, retriever),
      checkReasoning(matched),
    ].filter((reason) => reason !== undefined);
    return {
      text: lines[index]?.text ?? line,
      flagged: reasons.length > 0,
      reasons,
      turns: [...new Set([...closestPassages, ...factPassages].map(({ turn }) => turn))],
    };
  });
  return { claims };
}

/** The session's date is unknown here, so "due 2026-12-25" is flagged only if no day, or another weekday, was said. */
function checkIsoDueDate(line: string, near: string[]): Notice | undefined {
  const date = /\b(?:due|by):? (\d{4}-\d\d-\d\d)\b/i.exec(line)?.[1];
  if (!date) return undefined;
  const couldBe = (phrase: string): boolean => {
    const weekday = spokenWeekday(phrase.split(" ").at(-1) ?? "");
    return weekday === undefined || weekday === weekdayOf(date);
  };
  if (isCalendarDate(date) && near.flatMap(dayPhrasesIn).some(couldBe)) return undefined;
  return { code: "date_unsupported", message: `The closest turns name no day that could be ${date}.` };
}
