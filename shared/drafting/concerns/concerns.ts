import * as z from "zod";
import { parseAnswer } from "../../agent/json-schema.ts";
import type { Notice } from "../../base/errors.ts";
import { countCodePoints, plural } from "../../base/text.ts";
import type { Speech } from "../../checks/evidence/sentences.ts";
import { checkNoEcho, echoes } from "../../checks/flags/concern-echo.ts";
import { isHint } from "../../checks/levels.ts";
import { MIN_RUN_CHARS } from "../../transcript/limits.ts";
import { type CheckedAnswer, type CheckedLine, citedLine, type Sources, withCheck } from "../answer/checked-answer.ts";
import { concerns } from "../answer/session-schema.ts";
import { inert } from "../inert.ts";

const justConcerns = z.object({ concerns });

/** Parsed apart from the rest of the answer. Otherwise the repair of a malformed answer could drop its concerns. */
export function concernLines(answerText: string, sources: Sources): CheckedLine[] {
  const parsed = parseAnswer(justConcerns, answerText);
  // Broken JSON that begins a concern still reports one, though its sentences are not known.
  const unreadable = /"concerns"\s*:\s*\[\s*[{"]/.test(answerText) ? [{ text: "", cites: [] }] : [];
  const reported = "answer" in parsed ? parsed.answer.concerns : unreadable;
  return reported
    .map(({ text, cites }) => citedLine({ text: inert(text) || "Something personal came up.", cites }, sources))
    .map((line) => ({ ...line, problems: line.problems.filter((problem) => !isHint(problem)) }));
}

/** A redraft needs as much text as an upload does. */
export const enoughIsLeft = ({ turns }: Speech): boolean =>
  turns.reduce((sum, { text }) => sum + countCodePoints(text), 0) >= MIN_RUN_CHARS;

/** A sentence that the model did not cite may still bear on a concern, and its writer could not know. */
export function flagEchoes(checked: CheckedAnswer, terms: readonly string[]): CheckedAnswer {
  const check = ({ text, evidence }: CheckedLine) => checkNoEcho([text, ...evidence.map(({ quote }) => quote)], terms);
  // "Possibly missed" would invite the mentor to add such a task.
  const warnings = checked.warnings.filter(
    ({ code, message }) => code !== "possibly_missed" || !echoes(message, terms),
  );
  return { ...checked, notes: withCheck(checked.notes, check), report: withCheck(checked.report, check), warnings };
}

/** The mentor has chosen to keep the concerns in the notes. The report is shared, so its own words are still checked. */
export const flagEchoesInReport = (checked: CheckedAnswer, terms: readonly string[]): CheckedAnswer => ({
  ...checked,
  report: withCheck(checked.report, ({ text }) => checkNoEcho([text], terms)),
});

const TO_OVERRULE = "To draft from the whole transcript, run it again and allow concern.";

export const redraftNotice = (sentencesCut: number): Notice => ({
  code: "redrafted",
  message: `The notes and the report were drafted without the ${plural(sentencesCut, "sentence")} shown with the concerns. A task in those is missing, and other sentences may still hint at them. ${TO_OVERRULE}`,
});

export const OVERRULED: Notice = {
  code: "concern_overruled",
  message:
    "You overruled the concerns, so this was drafted from the whole transcript. The notes may hold them, and approval saves the notes. Read the report for anything private before you send it.",
};

/** No notes, and no answers for the report's form. */
export const WITHHELD: CheckedAnswer = {
  shown: [],
  warnings: [
    {
      code: "withheld",
      message: `No notes could be drafted without the concern, and the report is yours to fill in. Approve notes of your own. ${TO_OVERRULE}`,
    },
  ],
};
