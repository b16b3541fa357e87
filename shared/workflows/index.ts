import type { WorkflowName } from "../base/names.ts";
import type { Workflow } from "../drafting/workflow.ts";
import { newStudent } from "./new-student.ts";
import { postSession } from "./post-session.ts";
import { preSession } from "./pre-session.ts";

export const WORKFLOW_BY_NAME: Record<WorkflowName, Workflow> = {
  "new-student": newStudent,
  "pre-session": preSession,
  "post-session": postSession,
};
