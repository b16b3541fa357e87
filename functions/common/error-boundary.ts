import { toAppError } from "../../shared/base/errors.ts";
import { log } from "./log.ts";

/**
 * Lambda logs a thrown error's message, stack and properties. So every error is replaced by one that holds only its
 * code.
 */
export function withErrorBoundary<Inputs extends unknown[], Result>(
  handle: (...inputs: Inputs) => Promise<Result>,
): (...inputs: Inputs) => Promise<Result> {
  if (process.env.AWS_LAMBDA_FUNCTION_NAME) crashQuietly();
  return async (...inputs) => {
    try {
      return await handle(...inputs);
    } catch (error) {
      throw new Error(logFailure(error));
    }
  };
}

/** Replaces the runtime's crash handlers, which print the error, with ones that print only its code. */
function crashQuietly(): void {
  for (const event of ["uncaughtException", "unhandledRejection"]) {
    process.removeAllListeners(event).on(event, (error: unknown) => {
      logFailure(error);
      process.exit(1);
    });
  }
}

function logFailure(error: unknown): string {
  const { code } = toAppError(error);
  log({ event: "handler_failed", code });
  return code;
}
