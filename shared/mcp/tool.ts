import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { SECOND } from "../base/clock.ts";
import { type ErrorCode, type Notice, toAppError } from "../base/errors.ts";
import { type LongRead, openPractice, type Practice } from "../practice/practice.ts";
import { startDeadline } from "../runs/deadline.ts";
import type { RunQueue, Services } from "../runs/services.ts";

/** `pageUrl` is the web page's address, with no token. */
export type McpHost = { services(): Promise<Services>; queue: RunQueue; pageUrl: string };

type Call = { practice: Practice; read: LongRead; host: McpHost };

type Definition<Input extends z.ZodObject, Output extends z.ZodObject> = {
  name: string;
  title: string;
  description: string;
  input: Input;
  /** Only what is listed here leaves: any other field of `run`'s result is dropped. */
  output: Output;
  startsRun?: true;
  run(input: z.output<Input>, call: Call): Promise<z.input<Output>>;
};

export type McpTool = (server: McpServer, host: McpHost) => void;

/** A client gives up after a minute. A long read stops sooner, and answers with what it has. */
const CALL_BUDGET_MS = 55 * SECOND;
const READ_BUDGET_MS = 40 * SECOND;

export function defineMcpTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Definition<Input, Output>,
): McpTool {
  const { name, title, description, startsRun = false } = tool;
  const inputSchema: z.ZodObject = tool.input;
  const outputSchema: z.ZodObject = tool.output;
  const annotations = { readOnlyHint: !startsRun, destructiveHint: false, openWorldHint: false };

  async function call(input: unknown, host: McpHost): Promise<CallToolResult> {
    try {
      const services = await host.services();
      const practice = await openPractice(services, startDeadline(services, CALL_BUDGET_MS));
      const read = { until: practice.at.now + READ_BUDGET_MS };
      const structuredContent = outputSchema.parse(await tool.run(tool.input.parse(input), { practice, read, host }));
      return { structuredContent, content: [{ type: "text", text: JSON.stringify(structuredContent) }] };
    } catch (error) {
      // The SDK would send a thrown error's message to the client.
      return { isError: true, content: [{ type: "text", text: errorText(error) }] };
    }
  }

  return (server, host) => {
    server.registerTool(name, { title, description, inputSchema, outputSchema, annotations }, (input) =>
      call(input, host),
    );
  };
}

/** Their messages repeat only what the client sent. Any other may hold a path or a piece of a record. */
const ERRORS_IN_FULL: readonly ErrorCode[] = [
  "invalid_request",
  "invalid_date",
  "ambiguous_date",
  "student_not_found",
  "student_ambiguous",
  "no_speech",
  "transcript_too_short",
  "unsupported_format",
  "too_large",
];

function errorText(error: unknown): string {
  const { code, message, candidates = [] } = toAppError(error);
  if (!ERRORS_IN_FULL.includes(code)) {
    return `${code}: mentor-desk could not do that. The mentor can run "mentor doctor" in a terminal to see why.`;
  }
  const choices = candidates.map(({ id, name }) => `${name} (${id})`).join(", ");
  return `${code}: ${message}${choices && ` Students: ${choices}.`}`;
}

/** These name a student at most. */
const WARNINGS_IN_FULL = new Set([
  "partial",
  "incomplete",
  "calendar_ambiguous",
  "calendar_not_a_session",
  "calendar_uncertain",
  "calendar_event_unreadable",
  "calendar_no_sessions",
]);

const FIXED_WARNINGS: Record<string, string> = {
  calendar_unread: "The calendar could not be read, so sessions may be missing or out of date.",
  no_amount: "A session has no rate or no length, so it has no amount.",
};

export const warningsField = z
  .array(z.object({ code: z.string(), message: z.string() }))
  .describe("Tell the mentor of these: the answer may be incomplete.");

export const safeWarnings = (warnings: readonly Notice[]): Notice[] =>
  warnings.map(({ code, message }) => ({
    code,
    message: WARNINGS_IN_FULL.has(code)
      ? message
      : (FIXED_WARNINGS[code] ?? 'Part of a record could not be read. The mentor can run "mentor doctor" to see why.'),
  }));
