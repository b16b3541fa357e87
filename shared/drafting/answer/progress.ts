import { fold } from "../../base/text.ts";
import { milestoneText } from "../../students/notes/lines.ts";
import type { CheckInput } from "../workflow.ts";
import { type CheckedLine, plainLine } from "./checked-answer.ts";

/** Where the current project stood after the earlier sessions. A milestone of an earlier project does not count. */
export function earlierProgressLine({ context, history: { progress } }: CheckInput): CheckedLine | undefined {
  const project = context.path.project?.name ?? context.student.currentProject;
  if (!progress || (project && fold(project) !== fold(progress.project))) return undefined;
  return plainLine(`${milestoneText(progress)}, as of ${progress.date}`);
}
