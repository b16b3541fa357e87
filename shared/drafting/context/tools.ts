import * as z from "zod";
import { defineTool, type Tool, ToolError } from "../../agent/tools.ts";
import { daysBetween, isCalendarDate } from "../../base/dates.ts";
import type { ToolName } from "../../base/names.ts";
import { withoutHiddenFacts } from "../../students/facts.ts";
import { toBlock } from "../../students/notes/lines.ts";
import { toMarkdown } from "../../students/notes/markdown.ts";
import { withoutPrivate, withoutPrivateText } from "../../students/notes/sections.ts";
import { isIncomplete } from "../../students/store.ts";
import type { Tracer } from "../../trace/tracer.ts";
import type { Job } from "../job.ts";
import { findNamed, type Guide } from "../prompts/guide.ts";
import { FACTS_FOR_MODELS, type NotesContext, type PathContext, type StudentContext } from "./context.ts";
import { historyFor } from "./history.ts";
import { traceRetrieval } from "./retrieval-trace.ts";
import type { RecordReader } from "./student-record.ts";
import { summaryOf } from "./summary.ts";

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

type Sources = { record: RecordReader; guides: readonly Guide[]; tracer: Tracer };

/** The tools are bound to the job's student. None takes a student as input, and none writes. */
export function studentTools(job: Job, { record, guides, tracer }: Sources): Tool[] {
  const { name, recordId } = job.student;
  const { seesPrivate } = job.workflow;

  async function studentContext(): Promise<StudentContext> {
    const { facts, background, incomplete } = await traceRetrieval(tracer, "context", record.student, (found) => ({
      outcome: found.incomplete ? "incomplete" : recordId ? "found" : "not_found",
      hasPath: Boolean(found.facts.path),
      hasCurrentProject: Boolean(found.facts.currentProject),
      hasSessionLength: Boolean(found.facts.sessionMinutes),
      hasBackground: Boolean(found.background),
    }));
    const shown = withoutHiddenFacts(seesPrivate ? background : withoutPrivateText(background));
    const known = Object.fromEntries(FACTS_FOR_MODELS.map((fact) => [fact, facts[fact]]));
    return { name, isNew: !recordId, ...known, background: shown, ...(incomplete && { incomplete }) };
  }

  async function notesContext({ before }: { before?: string }): Promise<NotesContext> {
    const read = async () => {
      const list = await record.sessions();
      const history = historyFor(job, list.sessions, before);
      return { ...history, incomplete: isIncomplete(list) };
    };
    const found = await traceRetrieval(tracer, "notes", read, ({ incomplete, last }) => ({
      outcome: incomplete ? "incomplete" : last ? "found" : "not_found",
    }));
    const { last, beforeLast, openItems, shownItems, notHeld, progress, incomplete } = found;
    const blocks = last?.lines.map(toBlock) ?? [];
    return {
      session: last && {
        ...last.when,
        daysAgo: daysBetween(last.when.date, job.when.date),
        notes: withoutHiddenFacts(toMarkdown(seesPrivate ? blocks : withoutPrivate(blocks))),
      },
      sessionsBefore:
        beforeLast.length > 0
          ? beforeLast.map((session) => ({ date: session.when.date, summary: summaryOf(session) }))
          : undefined,
      openItems: shownItems.map(({ owner, text, due, since, unconfirmed }, at) => ({
        item: at + 1,
        owner,
        text,
        due,
        since,
        unconfirmed,
      })),
      moreOpenItems: openItems.length - shownItems.length || undefined,
      progress,
      notHeldSince: notHeld.map(({ date }) => date),
      ...(incomplete && { incomplete }),
    };
  }

  async function pathContext({ project: asked }: { project?: string }): Promise<PathContext> {
    const read = async () => {
      const { facts } = await record.student();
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

const outline = ({ name, overview, projects }: Guide): NonNullable<PathContext["guide"]> => ({
  path: name,
  overview,
  projects: projects.map((project) => project.name),
});
