import * as z from "zod";
import type { Attendance } from "../base/names.ts";
import { checkMilestone } from "../checks/flags/finished-work.ts";
import { earlierItemLines } from "../drafting/answer/action-items.ts";
import { checkSession } from "../drafting/answer/check-session.ts";
import { checkedLine, type Line, withProblems } from "../drafting/answer/checked-answer.ts";
import { earlierItems, namedFact, sessionFields } from "../drafting/answer/session-schema.ts";
import { inert } from "../drafting/inert.ts";
import { findNamed } from "../drafting/prompts/guide.ts";
import { attendanceFields, commonFields, transcriptFields } from "../drafting/request.ts";
import type { CheckInput, Workflow } from "../drafting/workflow.ts";
import { attendanceBlock, attendanceIn } from "../students/latest-notes.ts";
import type { NoteBlock } from "../students/notes/blocks.ts";

const { objectives, report, ...notesFields } = sessionFields;
const answer = z.object({ ...notesFields, earlierItems, milestone: namedFact, objectives, report });
export type PostSessionAnswer = z.output<typeof answer>;

export const postSession: Workflow<PostSessionAnswer> = {
  name: "post-session",
  title: "Session notes",
  summary: "Draft a session's notes and report",
  request: z.strictObject({ ...commonFields, ...transcriptFields, ...attendanceFields }),
  takesTranscript: true,
  addsStudent: false,
  seesPrivate: false,
  writesReport: true,
  promptFiles: ["common", "session", "post-session"],
  requiredTools: ["get_student_context", "get_latest_session_notes", "get_path_context"],
  answer,
  check: (given, input) =>
    checkSession(given, input, {
      earlier: earlierItemLines(given.earlierItems, input),
      milestone: given.milestone ? milestoneLine(given.milestone, input) : undefined,
    }),
  toSave: (notes, { attendance = "held" }) => ({ sessionNotes: withAttendance(notes, attendance) }),
};

/** If the mentor edits the attendance line away, a cancelled session must still not be read as a held one. */
function withAttendance(notes: NoteBlock[], attendance: Attendance): NoteBlock[] {
  const isClear = attendance === "held" || notes.some((block) => attendanceIn(block) !== undefined);
  return isClear ? notes : [attendanceBlock(attendance), ...notes];
}

/** The model names the milestone, and code takes its percentage from the guide. */
function milestoneLine(
  { name, evidence }: NonNullable<PostSessionAnswer["milestone"]>,
  { context, grounding }: CheckInput,
): Line {
  const { project } = context.path;
  const milestone = findNamed(project?.milestones ?? [], name);
  const line = checkedLine({ text: "reached", evidence }, grounding);
  if (project && milestone) {
    const text = `${project.name}: ${milestone.percent}% (${milestone.name})`;
    return { ...withProblems(line, ...checkMilestone(milestone.name, evidence, grounding)), text };
  }
  const message = `"${name}" is not a milestone of the current project in the guide.`;
  return { ...withProblems(line, { code: "unknown_milestone", message }), text: `Milestone: ${inert(name)}` };
}
