import type { WorkflowName } from "../base/names.ts";
import type { Workflow } from "../drafting/workflow.ts";
import { newStudent } from "./new-student.ts";
import { postSession } from "./post-session.ts";
import { preSession } from "./pre-session.ts";

/** In the order that the command's help lists them. */
export const WORKFLOW_BY_NAME: Record<WorkflowName, Workflow> = {
  "post-session": postSession,
  "pre-session": preSession,
  "new-student": newStudent,
};

/** The daily schedule and `--due` start this one, for each student who has a session coming. */
export const SCHEDULED_WORKFLOW: Workflow = preSession;

export const addsStudent = (name: WorkflowName): boolean => WORKFLOW_BY_NAME[name].addsStudent;
