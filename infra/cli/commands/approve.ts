import { formatWhen } from "../../../shared/base/dates.ts";
import { readFields } from "../../../shared/base/request-fields.ts";
import { approveRun } from "../../../shared/runs/approve/approve.ts";
import { COMMAND_BUDGET_MS, startDeadline } from "../../../shared/runs/deadline.ts";
import { approveRequest } from "../../../shared/runs/requests.ts";
import { viewOf } from "../../../shared/runs/view.ts";
import { WORKFLOW_BY_NAME } from "../../../shared/workflows/index.ts";
import type { Context } from "../context.ts";
import { readNotesFile } from "../input.ts";

export async function approveCommand(
  context: Context,
  id: string,
  options: { notes?: string; allow?: string[]; json?: boolean },
): Promise<number> {
  const { terminal } = context;
  const notes = options.notes === undefined ? undefined : await readNotesFile(context, options.notes);
  const request = readFields(approveRequest, { notes, allow: options.allow });
  const services = await context.services();
  terminal.progress("Saving the notes…");
  const run = await approveRun(services, id, request, startDeadline(services, COMMAND_BUDGET_MS, context.signal));

  if (options.json) terminal.printJson(viewOf(run));
  else if (WORKFLOW_BY_NAME[run.workflow].addsStudent)
    terminal.print(`Added ${run.student.name} (${run.student.id}) with their first notes.`);
  else terminal.print(`Saved the notes of ${formatWhen(run.when)} to ${run.student.name}'s record.`);
  for (const { message } of run.approval?.warnings ?? []) terminal.note(message);
  return 0;
}
