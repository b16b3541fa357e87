import * as z from "zod";
import { checkDone } from "../checks/flags/finished-work.ts";
import { checkMilestone } from "../checks/hints/milestone.ts";
import { earlierItemLines } from "../drafting/answer/action-items.ts";
import { checkSession } from "../drafting/answer/check-session.ts";
import { type CheckedLine, citedLine, withProblems } from "../drafting/answer/checked-answer.ts";
import { factChangeLines } from "../drafting/answer/fact-changes.ts";
import { earlierProgressLine } from "../drafting/answer/progress.ts";
import {
  actionItems,
  concerns,
  earlierItems,
  factChanges,
  linesIn,
  NOTES_SECTIONS,
  namedFact,
  report,
} from "../drafting/answer/session-schema.ts";
import { inert } from "../drafting/inert.ts";
import { findNamed } from "../drafting/prompts/guide.ts";
import {
  approvalFields,
  attendanceFields,
  commonFields,
  foundStudentFields,
  notionFields,
  transcriptFields,
} from "../drafting/request.ts";
import type { CheckInput, Workflow } from "../drafting/workflow.ts";
import { FACT_CHANGES_TITLE, factChangesIn } from "../students/notes/fact-changes.ts";
import { milestoneText } from "../students/notes/lines.ts";

const answer = z.object({
  concerns,
  actionItems,
  lines: linesIn(NOTES_SECTIONS),
  earlierItems,
  milestone: namedFact,
  factChanges,
  report,
});
export type PostSessionAnswer = z.output<typeof answer>;

export const postSession: Workflow<PostSessionAnswer> = {
  name: "post-session",
  title: "Session notes",
  summary: "Draft a session's notes and report",
  request: z.strictObject({
    ...commonFields,
    ...foundStudentFields,
    ...transcriptFields,
    ...notionFields,
    ...approvalFields,
    ...attendanceFields,
  }),
  takesTranscript: true,
  addsStudent: false,
  seesPrivate: false,
  writesReport: true,
  promptFiles: ["common", "session", "post-session"],
  requiredTools: ["get_student_context", "get_latest_session_notes", "get_path_context"],
  answer,
  check(given, input) {
    const session = checkSession(given, input, {
      earlier: earlierItemLines(given.earlierItems, input),
      milestone: given.milestone ? milestoneLine(given.milestone, input) : earlierProgressLine(input),
    });
    const changes = { title: FACT_CHANGES_TITLE, lines: factChangeLines(given.factChanges, input) };
    return { ...session, notes: [...session.notes, changes] };
  },
  toSave: (approved) => ({ lines: approved, facts: factChangesIn(approved) }),
};

/** The model names the milestone, and code takes its percentage from the guide. */
function milestoneLine({ name, cites }: NonNullable<PostSessionAnswer["milestone"]>, input: CheckInput): CheckedLine {
  const { project } = input.context.path;
  const milestone = findNamed(project?.milestones ?? [], name);
  if (!project || !milestone) {
    const message = `"${name}" is not a milestone of the current project in the guide.`;
    return withProblems(citedLine({ text: `Milestone: ${inert(name)}`, cites }, input), {
      code: "unknown_milestone",
      message,
    });
  }
  const reached = { project: project.name, ...milestone };
  const { evidence } = input.readCitations(cites);
  const problems = [checkDone, checkMilestone].flatMap((check) => check(milestone.name, evidence, input.grounding));
  return {
    ...withProblems(citedLine({ text: milestoneText(reached), cites }, input), ...problems),
    milestone: reached,
  };
}
