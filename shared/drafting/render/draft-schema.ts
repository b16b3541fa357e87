import * as z from "zod";
import { QUESTION_KINDS } from "../../base/names.ts";
import { noticeSchema } from "../../base/schemas.ts";
import { FACT_NAMES } from "../../students/facts.ts";
import { itemLine, milestoneLine } from "../../students/notes/lines.ts";

const shownEvidence = z.object({
  turn: z.number().describe("Counts from 1. 0 stands for the mentor's instructions."),
  sentence: z.number().describe("The sentence's number in the transcript. Absent from older runs.").optional(),
  quote: z.string(),
  speaker: z.string().nullable(),
  start: z.number().describe("Seconds into the recording.").optional(),
  found: z.boolean().describe("The quote stands in that turn. It may still not support the claim."),
});

const shownClaim = z.object({
  text: z.string(),
  section: z.string().describe("The title of its section, or its report question."),
  flagged: z.boolean(),
  reasons: z.array(noticeSchema).describe("Why it is flagged."),
  hints: z.array(noticeSchema).describe("Lesser doubts, which do not flag it.").optional(),
  evidence: z.array(shownEvidence),
});
export type ShownClaim = z.output<typeof shownClaim>;

const draftLine = shownClaim.omit({ section: true }).extend({
  id: z.string().describe("Names the line in an approval's `edits`."),
  item: itemLine
    .omit({ kind: true, depth: true, legacy: true })
    .describe("An action item. `copy` marks an earlier session's.")
    .optional(),
  milestone: milestoneLine.omit({ kind: true }).optional(),
  fact: z
    .object({ name: z.enum(FACT_NAMES), value: z.string() })
    .describe("A change to the student's facts.")
    .optional(),
  agenda: z.object({ minutes: z.number(), text: z.string() }).describe("In a brief: a part of the session.").optional(),
  objective: z
    .object({ line: z.string().describe("The id of its action item's line."), doneWhen: z.string() })
    .describe("In a report: an action item of the student's, as an objective.")
    .optional(),
});
export type DraftLine = z.output<typeof draftLine>;

const draftSection = z.object({
  id: z.string(),
  title: z.string(),
  saved: z.boolean().describe("Whether approval saves it."),
  lines: z.array(draftLine),
  whenEmpty: z
    .string()
    .describe("Stands in for its lines if it has none. Without this, it is then left out.")
    .optional(),
});
export type DraftSection = z.output<typeof draftSection>;

const draftAnswer = z.object({
  id: z.string(),
  question: z.string(),
  answer: z.string(),
  limit: z.number(),
  flagged: z.boolean(),
  kind: z.enum(QUESTION_KINDS).optional(),
  options: z.array(z.string()).describe("The answers that a `choice` allows.").optional(),
  forStudent: z.literal(false).describe("Set if the student must not see the answer.").optional(),
  lines: z.array(draftLine).describe("The answer's sentences, with their evidence. Absent from older runs.").optional(),
});
export type DraftAnswer = z.output<typeof draftAnswer>;

/** What a completed run has made. */
export const draftSchema = z.object({
  draft: z.string().describe("Markdown: everything, for the mentor alone."),
  about: z.string().describe("What made the draft, and who spoke how much. Absent from older runs.").optional(),
  notes: z.string().describe("Markdown: what approval saves.").optional(),
  report: z.array(draftAnswer).describe("Plain text: the only shareable part.").optional(),
  sections: z.array(draftSection).describe("The draft as data. Absent from runs of the first release.").optional(),
  claims: z.array(shownClaim),
  concerns: z.array(shownClaim).describe("Worrying disclosures. Shown to the mentor, never saved or shared."),
  leftOut: z.array(shownEvidence).describe("The sentences that were cut because of a concern.").optional(),
  checks: z.object({ claims: z.number(), quoteFound: z.number(), flagged: z.number() }),
  result: z.record(z.string(), z.unknown()).describe("The model's structured answer. Its shape may change.").optional(),
  warnings: z.array(noticeSchema),
});
export type Draft = z.output<typeof draftSchema>;
