import { reportText } from "../../runs/view.ts";
import type { SessionView } from "../views.ts";

export const SESSION_PARTS = ["notes", "report"] as const;
export type SessionPart = (typeof SESSION_PARTS)[number];

/** One part of a session as text, or a sentence that says that there is no report. */
export function sessionText({ notes, report }: SessionView, part: SessionPart): string {
  if (part === "notes") return notes;
  return report?.length ? reportText(report) : "No report is saved with this session.";
}
