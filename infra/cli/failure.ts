import { inspect } from "node:util";
import { type AppError, type ErrorBody, isInputError } from "../../shared/base/errors.ts";
import type { CommandContext } from "./context.ts";

/** Says what went wrong on standard error, and returns the exit code: 2 if the user can fix it, else 1. */
export function reportFailure(
  { terminal }: Pick<CommandContext, "terminal">,
  { code, message, candidates = [] }: ErrorBody,
): number {
  terminal.error(`${message} (${code})`);
  for (const { id, name } of candidates) terminal.note(`  ${id}  ${name}`);
  return isInputError(code) ? 2 : 1;
}

/** A stack trace may quote student content, so it is shown only on request, and never stored. */
export function showCause({ terminal, env }: Pick<CommandContext, "terminal" | "env">, error: AppError): void {
  if (error.cause)
    terminal.note(env.MENTOR_DEBUG ? inspect(error.cause) : "Set MENTOR_DEBUG=1 to see where it happened.");
}
