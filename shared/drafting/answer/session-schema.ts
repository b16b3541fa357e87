import * as z from "zod";
import { lenientEnum } from "../../agent/json-schema.ts";

// Every property is required, and nothing here depends on the student or on the report's questions:
// Anthropic caches schemas for a day, apart from the request.

const evidence = z.array(z.object({ turn: z.number(), quote: z.string() }));

export const claim = z.object({ text: z.string(), evidence });
export const claims = z.array(claim);
export const namedFact = z.object({ name: z.string(), evidence }).nullable();

const dueWords = z.string().nullable();

/** The fields of every answer about a transcript. Concerns come first, so the model decides them before any note. */
export const sessionFields = {
  concerns: claims,
  actionItems: z.array(
    z.object({
      text: z.string(),
      owner: lenientEnum(["student", "mentor", "unclear"]),
      status: lenientEnum(["agreed", "suggested"]),
      dueWords,
      evidence,
    }),
  ),
  topics: claims,
  progress: claims,
  blockers: claims,
  privateObservations: claims,
  objectives: z.array(z.object({ deliverable: z.string(), doneWhen: z.string(), dueWords, evidence })),
  report: z.array(z.object({ id: z.string(), sentences: claims })),
};

export const earlierItems = z.array(
  z.object({ item: z.number(), status: lenientEnum(["done", "open", "replaced"]), evidence }),
);

const factChange = z.object({
  fact: lenientEnum(["project", "deadline", "next_session", "slot", "length", "status"]),
  words: z.string(),
  time: z.string().nullable(),
  evidence,
});
export type FactChange = z.output<typeof factChange>;
/** Required in the schema that the model gets. An answer without it changes nothing, so that is not worth a repair. */
export const factChanges = z.array(factChange).default([]);

export type SessionAnswer = z.output<z.ZodObject<typeof sessionFields>>;
export type EarlierItems = z.output<typeof earlierItems>;
