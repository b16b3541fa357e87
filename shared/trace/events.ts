import * as z from "zod";
import { CLAUDE_MODELS } from "../base/claude-models.ts";
import { ERROR_CODES } from "../base/errors.ts";
import { FINGERPRINT, RUN_ID, STUDENT_ID } from "../base/id-patterns.ts";
import { LOCAL_MODEL, OFFLINE_MODEL, PROFILES, TOOL_NAMES, TRIGGERS, WORKFLOWS } from "../base/names.ts";

// This file is the allowlist. Every value is a number, a boolean, an enum, a time or an id of a fixed shape,
// so no event has a place for student content. Stored events must stay readable: add values, never remove one.

export const TRACED_MODELS = [OFFLINE_MODEL, LOCAL_MODEL, "scripted", "other", ...CLAUDE_MODELS] as const;
export const TRACED_TOOLS = [...TOOL_NAMES, "unknown"] as const;

export const STOP_REASONS = [
  "end_turn",
  "tool_use",
  "pause_turn",
  "stop_sequence",
  "max_tokens",
  "model_context_window_exceeded",
  "refusal",
  "schema_enforcement_failed",
  "unknown",
  /** The call failed, so there was no reply. */
  "error",
] as const;

const NOTION_OPERATIONS = [
  "retrieve_page",
  "retrieve_property",
  "retrieve_block",
  "retrieve_database",
  "retrieve_data_source",
  "query_data_source",
  "list_children",
  "create_page",
  "append_children",
  "update_block",
  "delete_block",
  "update_page",
  "move_page",
] as const;
export type NotionOperation = (typeof NOTION_OPERATIONS)[number];

const STAGES = ["setup", "resolve", "tools", "model", "check", "store"] as const;
export type Stage = (typeof STAGES)[number];

const count = z.int().nonnegative();
const hex16 = z.string().regex(/^[0-9a-f]{16}$/);

const everyEvent = {
  v: z.literal(1),
  runId: z.string().regex(RUN_ID),
  attempt: count.max(9999),
  seq: count.max(99_999_999),
  at: z.iso.datetime({ precision: 3 }),
  workflow: z.enum(WORKFLOWS),
  profile: z.enum(PROFILES),
  model: z.enum(TRACED_MODELS),
  studentId: z.string().regex(STUDENT_ID).optional(),
  fingerprint: z.string().regex(FINGERPRINT).optional(),
};

/** `at` is when the span ended. The root span, which covers a whole attempt or approval, has no parent. */
const timed = { durationMs: count, spanId: hex16, parentSpanId: hex16.nullable() };
const tokens = { inputTokens: count, outputTokens: count, cacheReadTokens: count, cacheWriteTokens: count };
const errorCode = z.enum(ERROR_CODES);

const event = <Name extends string, Fields extends z.ZodRawShape>(name: Name, fields: Fields) =>
  z.strictObject({ event: z.literal(name), ...everyEvent, ...fields });

export const traceEvent = z.discriminatedUnion("event", [
  event("run_started", {
    trigger: z.enum(TRIGGERS),
    transcriptChars: count,
    promptHash: hex16,
    hasInstructions: z.boolean().optional(),
    sinceRequestMs: count.optional(),
  }),
  event("model_call", {
    ...timed,
    ...tokens,
    turn: count,
    ok: z.boolean(),
    stopReason: z.enum(STOP_REASONS),
    httpStatus: count.optional(),
  }),
  event("tool_execution", {
    ...timed,
    tool: z.enum(TRACED_TOOLS),
    calledBy: z.enum(["code", "model"]),
    ok: z.boolean(),
  }),
  event("notion_request", { ...timed, operation: z.enum(NOTION_OPERATIONS), httpStatus: count, ok: z.boolean() }),
  event("notion_retrieval", {
    ...timed,
    sought: z.enum(["student", "context", "notes", "guide"]),
    outcome: z.enum(["found", "not_found", "ambiguous", "incomplete", "error"]),
    hasPath: z.boolean().optional(),
    hasCurrentProject: z.boolean().optional(),
    hasSessionLength: z.boolean().optional(),
    hasBackground: z.boolean().optional(),
  }),
  event("evidence_check", { claims: count, quoteFound: count, flagged: count, repairs: count }),
  event("run_completed", { ...timed, ...tokens, turns: count }),
  event("run_failed", {
    ...timed,
    ...tokens,
    turns: count,
    reason: errorCode,
    stage: z.enum(STAGES),
    willRetry: z.boolean(),
  }),
  event("draft_approved", { ...timed, editedShare: z.number().min(0).max(1) }),
  event("approval_failed", { ...timed, reason: errorCode }),
  event("run_deleted", {}),
]);

export type TraceEvent = z.infer<typeof traceEvent>;
export type EventName = TraceEvent["event"];
export type EventOf<Name extends EventName> = Extract<TraceEvent, { event: Name }>;

/** An event's own fields, without those that the tracer fills in. */
export type EventFields<Name extends EventName> = Omit<
  EventOf<Name>,
  "event" | keyof typeof everyEvent | keyof typeof timed
>;

/** A key that sorts a run's events in order. An event that is delivered twice gets the same key. */
export const eventKeyOf = ({ attempt, seq }: Pick<TraceEvent, "attempt" | "seq">): string =>
  `${String(attempt).padStart(4, "0")}#${String(seq).padStart(8, "0")}`;

/** `value` if the allowlist has it, or else `fallback`. */
export function listedOr<const Listed extends string>(
  list: readonly Listed[],
  value: string,
  fallback: Listed,
): Listed {
  return list.find((listed) => listed === value) ?? fallback;
}
