import { AppError } from "../../../shared/base/errors.ts";
import { COMMAND_BUDGET_MS, startDeadline } from "../../../shared/runs/deadline.ts";
import type { RunRecord } from "../../../shared/runs/record.ts";
import { getRun } from "../../../shared/runs/run-store.ts";
import type { Services } from "../../../shared/runs/services.ts";
import { hasWorkLeft, isUnfinished } from "../../../shared/runs/state.ts";
import { endWait } from "../../../shared/runs/submit/retry.ts";
import { assertSameProfile } from "../../../shared/runs/work/attempt.ts";
import { workRun } from "../../../shared/runs/work/work.ts";
import type { CommandContext } from "../context.ts";
import { type FormatOptions, showRun } from "../show-run.ts";

/** Makes a waiting run's next attempt here and now. After a transient error, the run goes back to waiting. */
export async function retryCommand(context: CommandContext, id: string, options: FormatOptions): Promise<number> {
  const services = await context.services();
  const waiting = await getRun(services, id);
  if (hasWorkLeft(waiting)) {
    await assertCanWork(context, services, waiting);
    await endWait(services, id);
    context.terminal.progress("Trying again…");
    await workRun(services, id, startDeadline(services, COMMAND_BUDGET_MS, context.signal));
  } else context.terminal.note("This run has ended, so it was not tried again.");
  const run = await getRun(services, id);
  return (await showRun(context, run, options)) || (hasWorkLeft(run) ? 1 : 0);
}

/** The run may be a server's or a stack's. This command's settings must not fail it, or hand it to another model. */
async function assertCanWork({ flags }: CommandContext, services: Services, run: RunRecord): Promise<void> {
  assertSameProfile(services, run);
  if (!isUnfinished(run)) return;
  if (run.model !== services.modelId && !flags?.model) {
    throw new AppError(
      "invalid_setting",
      `This run is waiting for ${run.model}, and the model here is ${services.modelId}. Choose one with --model.`,
    );
  }
  await services.model();
}
