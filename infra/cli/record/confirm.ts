import { AppError } from "../../../shared/base/errors.ts";
import type { CommandContext } from "../context.ts";
import { promptStreams } from "../prompt-streams.ts";

/** Returns only if the mentor agrees. `action` is a verb and its object, such as `Erase this student`. */
export async function confirmRemoval(context: CommandContext, action: string): Promise<void> {
  if (!context.stdin.isTTY || !context.stderr.isTTY) {
    throw new AppError("invalid_request", `Nothing was changed. To ${action.toLowerCase()}, add --yes.`);
  }
  const { default: input } = await import("@inquirer/input");
  // Ctrl-C and the end of input both count as no.
  const answer = await input({ message: `${action}? (y/N)` }, promptStreams(context)).catch(() => "");
  if (!/^y(es)?$/i.test(answer.trim())) throw new AppError("invalid_request", "Stopped. Nothing was changed.");
}
