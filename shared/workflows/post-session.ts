import * as z from "zod";
import { checkMilestone } from "../checks/flags/finished-work.ts";
import { earlierItemLines } from "../drafting/answer/action-items.ts";
import { checkSession } from "../drafting/answer/check-session.ts";
import { checkedLine, type Line, withProblems } from "../drafting/answer/checked-answer.ts";
import { earlierItems, namedFact, sessionFields } from "../drafting/answer/session-schema.ts";
import { inert } from "../drafting/inert.ts";
import { findNamed } from "../drafting/prompts/guide.ts";
import type { CheckInput, Workflow } from "../drafting/workflow.ts";

const { objectives, report, ...notesFields } = sessionFields;
const answer = z.object({ ...notesFields, earlierItems, milestone: namedFact, objectives, report });
export type PostSessionAnswer = z.output<typeof answer>;

export const postSession: Workflow<PostSessionAnswer> = {
  name: "post-session",
  title: "Session notes",
  instructions: ["common", "session", "post-session"],
  requiredTools: ["get_student_context", "get_latest_session_notes", "get_path_context"],
  hasReport: true,
  answer,
  check: (given, review) =>
    checkSession(given, review, {
      earlier: earlierItemLines(given.earlierItems, review),
      milestone: given.milestone ? milestoneLine(given.milestone, review) : undefined,
    }),
};

/** The model names the milestone; the percentage is the guide's. */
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
