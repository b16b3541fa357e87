import { collapseSpace, fold } from "../base/text.ts";
import type { StudentFacts } from "./source.ts";

export type FactName = keyof StudentFacts;
/** Facts as they are written, before the session length is read as a number. */
export type WrittenFacts = Partial<Record<FactName, string>>;

export const FACT_LABELS: Record<FactName, string> = {
  path: "Path",
  currentProject: "Current project",
  sessionMinutes: "Session length",
  nextSession: "Next session",
  meets: "Meets",
};
export const FACT_NAMES = Object.keys(FACT_LABELS) as FactName[];

export function factNamed(label: string): FactName | undefined {
  const words = fold(label).replace(/^learning (?=path$)| (?:in )?min(?:ute)?s?$/g, "");
  return FACT_NAMES.find((name) => FACT_LABELS[name].toLowerCase() === words);
}

/** `Label: value`, or a table's row, which reads as `Label | value`. */
export function factInLine(line: string): { name: FactName; value: string } | undefined {
  const [, label = "", value = ""] = /^([^:：|]{1,40})[:：|][\s|]*(.*)$/s.exec(line.trim()) ?? [];
  const name = factNamed(label);
  return name && { name, value: collapseSpace(value) };
}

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
  const [, hours, rest = 0] = /^\D*(\d+(?:[.,]\d+)?)[\s-]*(?:h[a-z]*|:)(?:\s*(?:and )?(\d+))?/.exec(text) ?? [];
  const minutes = hours ? Number(hours.replace(",", ".")) * 60 + Number(rest) : Number(/\d+/.exec(text)?.[0]);
  return minutes >= 5 && minutes <= 480 ? Math.round(minutes) : undefined;
}
