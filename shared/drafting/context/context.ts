import type { When } from "../../base/dates.ts";
import type { StudentFacts } from "../../students/facts.ts";
import type { Owner } from "../../students/notes/lines.ts";
import type { Milestone } from "../prompts/guide.ts";
import type { History } from "./history.ts";

// What the three tools give the model, as JSON.

/** Listed one by one, so that a new fact, such as a rate or an address, reaches no model by default. */
export const FACTS_FOR_MODELS = [
  "path",
  "currentProject",
  "deadline",
  "sessionMinutes",
  "nextSession",
  "meets",
  "aliases",
] as const;

export type StudentContext = Pick<StudentFacts, (typeof FACTS_FOR_MODELS)[number]> & {
  name: string;
  isNew: boolean;
  background: string;
  incomplete?: true;
};

export type NotesContext = {
  /** Absent when there is no earlier held session. */
  session?: When & { daysAgo: number; notes: string };
  /** A line on each of the few held sessions before that one, newest first. */
  sessionsBefore?: { date: string; summary: string }[];
  /** The most pressing, numbered from 1 for the answer to refer to. */
  openItems: { item: number; owner: Owner; text: string; due?: string; since: string; unconfirmed?: true }[];
  /** How many more are open. */
  moreOpenItems?: number;
  /** The latest milestone that was reached, in any earlier session. */
  progress?: History["progress"];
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
