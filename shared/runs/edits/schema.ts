import * as z from "zod";
import { withoutControls } from "../../base/text.ts";
import { oneLine } from "../../drafting/request.ts";
import { FACT_NAMES } from "../../students/facts.ts";
import { ITEM_STATUSES, OWNERS } from "../../students/notes/lines.ts";
import { dueDateProblem } from "./due-date.ts";
import { MAX_ANSWER_LENGTH, MAX_FACT_LENGTH, MAX_LINE_LENGTH } from "./edits.ts";

const dueDate = z.string().superRefine((input, context) => {
  const message = dueDateProblem(input);
  if (message) context.addIssue({ code: "custom", input, message: `${message}. Write it like 2026-12-22` });
});

export const draftEdit = z.strictObject({
  line: z.string().describe("The id of the line to change or remove.").optional(),
  section: z.string().describe("The id of the section to add a line to.").optional(),
  id: z
    .string()
    .regex(/^[\w-]{1,40}$/, "use up to 40 letters, digits and hyphens")
    .describe("For a new line: an id by which later edits can name it. One is made if this is left out.")
    .optional(),
  text: oneLine(MAX_LINE_LENGTH).describe("For an action item, the task without its owner or due date.").optional(),
  owner: z.enum(OWNERS).optional(),
  due: dueDate.nullable().optional(),
  status: z.enum(ITEM_STATUSES).optional(),
  fact: z
    .strictObject({ name: z.enum(FACT_NAMES), value: oneLine(MAX_FACT_LENGTH) })
    .describe("In place of `text`, for a change to the record or a line of a new student's profile.")
    .optional(),
  confirm: z.boolean().describe("The line is right as it is, so its flag no longer counts.").optional(),
  remove: z.boolean().optional(),
});
export type DraftEdit = z.output<typeof draftEdit>;

const answerText = z.string().overwrite(withoutControls).trim().max(MAX_ANSWER_LENGTH);

export const reportEdits = z
  .array(z.strictObject({ id: z.string(), answer: answerText }))
  .describe("Answers to save in place of those that the report has.");

export const answerEdit = z.strictObject({
  id: z.string(),
  answer: answerText.describe("In place of the drafted answer.").optional(),
  confirm: z.boolean().describe("The answer is right as it is, so its flags no longer count.").optional(),
  checked: z
    .array(z.string().max(40))
    .max(500)
    .describe("The changes to the notes that this answer was checked against, from its `notesChanged`.")
    .optional(),
});
export type AnswerEdit = z.output<typeof answerEdit>;

/** All that the mentor has changed in a draft. With `notes`, that text is saved, and `edits` change only the report. */
export const runEdits = z.object({
  edits: z.array(draftEdit).describe("One for each line that is changed, removed or added."),
  report: z.array(answerEdit),
  notes: z.string().describe("The notes as text, in place of the draft's.").optional(),
});
export type RunEdits = z.output<typeof runEdits>;

export const keptEdits = runEdits.extend({
  v: z.literal(1),
  revision: z.string().describe('Changes with every save. A run with no kept edits is at "0".'),
  mentorName: z.string().describe("Names the owner of an item that is given to the mentor.").optional(),
});
export type KeptEdits = z.output<typeof keptEdits>;
