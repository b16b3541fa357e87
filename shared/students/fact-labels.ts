import type { FactName } from "./facts.ts";

// Apart from `facts.ts`, so that the web page can load them.

export const FACT_LABELS: Record<FactName, string> = {
  path: "Path",
  currentProject: "Current project",
  sessionMinutes: "Session length",
  nextSession: "Next session",
  meets: "Meets",
  deadline: "Deadline",
  status: "Status",
  aliases: "Aliases",
  email: "Email",
  rate: "Rate",
  payer: "Payer",
  form: "Form",
};

export const factLine = (name: FactName, value: string): string => `${FACT_LABELS[name]}: ${value}`;
