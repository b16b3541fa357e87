import * as z from "zod";
import { checkMilestone } from "../checks/flags/finished-work.ts";
import { earlierItemLines } from "../drafting/answer/action-items.ts";
import { checkSession } from "../drafting/answer/check-session.ts";
import { type CheckedLine, checkedLine, withProblems } from "../drafting/answer/checked-answer.ts";
import { factChangeLines } from "../drafting/answer/fact-changes.ts";
import { earlierProgressLine } from "../drafting/answer/progress.ts";
import { earlierItems, factChanges, namedFact, sessionFields } from "../drafting/answer/session-schema.ts";
import { inert } from "../drafting/inert.ts";
import { findNamed } from "../drafting/prompts/guide.ts";
import { approvalFields, attendanceFields, commonFields, transcriptFields } from "../drafting/request.ts";
import type { CheckInput, Workflow } from "../drafting/workflow.ts";
import { FACT_CHANGES_TITLE, factChangesIn } from "../students/notes/fact-changes.ts";
import { milestoneText } from "../students/notes/lines.ts";

const { objectives, report, ...notesFields } = sessionFields;
const answer = z.object({ ...notesFields, earlierItems, milestone: namedFact, factChanges, objectives, report });
export type PostSessionAnswer = z.output<typeof answer>;

export const postSession: Workflow<PostSessionAnswer> = {
  name: "post-session",
  title: "Session notes",
  summary: "Draft a session's notes and report",
  request: z.strictObject({ ...commonFields, ...transcriptFields, ...approvalFields, ...attendanceFields }),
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
function milestoneLine(
  { name, evidence }: NonNullable<PostSessionAnswer["milestone"]>,
  { context, grounding }: CheckInput,
): CheckedLine {
  const { project } = context.path;
  const milestone = findNamed(project?.milestones ?? [], name);
  const line = checkedLine({ text: "reached", evidence }, grounding);
  if (project && milestone) {
    const reached = { project: project.name, ...milestone };
    return {
      ...withProblems(line, ...checkMilestone(milestone.name, evidence, grounding)),
      text: milestoneText(reached),
      milestone: reached,
    };
  }
  const message = `"${name}" is not a milestone of the current project in the guide.`;
  return { ...withProblems(line, { code: "unknown_milestone", message }), text: `Milestone: ${inert(name)}` };
}
