import * as z from "zod";
import { ERROR_CODES } from "./errors.ts";
import { RUN_ID, STUDENT_ID } from "./id-patterns.ts";
import { WORKFLOWS } from "./names.ts";

/** Like a trace event, a log line has no free-text field. */
const logLine = z.object({
  event: z.enum([
    "request",
    "handler_failed",
    "work_failed",
    "trace_lost",
    "trace_dropped",
    "brief_failed",
    "webhook_delayed",
    "notification_lost",
    "watch_failed",
    "tick",
    "sweep",
  ]),
  code: z.enum(ERROR_CODES).optional(),
  runId: z.string().regex(RUN_ID).optional(),
  studentId: z.string().regex(STUDENT_ID).optional(),
  workflow: z.enum(WORKFLOWS).optional(),
  /** The template that matched, such as `GET /v1/runs/:id`; never the path that was asked for. */
  route: z
    .string()
    .regex(/^[A-Z]+ \/[a-z0-9/:.*-]{0,40}$/)
    .optional(),
  status: z.number().optional(),
  durationMs: z.number().optional(),
  count: z.number().optional(),
});

export type LogLine = z.infer<typeof logLine>;
export type Log = (line: LogLine) => void;

export function createLog(write: (text: string) => void): Log {
  return (line) => write(`${JSON.stringify(logLine.safeParse(line).data ?? { event: "log_dropped" })}\n`);
}
