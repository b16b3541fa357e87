import * as z from "zod";
import { collapseSpace, fold } from "../base/text.ts";
import { FACT_LABELS } from "./fact-labels.ts";

export { FACT_LABELS, factLine } from "./fact-labels.ts";

// How a student's facts are labelled and read, wherever they are written: in Notion or in a new student's notes.

export const STATUSES = ["active", "paused", "finished"] as const;
export type Status = (typeof STATUSES)[number];

export const studentFacts = z.object({
  path: z.string().optional(),
  currentProject: z.string().optional(),
  sessionMinutes: z.number().optional(),
  /** As written, or ISO 8601 from a Notion date. */
  nextSession: z.string().optional(),
  /** The usual slot as written, such as `Tuesdays 4:30 PM`. */
  meets: z.string().optional(),
  /** Of the current project. */
  deadline: z.string().optional(),
  /** Absent means active. */
  status: z.enum(STATUSES).optional(),
  /** Other names that the student has in transcripts. */
  aliases: z.array(z.string()).optional(),
  email: z.string().optional(),
  /** As typed: see `readRate`. */
  rate: z.string().optional(),
  payer: z.string().optional(),
  form: z.string().optional(),
});
export type StudentFacts = z.output<typeof studentFacts>;

export type FactName = keyof StudentFacts;
export const FACT_NAMES = studentFacts.keyof().options;

/** Facts as they are written, before any is read as a number, a status or a list. */
export type WrittenFacts = Partial<Record<FactName, string>>;

const OTHER_LABELS: Record<string, FactName> = {
  "learning path": "path",
  "project deadline": "deadline",
  alias: "aliases",
  "e mail": "email",
  "email address": "email",
};

/** No model that drafts sees these, as facts or as lines of the background. */
export const FACTS_HIDDEN_FROM_MODELS: readonly FactName[] = ["email", "rate", "payer", "form"];

export function withoutHiddenFacts(text: string): string {
  const isHidden = (line: string): boolean => {
    const fact = factInLine(line.replace(/^[\s|]*(?:\d+[.)] )?/, ""));
    return fact !== undefined && FACTS_HIDDEN_FROM_MODELS.includes(fact.name);
  };
  return text
    .split("\n")
    .filter((line) => !isHidden(line))
    .join("\n");
}

/** `null` clears a fact. */
export type FactChanges = { [Name in FactName]?: StudentFacts[Name] | null };

export const factChanges = z.object(
  Object.fromEntries(FACT_NAMES.map((name) => [name, studentFacts.shape[name].nullable()])),
) as z.ZodType<FactChanges, FactChanges>;

export function withChanges(facts: StudentFacts, changes: FactChanges = {}): StudentFacts {
  const changed = FACT_NAMES.map((name) => [name, changes[name] === undefined ? facts[name] : changes[name]]);
  return studentFacts.parse(Object.fromEntries(changed.filter(([, value]) => value !== null && value !== undefined)));
}

export const isActive = ({ status = "active" }: StudentFacts): boolean => status === "active";

/** Ignores case and punctuation. Also takes a unit, as in `Session length (min)`. */
export function factNamed(label: string): FactName | undefined {
  const words = fold(label).replace(/ (?:in )?min(?:ute)?s?$/, "");
  if (Object.hasOwn(OTHER_LABELS, words)) return OTHER_LABELS[words];
  return FACT_NAMES.find((name) => FACT_LABELS[name].toLowerCase() === words);
}

/** `Label: value`, or a table's row, which reads as `Label | value`. `label` is as it was written. */
export function factInLine(line: string): { name: FactName; label: string; value: string } | undefined {
  const [, label = "", value = ""] = /^([^:：|]{1,40})[:：|][\s|]*(.*)$/s.exec(line.trim()) ?? [];
  const name = factNamed(label);
  return name && { name, label, value: collapseSpace(value) };
}

/** A session length or a status that cannot be read is left out. */
export function toFacts({ sessionMinutes, status, aliases, ...texts }: WrittenFacts): StudentFacts {
  const minutes = minutesIn(sessionMinutes ?? "");
  const known = STATUSES.find((each) => STATUS_WORDS[each].test(fold(status ?? "")));
  const names = aliases?.split(/[,;]/).map(collapseSpace).filter(Boolean) ?? [];
  return {
    ...texts,
    ...(minutes ? { sessionMinutes: minutes } : {}),
    ...(known && { status: known }),
    ...(names.length > 0 && { aliases: names }),
  };
}

/** The inverse of `toFacts`, for one fact. Empty if the student has none. */
export const factText = (facts: FactChanges, name: FactName): string => [facts[name] ?? []].flat().join(", ");

const STATUS_WORDS: Record<Status, RegExp> = {
  active: /^(active|current|ongoing|in progress)$/,
  paused: /^(paused|on hold|on a break)$/,
  finished: /^(finished|completed|graduated)$/,
};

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
