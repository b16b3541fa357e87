import type { When } from "../../base/dates.ts";
import type { StudentFacts } from "../../students/facts.ts";
import type { Milestone } from "../prompts/guide.ts";

// What the three tools give the model, as JSON.

export type StudentContext = StudentFacts & { name: string; isNew: boolean; background: string; incomplete?: true };

export type NotesContext = {
  /** Absent when there is no earlier held session. */
  session?: When & { daysAgo: number; notes: string };
  /** Numbered from 1, for the answer to refer to. */
  openItems: { item: number; text: string; since: string }[];
  /** Dates of later sessions that were cancelled or missed. */
  notHeldSince: string[];
  incomplete?: true;
};

export type PathContext = {
  /** Absent when the path is unknown or has no guide. */
  guide?: { path: string; overview: string; projects: string[] };
  project?: { name: string; text: string; milestones: Milestone[]; blockers: string[] };
  /** For a new student whose path is not known yet. */
  availablePaths?: { path: string; overview: string; projects: string[] }[];
};

/** The required tools' results. Code's checks and calculations use these, whatever else the model looks up. */
export type Context = { student: StudentContext; notes: NotesContext; path: PathContext };
