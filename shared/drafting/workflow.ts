import type * as z from "zod";
import type { ToolName, WorkflowName } from "../base/names.ts";
import type { Grounding } from "../checks/evidence/grounding.ts";
import type { Roles } from "../transcript/types.ts";
import type { CheckedAnswer } from "./answer/checked-answer.ts";
import type { Context } from "./context/context.ts";
import type { Job } from "./job.ts";
import type { Prompts } from "./prompts/prompts.ts";

/** What an answer is checked against. */
export type CheckInput = { job: Job; context: Context; grounding: Grounding; roles: Roles; prompts: Prompts };

export type Workflow<Answer = unknown> = {
  name: WorkflowName;
  title: string;
  /** Files in `prompts/`, which together are the system prompt. */
  instructions: string[];
  /** Code runs these before the first model call. */
  requiredTools: ToolName[];
  /** A workflow with a report reads a transcript, and so may meet a concern. */
  hasReport: boolean;
  answer: z.ZodType<Answer>;
  check(answer: Answer, review: CheckInput): CheckedAnswer;
};

export const systemPromptOf = (workflow: Workflow, prompts: Prompts): string =>
  workflow.instructions.map(prompts.text).join("\n\n");
