import * as z from "zod";
import { QUESTION_KINDS, type QuestionKind } from "../../base/names.ts";
import { collapseSpace, countCodePoints } from "../../base/text.ts";

// The format of report.json and forms/NAME.json. docs/forms.md describes each kind of question.

const FILLED_BY_CODE: readonly QuestionKind[] = ["attendance", "minutes", "next_session"];

/** A choice or a date is short anyway, so such a question needs no limit of its own. */
const SHORT_ANSWER_LIMIT = 200;

/** Two options with one key are the same: a model may change the case, or add a full stop. */
export const optionKey = (text: string): string =>
  collapseSpace(text.normalize("NFKC")).toLowerCase().replace(/\.$/, "");

const indexOfRepeat = (keys: readonly string[]): number => keys.findIndex((key, at) => keys.indexOf(key) < at);

// The order of these keys is part of what a model is sent.
const writtenQuestion = z.strictObject({
  id: z.string().regex(/^[\w-]+$/, "expected letters, digits, - and _"),
  question: z.string().trim().min(1),
  /** In characters. */
  limit: z.int().positive().optional(),
  kind: z.enum(QUESTION_KINDS).default("facts"),
  options: z.array(z.string().trim().min(1)).min(2, "expected at least two options").optional(),
  forStudent: z.boolean().optional(),
});
type WrittenQuestion = z.output<typeof writtenQuestion>;

export type ReportQuestion = Omit<WrittenQuestion, "limit"> & { limit: number };

function mistakeIn({
  kind,
  limit,
  options,
  forStudent,
}: WrittenQuestion): [path: PropertyKey[], message: string] | undefined {
  if (limit === undefined && kind !== "choice" && !FILLED_BY_CODE.includes(kind))
    return [["limit"], "expected the most characters that the answer may have, such as 500"];
  if (kind === "message" && forStudent === false)
    return [["forStudent"], 'a message is written to the student, so use the kind "facts" or "mentor"'];
  if (kind !== "choice") return options && [["options"], 'only a question with "kind": "choice" has options'];
  if (!options) return [["options"], 'expected the answers to choose from, such as ["Yes", "No"]'];
  const repeated = indexOfRepeat(options.map(optionKey));
  if (repeated >= 0) return [["options", repeated], "this option is listed twice"];
  const tooLong = options.findIndex((option) => countCodePoints(option) > (limit ?? SHORT_ANSWER_LIMIT));
  return tooLong >= 0 ? [["options", tooLong], "this option is longer than the question's limit"] : undefined;
}

const reportQuestion = writtenQuestion
  .superRefine((question, context) => {
    const [path, message] = mistakeIn(question) ?? [];
    if (message) context.addIssue({ code: "custom", path, message });
  })
  .transform((question): ReportQuestion => ({ ...question, limit: question.limit ?? SHORT_ANSWER_LIMIT }));

export const formFile = z.strictObject({
  version: z.literal(1).optional(),
  questions: z
    .array(reportQuestion)
    .min(1)
    .superRefine((questions, context) => {
      const again = indexOfRepeat(questions.map(({ id }) => id));
      if (again >= 0)
        context.addIssue({ code: "custom", path: [again, "id"], message: "another question has this id" });
    }),
});

/** Sent with its question, so that a form without a choice costs nothing for it. */
const CHOICE_GUIDANCE =
  "Answer with one line whose text is exactly one of `options`, and whose evidence shows it. " +
  "If the session does not settle it, give no line, and the mentor will choose.";

/** The questions that a model answers, as it is sent them. */
export const questionsForModel = (questions: readonly ReportQuestion[]): (ReportQuestion & { guidance?: string })[] =>
  questions
    .filter(({ kind }) => kind !== "mentor" && !FILLED_BY_CODE.includes(kind))
    .map(({ forStudent: _forStudent, ...asked }) =>
      asked.kind === "choice" ? { ...asked, guidance: CHOICE_GUIDANCE } : asked,
    );
