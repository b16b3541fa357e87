import * as z from "zod";
import { collapseSpace, fold } from "../base/text.ts";

// How a student's facts are labelled and read, wherever they are written: in Notion or in a new student's notes.

export const studentFacts = z.object({
  path: z.string().optional(),
  currentProject: z.string().optional(),
  sessionMinutes: z.number().optional(),
  /** As written, or ISO 8601 from a Notion date. */
  nextSession: z.string().optional(),
  /** A weekly slot as written, such as `Tuesdays 4:30 PM`. */
  meets: z.string().optional(),
});
export type StudentFacts = z.output<typeof studentFacts>;

export type FactName = keyof StudentFacts;
export const FACT_NAMES = studentFacts.keyof().options;

/** Facts as they are written, before the session length is read as a number. */
export type WrittenFacts = Partial<Record<FactName, string>>;

export const FACT_LABELS: Record<FactName, string> = {
  path: "Path",
  currentProject: "Current project",
  sessionMinutes: "Session length",
  nextSession: "Next session",
  meets: "Meets",
};

/** Ignores case and punctuation. Also takes `Learning path`, and a unit as in `Session length (min)`. */
export function factNamed(label: string): FactName | undefined {
  const words = fold(label).replace(/^learning (?=path$)| (?:in )?min(?:ute)?s?$/g, "");
  return FACT_NAMES.find((name) => FACT_LABELS[name].toLowerCase() === words);
}

export const factLine = (name: FactName, value: string): string => `${FACT_LABELS[name]}: ${value}`;

/** `Label: value`, or a table's row, which reads as `Label | value`. `label` is as it was written. */
export function factInLine(line: string): { name: FactName; label: string; value: string } | undefined {
  const [, label = "", value = ""] = /^([^:：|]{1,40})[:：|][\s|]*(.*)$/s.exec(line.trim()) ?? [];
  const name = factNamed(label);
  return name && { name, label, value: collapseSpace(value) };
}

/** A session length that cannot be read is left out. */
export function toFacts({ sessionMinutes, ...texts }: WrittenFacts): StudentFacts {
  const minutes = minutesIn(sessionMinutes ?? "");
  return minutes ? { ...texts, sessionMinutes: minutes } : texts;
}

/** `45`, `45 min`, `1 hour`, `1.5h`, `1h 30` and `1:30`. */
function minutesIn(written: string): number | undefined {
  const text = written
    .toLowerCase()
    .replace(/^half an? hour/, "30")
    .replace(/^(?:an|one) hour/, "1 hour");
  // Plain minutes are taken as they are, except a bare 1 to 4, which more likely means hours.
  if (/^(?![1-4]$)\d{1,3}(?: ?min(?:ute)?s?)?$/.test(text)) return Number.parseInt(text, 10);
  const [, hours, rest = 0] = /^\D*(\d+(?:[.,]\d+)?)[\s-]*(?:h[a-z]*|:)(?:\s*(?:and )?(\d+))?/.exec(text) ?? [];
  const minutes = hours ? Number(hours.replace(",", ".")) * 60 + Number(rest) : Number(/\d+/.exec(text)?.[0]);
  return minutes >= 5 && minutes <= 480 ? Math.round(minutes) : undefined;
}

/** False for a length with a remark, such as `45 minutes, or 60 before an exam`. */
export const isOnlyLength = (written: string): boolean =>
  /^(?:half an? hour|(?:an hour|one hour|\d+(?:[.,:]\d+)? ?(?:h|hrs?|hours?)?)(?: ?(?:and )?\d+)? ?(?:m|mins?|minutes?)?)\.?$/i.test(
    written,
  );
