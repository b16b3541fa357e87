import { formatWhen } from "../../../shared/base/dates.ts";
import { readFields } from "../../../shared/base/request-fields.ts";
import { approveRun } from "../../../shared/runs/approve/approve.ts";
import { COMMAND_BUDGET_MS, startDeadline } from "../../../shared/runs/deadline.ts";
import { approveRequest } from "../../../shared/runs/requests.ts";
import { viewOf } from "../../../shared/runs/view.ts";
import { WORKFLOW_BY_NAME } from "../../../shared/workflows/index.ts";
import type { CommandContext } from "../context.ts";
import { readEdits, readNotesFile } from "../input.ts";

export async function approveCommand(
  context: CommandContext,
  id: string,
  options: { notes?: string; edits?: string; replace?: boolean; allow?: string[]; revision?: string; json?: boolean },
): Promise<number> {
  const { terminal } = context;
  const notes = options.notes === undefined ? undefined : await readNotesFile(context, options.notes);
  const edits = options.edits === undefined ? {} : await readEdits(context, options.edits);
  const { replace, allow, revision } = options;
  const request = readFields(approveRequest, { notes, ...edits, replace, allow, revision });
  const services = await context.services();
  terminal.progress("Saving the notes…");
  const run = await approveRun(services, id, request, startDeadline(services, COMMAND_BUDGET_MS, context.signal));

  const asSession = run.sessionId ? `, as session ${run.sessionId}` : "";
  if (options.json) terminal.printJson(viewOf(run));
  else if (WORKFLOW_BY_NAME[run.workflow].addsStudent)
    terminal.print(`Added ${run.student.name} (${run.student.id}) with their first notes${asSession}.`);
  else terminal.print(`Saved the notes of ${formatWhen(run.when)} to ${run.student.name}'s record${asSession}.`);
  for (const { message } of run.approval?.warnings ?? []) terminal.note(message);
  return 0;
}
