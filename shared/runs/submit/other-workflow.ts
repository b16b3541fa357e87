import { AppError } from "../../base/errors.ts";
import type { WorkflowName } from "../../base/names.ts";
import { takesField } from "../../drafting/workflow.ts";
import { WORKFLOW_BY_NAME } from "../../workflows/index.ts";
import type { RunRecord } from "../record.ts";

/** A run's request as another workflow takes it, so that its transcript need not be sent again. */
export function inWorkflow(run: RunRecord, name: WorkflowName = run.workflow): RunRecord {
  if (name === run.workflow) return run;
  const workflow = WORKFLOW_BY_NAME[name];
  if (!run.fingerprint || !workflow.takesTranscript) {
    throw new AppError(
      "invalid_request",
      `"workflow" moves a transcript to another workflow that takes one. Start a new ${name} run instead.`,
    );
  }
  return {
    ...run,
    workflow: name,
    student: { name: run.student.name },
    attendance: takesField(workflow, "attendance") ? "held" : undefined,
    learningPath: takesField(workflow, "learningPath") ? run.learningPath : undefined,
  };
}
