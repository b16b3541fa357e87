import { type Command, Option } from "commander";
import { WORKFLOW_BY_NAME } from "../../../shared/workflows/index.ts";
import { addCommand, type Dispatch } from "./add-command.ts";
import { allowOption } from "./options.ts";
import { WORKFLOW_EXAMPLES, workflowOptions } from "./workflow-options.ts";

const EDITS_HELP = `
An edits file names lines by the ids under "sections" in mentor runs RUN --json:
  [{"line": "ID", "text": "Redo the query", "due": "2026-12-29"}, {"line": "ID", "remove": true}]
To change the report too: {"edits": [...], "report": [{"id": "QUESTION", "answer": "..."}]}`;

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
  addCommand(
    program,
    "approve <run>",
    "save a run's notes to the student's record",
    "approve RUN",
    "runs RUN --format notes > notes.md",
    "approve RUN --notes notes.md",
    "approve RUN --replace",
  )
    .option("--notes <file>", "save these notes in place of the draft's; - for standard input")
    .addOption(
      new Option("--edits <file>", "changes to the draft's lines, as JSON; - for standard input").conflicts("notes"),
    )
    .option("--replace", "save in place of the notes that this session already has")
    .addOption(allowOption())
    .addHelpText("after", EDITS_HELP)
    .action((run, given) =>
      dispatch(async (context) => (await import("../commands/approve.ts")).approveCommand(context, run, given)),
    );
}
