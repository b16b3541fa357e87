import * as z from "zod";
import { lenientEnum } from "../../agent/json-schema.ts";

// Every property is required, and nothing here depends on the student or on the report's questions:
// Anthropic caches schemas for a day, apart from the request. It also refuses large ones, so a test limits their size.

/** The numbers of the transcript's sentences. */
const cites = z.array(z.number());

const citedText = z.object({ text: z.string(), cites });
export type CitedText = z.output<typeof citedText>;

export const concerns = z.array(citedText);
export const namedFact = z.object({ name: z.string(), cites }).nullable();

export const actionItems = z.array(
  z.object({
    text: z.string(),
    owner: lenientEnum(["student", "mentor", "unclear"]),
    status: lenientEnum(["agreed", "suggested"]),
    dueWords: z.string().nullable(),
    /** Makes one of the student's items an objective of the report. */
    doneWhen: z.string().nullable(),
    cites,
  }),
);

export const NOTES_SECTIONS = ["topic", "progress", "blocker", "private"] as const;

export const linesIn = <const Sections extends readonly [string, ...string[]]>(sections: Sections) =>
  z.array(z.object({ section: lenientEnum(sections), text: z.string(), cites }));

export const report = z.array(z.object({ id: z.string(), sentences: z.array(citedText) }));

export const earlierItems = z.array(
  z.object({ item: z.number(), status: lenientEnum(["done", "open", "replaced"]), cites }),
);

const factChange = z.object({
  fact: lenientEnum(["project", "deadline", "next_session", "slot", "length", "status"]),
  words: z.string(),
  time: z.string().nullable(),
  cites,
});
export type FactChange = z.output<typeof factChange>;
/** Required in the schema that the model gets. An answer without it changes nothing, so that is not worth a repair. */
export const factChanges = z.array(factChange).default([]);

/** What every answer about a transcript has. Its concerns must come first, so that the model decides them before any note. */
export type SessionAnswer = {
  concerns: CitedText[];
  actionItems: z.output<typeof actionItems>;
  lines: (CitedText & { section: string })[];
  report: z.output<typeof report>;
};
export type EarlierItems = z.output<typeof earlierItems>;

export const linesOfSection = ({ lines }: SessionAnswer, section: string): CitedText[] =>
  lines.filter((line) => line.section === section);
