import { type ErrorCode, toAppError } from "../../../shared/base/errors.ts";

/** A warning is something that runs will work around; a failure stops them. */
export type Check = { subject: string; message: string } & (
  | { status: "ok" }
  | { status: "warning"; code: string }
  | { status: "failed"; code: ErrorCode }
);

export const ok = (subject: string, message: string): Check => ({ subject, status: "ok", message });

export const warning = (subject: string, code: string, message: string): Check => ({
  subject,
  status: "warning",
  code,
  message,
});

export function failed(subject: string, error: unknown): Check {
  const { code, message } = toAppError(error);
  return { subject, status: "failed", code, message };
}
