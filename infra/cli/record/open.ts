import { SECOND } from "../../../shared/base/clock.ts";
import { type LongRead, openPractice, type Practice } from "../../../shared/practice/practice.ts";
import { COMMAND_BUDGET_MS, startDeadline } from "../../../shared/runs/deadline.ts";
import type { CommandContext } from "../context.ts";

const LOG_PROGRESS_EVERY_MS = 5 * SECOND;
/** A long read stops this much before the deadline, so that it can still print what it has. */
const FINISHING_MS = 30 * SECOND;

/** `doing` is shown until something else is printed. */
export async function openRecords(context: CommandContext, doing: string): Promise<Practice> {
  const services = await context.services();
  context.terminal.progress(`${doing}…`);
  return openPractice(services, startDeadline(services, COMMAND_BUDGET_MS, context.signal));
}

/** Counts the students off on a terminal. Elsewhere, only slow work says how far it is, a line at a time. */
export function longRead({ terminal }: CommandContext, { services: { clock }, at }: Practice, doing: string): LongRead {
  let loggedAt = at.now;
  return {
    until: at.now + COMMAND_BUDGET_MS - FINISHING_MS,
    onProgress(done, total) {
      const text = `${doing}: ${done} of ${total} done…`;
      if (terminal.showsProgress) return terminal.progress(text);
      if (clock.now() - loggedAt < LOG_PROGRESS_EVERY_MS) return;
      loggedAt = clock.now();
      terminal.note(text);
    },
  };
}
