import { formatWhen } from "../../../shared/base/dates.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { plural } from "../../../shared/base/text.ts";
import { checksOf } from "../../../shared/runs/edits/view.ts";
import { type RunRecord, storedRun } from "../../../shared/runs/record.ts";
import { allRuns, deleteRun, getRun } from "../../../shared/runs/run-store.ts";
import { awaitsAutoApproval } from "../../../shared/runs/state.ts";
import { turnsAround } from "../../../shared/runs/turns.ts";
import { viewOf } from "../../../shared/runs/view.ts";
import { countUnreadable } from "../../../shared/storage/stored-value.ts";
import { WORKFLOW_BY_NAME } from "../../../shared/workflows/index.ts";
import type { CommandContext } from "../context.ts";
import { noteLeftOut } from "../left-out.ts";
import { type FormatOptions, showRun, wantsJson } from "../show-run.ts";

export async function runsCommand(
  context: CommandContext,
  id: string | undefined,
  options: FormatOptions & { delete?: boolean; retry?: boolean; unedited?: boolean; turn?: string },
): Promise<number> {
  const { terminal } = context;
  if (options.retry) {
    if (!id) throw new AppError("invalid_request", "Say which run to try: mentor runs RUN --retry.");
    return (await import("./retry.ts")).retryCommand(context, id, options);
  }
  const services = await context.services();
  if (options.delete) {
    if (!id) throw new AppError("invalid_request", "Say which run to delete: mentor runs RUN --delete.");
    await deleteRun(services, id);
    terminal.note(`Deleted ${id}. Its trace, and any notes that were approved, remain.`);
    return 0;
  }
  if (options.turn !== undefined) {
    if (!id) throw new AppError("invalid_request", "Say which run's transcript to show: mentor runs RUN --turn N.");
    const turns = await turnsAround(services, id, Number(options.turn));
    if (wantsJson(options)) terminal.printJson(turns);
    else for (const { turn, speaker, text } of turns.items) terminal.print(`${turn}. ${speaker ?? "Unknown"}: ${text}`);
    return 0;
  }
  if (id) {
    const run = await getRun(services, id);
    return showRun(context, options.unedited ? { ...run, keptEdits: undefined, approval: undefined } : run, options);
  }

  const runs: RunRecord[] = [];
  for await (const run of allRuns(services)) runs.push(run);
  if (wantsJson(options)) terminal.printJson(runs.map(viewOf));
  else if (runs.length === 0) terminal.print('No runs in the last 30 days. Try: mentor pre-session --student "NAME"');
  else {
    const rows = runs.map((run) => [
      run.id,
      run.workflow,
      run.student.name || "(not known)",
      formatWhen(run.when),
      stateOf(run, runs),
    ]);
    terminal.printTable(["RUN", "WORKFLOW", "STUDENT", "SESSION", "STATE"], rows);
  }
  noteLeftOut(terminal, await countUnreadable(services.records, "runs", storedRun), "run");
  return 0;
}

function stateOf(run: RunRecord, all: readonly RunRecord[]): string {
  const { status, error, approvedAt, workflow, output, replacedBy } = run;
  if (!output) return error ? `${status}: ${error.code}` : status;
  if (approvedAt) return "approved";
  if (awaitsAutoApproval(run)) return "approved, not saved yet";
  const { concerns } = output;
  const flags = checksOf(run)?.flagged ?? 0;
  const isReplaced = replacedBy && all.some(({ id, status }) => id === replacedBy && status !== "failed");
  const marks = [concerns.length > 0 && plural(concerns.length, "concern"), flags > 0 && plural(flags, "flag")];
  return [isReplaced ? "replaced" : WORKFLOW_BY_NAME[workflow].toSave ? "to approve" : "ready", ...marks]
    .filter(Boolean)
    .join(", ");
}
