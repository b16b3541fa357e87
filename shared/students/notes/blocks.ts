import * as z from "zod";

const depth = z.number();

export const proseBlock = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("heading"), level: z.number(), text: z.string() }),
  z.object({ kind: z.enum(["paragraph", "code"]), text: z.string() }),
  /** `start` is on the first item of a numbered list that does not start at 1. */
  z.object({ kind: z.enum(["bullet", "numbered"]), depth, text: z.string(), start: z.number().optional() }),
]);

/** The shape that Markdown and Notion have in common. `text` is as it was typed, and `depth` is a list item's nesting. */
export const noteBlock = z.discriminatedUnion("kind", [
  ...proseBlock.options,
  z.object({ kind: z.literal("todo"), depth, checked: z.boolean(), text: z.string() }),
]);
export type NoteBlock = z.output<typeof noteBlock>;

/** For reading a label such as `**Private:**` or `_Path_:`. The text itself keeps its marks. */
export const withoutEmphasis = (text: string): string => text.replace(/^([*_]{1,3})([^*_\n]{1,60})\1/, "$2");
