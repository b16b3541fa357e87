// How a report's answers are put together. The web page imports this, to keep the report in step with the notes.

import type { QuestionKind } from "../../base/names.ts";

export const NOT_DISCUSSED = "Not discussed.";

export const withoutFullStop = (text: string): string => text.replace(/(?<!\.)\.$/, "");

/** One of the student's action items, as an objective. */
export const objectiveText = ({ text, due }: { text: string; due?: string }, doneWhen: string): string =>
  `${withoutFullStop(text)}${due ? ` (due ${due})` : ""}. Done when: ${withoutFullStop(doneWhen)}.`;

export function joinAnswer(kind: QuestionKind | undefined, sentences: readonly string[]): string {
  const texts = sentences.map((text) => (/[.!?…。！？]["”')]?$/.test(text) ? text : `${text}.`));
  return texts.join(kind === "objectives" ? "\n" : " ") || NOT_DISCUSSED;
}
