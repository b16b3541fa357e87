import { formatWhen, TIME_OF_DAY } from "../../base/dates.ts";
import { withDigits } from "../../checks/language/numbers.ts";
import { dayMeantBy } from "../../checks/language/spoken-dates.ts";
import { type FactName, factLine, factText, toFacts } from "../../students/facts.ts";
import { readMeets } from "../../students/slots.ts";
import { inert } from "../inert.ts";
import { findNamed } from "../prompts/guide.ts";
import type { CheckInput } from "../workflow.ts";
import { type CheckedLine, checkedLine, citedLine, withProblems } from "./checked-answer.ts";
import type { FactChange } from "./session-schema.ts";

const FACT_OF: Record<FactChange["fact"], FactName> = {
  project: "currentProject",
  deadline: "deadline",
  next_session: "nextSession",
  slot: "meets",
  length: "sessionMinutes",
  status: "status",
};

/** A line for each fact that the session changed. The model gives the words that were said, and code works out the value. */
export function factChangeLines(changes: FactChange[], input: CheckInput): CheckedLine[] {
  // If the model gives one fact twice, the later is what was finally agreed.
  const latest = new Map(changes.map((change) => [FACT_OF[change.fact], change]));
  return [...latest].flatMap(([name, change]) => {
    const { value, isFromWords } = readValue(change, input);
    if (value === factText(input.record.facts, name)) return [];
    const line = (isFromWords ? checkedLine : citedLine)({ text: change.words, cites: change.cites }, input);
    if (value) return { ...line, text: factLine(name, value), fact: { name, value } };
    // Made inert, the line is saved as a note and changes nothing.
    const message = `"${change.words}" gives no value for this fact.`;
    return { ...withProblems(line, { code: "fact_unreadable", message }), text: inert(factLine(name, change.words)) };
  });
}

/** `isFromWords` is true if the words must have been said. A project in the guide, or a status, need not be named. */
function readValue(
  { fact, words, time }: FactChange,
  { job, context, prompts }: CheckInput,
): { value?: string; isFromWords: boolean } {
  const at = time && TIME_OF_DAY.test(time) ? time : undefined;
  const said = (value: string | undefined | false) => ({ value: value || undefined, isFromWords: true });
  switch (fact) {
    case "project": {
      const listed = findNamed(findNamed(prompts.guides, context.student.path)?.projects ?? [], words);
      return listed ? { value: listed.name, isFromWords: false } : said(inert(words));
    }
    case "status":
      return { value: toFacts({ status: words }).status, isFromWords: false };
    case "length":
      return said(toFacts({ sessionMinutes: withDigits(words) }).sessionMinutes?.toString());
    case "slot": {
      const slots = readMeets(words);
      return said(slots.length > 0 && inert(at && !slots[0]?.time ? `${words} ${at}` : words));
    }
    case "deadline":
    case "next_session": {
      const { date, invalid } = dayMeantBy(words, job.when.date);
      return said(date && !invalid && formatWhen({ date, time: fact === "next_session" ? at : undefined }));
    }
  }
}
