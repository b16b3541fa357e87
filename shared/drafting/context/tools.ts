import * as z from "zod";
import { defineTool, type Tool, ToolError } from "../../agent/tools.ts";
import { daysBetween, isCalendarDate, type When } from "../../base/dates.ts";
import { lazy } from "../../base/lazy.ts";
import type { ToolName } from "../../base/names.ts";
import type { StudentFacts } from "../../students/facts.ts";
import { type LatestNotes, latestNotes } from "../../students/latest-notes.ts";
import type { NoteBlock } from "../../students/notes/blocks.ts";
import { toMarkdown } from "../../students/notes/markdown.ts";
import { withoutPrivate, withoutPrivateText } from "../../students/notes/sections.ts";
import { openItems } from "../../students/open-items.ts";
import type { StudentRecord, StudentSource } from "../../students/source.ts";
import type { Tracer } from "../../trace/tracer.ts";
import type { Job } from "../job.ts";
import { findNamed, type Guide } from "../prompts/guide.ts";
import type { NotesContext, PathContext, StudentContext } from "./context.ts";
import { traceRetrieval } from "./retrieval-trace.ts";

export const TOOL_DEFINITIONS = {
  get_student_context: {
    description: "This student's background, learning path and current project, as they stand today.",
    input: z.strictObject({}),
  },
  get_latest_session_notes: {
    description:
      "The notes of this student's latest held session before the one at hand, with its open action items. " +
      "To go further back, give the date of the notes you already have as `before`.",
    input: z.strictObject({
      before: z.string().refine(isCalendarDate, "expected YYYY-MM-DD").describe("YYYY-MM-DD").optional(),
    }),
  },
  get_path_context: {
    description:
      "The guide to this student's learning path: its overview, its list of projects, and the current project in full. " +
      "Give another listed `project` to read that one instead.",
    input: z.strictObject({ project: z.string().optional() }),
  },
} satisfies Record<ToolName, { description: string; input: z.ZodObject }>;

type Sources = { source: StudentSource; guides: readonly Guide[]; tracer: Tracer };

/** The tools are bound to the job's student. None takes a student as input, and none writes. */
export function studentTools(job: Job, { source, guides, tracer }: Sources): Tool[] {
  const { name, recordId } = job.student;
  const { seesPrivate } = job.workflow;
  const record = lazy(
    async (): Promise<StudentRecord> =>
      recordId ? source.record(recordId) : { facts: { path: job.learningPath }, background: "", incomplete: false },
  );

  async function studentContext(): Promise<StudentContext> {
    const { facts, background, incomplete } = await traceRetrieval(tracer, "context", record, (found) => ({
      outcome: found.incomplete ? "incomplete" : recordId ? "found" : "not_found",
      hasPath: Boolean(found.facts.path),
      hasCurrentProject: Boolean(found.facts.currentProject),
      hasSessionLength: Boolean(found.facts.sessionMinutes),
      hasBackground: Boolean(found.background),
    }));
    const shown = seesPrivate ? background : withoutPrivateText(background);
    return { name, isNew: !recordId, ...factsForModel(facts), background: shown, ...(incomplete && { incomplete }) };
  }

  async function notesContext({ before }: { before?: string }): Promise<NotesContext> {
    const read = async (): Promise<LatestNotes> => {
      if (!recordId) return { notHeld: [], incomplete: false };
      // The model may ask for earlier notes, but never for later ones.
      if (before && before <= job.when.date) return latestNotes(source, recordId, { date: before });
      const limit: When = { date: job.when.date, time: job.when.time ?? job.askedAt };
      return latestNotes(source, recordId, limit, { orApprovedThatDay: job.askedAt !== undefined });
    };
    const {
      held,
      itemsFrom = held,
      notHeld,
      incomplete,
    } = await traceRetrieval(tracer, "notes", read, (found) => ({
      outcome: found.incomplete ? "incomplete" : found.held ? "found" : "not_found",
    }));
    const rest = { notHeldSince: notHeld.map(({ date }) => date), ...(incomplete && { incomplete }) };
    if (!held || !itemsFrom) return { openItems: [], ...rest };
    const visible = (blocks: NoteBlock[]): NoteBlock[] => (seesPrivate ? blocks : withoutPrivate(blocks));
    return {
      session: {
        ...held.when,
        daysAgo: daysBetween(held.when.date, job.when.date),
        notes: toMarkdown(visible(held.blocks)),
      },
      openItems: openItems(visible(itemsFrom.blocks), itemsFrom.when.date).map((item, at) => ({
        item: at + 1,
        ...item,
      })),
      ...rest,
    };
  }

  async function pathContext({ project: asked }: { project?: string }): Promise<PathContext> {
    const read = async () => {
      const { facts } = await record();
      return { facts, guide: findNamed(guides, facts.path) };
    };
    const { facts, guide } = await traceRetrieval(tracer, "guide", read, (found) => ({
      outcome: found.guide ? "found" : "not_found",
    }));
    const undecided = !recordId && !facts.path;
    const projects = (undecided ? guides : guide ? [guide] : []).flatMap((each) => each.projects);
    const project = findNamed(projects, asked || facts.currentProject);
    if (asked && !project) {
      throw new ToolError(
        `No such project. The projects are: ${projects.map((each) => each.name).join("; ") || "none"}.`,
      );
    }
    return undecided ? { availablePaths: guides.map(outline), project } : { guide: guide && outline(guide), project };
  }

  return [
    defineTool({ name: "get_student_context", ...TOOL_DEFINITIONS.get_student_context, run: studentContext }),
    defineTool({ name: "get_latest_session_notes", ...TOOL_DEFINITIONS.get_latest_session_notes, run: notesContext }),
    defineTool({ name: "get_path_context", ...TOOL_DEFINITIONS.get_path_context, run: pathContext }),
  ];
}

/** Listed one by one, so that a new fact, such as a rate or an address, reaches no model by default. */
function factsForModel({
  path,
  currentProject,
  deadline,
  sessionMinutes,
  nextSession,
  meets,
}: StudentFacts): StudentFacts {
  return { path, currentProject, deadline, sessionMinutes, nextSession, meets };
}

const outline = ({ name, overview, projects }: Guide): NonNullable<PathContext["guide"]> => ({
  path: name,
  overview,
  projects: projects.map((project) => project.name),
});
