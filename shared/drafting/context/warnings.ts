import { DAY } from "../../base/clock.ts";
import type { Notice } from "../../base/errors.ts";
import { isActive } from "../../students/facts.ts";
import type { Job } from "../job.ts";
import type { FetchedContext } from "./fetch-context.ts";

/** Missing context does not stop a run. These warnings say what was missing. */
export function contextWarnings({ workflow, when, createdAt }: Job, { context, record }: FetchedContext): Notice[] {
  const { student, notes, path } = context;
  const warnings = [...record.warnings];
  const warn = (code: string, message: string): number => warnings.push({ code, message });

  // The date is in the mentor's time zone. A day's margin covers any zone.
  if (workflow.takesTranscript && createdAt && Date.parse(when.date) > createdAt + DAY) {
    warn("future_date", `${when.date} is still to come. Check the date: no brief will see these notes before then.`);
  }
  if (student.incomplete || notes.incomplete) {
    warn(
      "incomplete",
      "Part of this student's record could not be read, so something may be missing here. Check the record itself.",
    );
  }
  const soughtGuide = workflow.requiredTools.includes("get_path_context");
  const soughtNotes = workflow.requiredTools.includes("get_latest_session_notes");
  if (soughtGuide && student.path && !path.guide)
    warn("no_guide", `There is no guide for the path "${student.path}", so none was used.`);
  if (workflow.addsStudent) return warnings;

  if (!isActive(record.facts)) {
    warn("student_not_active", `This student is ${record.facts.status}, so the schedule makes no briefs for them.`);
  }
  if (soughtNotes && !notes.session) warn("no_notes", "There are no notes from an earlier session.");
  if (soughtGuide && !student.path)
    warn("no_guide", "This student has no learning path on record, so no guide was used.");
  if (path.guide && !path.project) {
    const cause = student.currentProject
      ? `The guide has no project "${student.currentProject}"`
      : "This student has no current project on record";
    warn("no_project", `${cause}, so no milestones or common blockers were used.`);
  }
  return warnings;
}
