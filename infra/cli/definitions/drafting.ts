import type { Command } from "commander";
import { WORKFLOW_BY_NAME } from "../../../shared/workflows/index.ts";
import { addCommand, type Dispatch } from "./add-command.ts";
import { defineReview } from "./review.ts";
import { WORKFLOW_EXAMPLES, workflowOptions } from "./workflow-options.ts";

export function defineDrafting(program: Command, dispatch: Dispatch): void {
  for (const workflow of Object.values(WORKFLOW_BY_NAME)) {
    const { name, summary } = workflow;
    const shown = WORKFLOW_EXAMPLES[name] ?? [`${name} --student "Maya Okafor"`];
    const defined = addCommand(program, name, summary.charAt(0).toLowerCase() + summary.slice(1), ...shown);
    for (const option of workflowOptions(workflow)) defined.addOption(option);
    defined.action((given) =>
      dispatch(async (context) => (await import("../commands/workflow.ts")).workflowCommand(context, name, given)),
    );
  }
  defineReview(program, dispatch);
}
