import { formatWhen } from "../../../shared/base/dates.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { plural } from "../../../shared/base/text.ts";
import type { RunRecord } from "../../../shared/runs/record.ts";
import { allRuns, deleteRun, getRun } from "../../../shared/runs/run-store.ts";
import { viewOf } from "../../../shared/runs/view.ts";
import { WORKFLOW_BY_NAME } from "../../../shared/workflows/index.ts";
import type { CommandContext } from "../context.ts";
import { type FormatOptions, showRun, wantsJson } from "../show-run.ts";

export async function runsCommand(
  context: CommandContext,
  id: string | undefined,
  options: FormatOptions & { delete?: boolean },
): Promise<number> {
  const { terminal } = context;
  const services = await context.services();
  if (options.delete) {
    if (!id) throw new AppError("invalid_request", "Say which run to delete: mentor runs RUN --delete.");
    await deleteRun(services, id);
    terminal.note(`Deleted ${id}. Its trace, and any notes that were approved, remain.`);
    return 0;
  }
  if (id) return showRun(context, await getRun(services, id), options);

  const runs: RunRecord[] = [];
  for await (const run of allRuns(services)) runs.push(run);
  if (wantsJson(options)) terminal.printJson(runs.map(viewOf));
  else if (runs.length === 0) terminal.print('No runs in the last 30 days. Try: mentor pre-session --student "NAME"');
  else {
    const rows = runs.map((run) => [run.id, run.workflow, run.student.name, formatWhen(run.when), stateOf(run)]);
    terminal.printTable(["RUN", "WORKFLOW", "STUDENT", "SESSION", "STATE"], rows);
  }
  return 0;
}

function stateOf({ status, error, approvedAt, workflow, output }: RunRecord): string {
  if (!output) return error ? `${status}: ${error.code}` : status;
  if (approvedAt) return "approved";
  const { checks, concerns } = output;
  const marks = [
    concerns.length > 0 && plural(concerns.length, "concern"),
    checks.flagged > 0 && plural(checks.flagged, "flag"),
  ];
  return [WORKFLOW_BY_NAME[workflow].toSave ? "to approve" : "ready", ...marks].filter(Boolean).join(", ");
}
