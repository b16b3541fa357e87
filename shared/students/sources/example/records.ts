import * as z from "zod";
import { whenSchema } from "../../../base/schemas.ts";
import { studentFacts } from "../../facts.ts";
import { noteBlock } from "../../notes/blocks.ts";

// What approval stores under the example profile. These are released formats: a change needs a migration.

export const addedStudent = z.object({
  v: z.literal(1),
  recordId: z.string(),
  name: z.string(),
  facts: studentFacts,
  background: z.string(),
});
export type AddedStudent = z.output<typeof addedStudent>;

/** All that the roster needs, so that damage to one student's facts does not stop the others' runs. */
export const listedStudent = addedStudent.pick({ v: true, recordId: true, name: true });

export const savedNotes = z.object({
  v: z.literal(1),
  studentId: z.string(),
  runId: z.string(),
  when: whenSchema,
  savedAt: z.number(),
  blocks: z.array(noteBlock),
});
export type SavedNotes = z.output<typeof savedNotes>;

/** Lists one student's saved notes. Each has a record of its own, since together they would outgrow a DynamoDB item. */
export const notesIndex = z.object({
  v: z.literal(1),
  saved: z.array(savedNotes.pick({ runId: true, when: true, savedAt: true })),
});
export type NotesIndex = z.output<typeof notesIndex>;
