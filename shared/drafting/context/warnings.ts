import { DAY } from "../../base/clock.ts";
import type { Notice } from "../../base/errors.ts";
import type { Job } from "../job.ts";
import type { Context } from "./context.ts";

/** Missing context does not stop a run. These warnings say what was missing. */
export function contextWarnings({ workflow, when, createdAt }: Job, { student, notes, path }: Context): Notice[] {
  const warnings: Notice[] = [];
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
  if (student.path && !path.guide)
    warn("no_guide", `There is no guide for the path "${student.path}", so none was used.`);
  if (workflow.addsStudent) return warnings;

  if (!notes.session) warn("no_notes", "There are no notes from an earlier session.");
  if (!student.path) warn("no_guide", "This student has no learning path on record, so no guide was used.");
  if (path.guide && !path.project) {
    const cause = student.currentProject
      ? `The guide has no project "${student.currentProject}"`
      : "This student has no current project on record";
    warn("no_project", `${cause}, so no milestones or common blockers were used.`);
  }
  return warnings;
}
