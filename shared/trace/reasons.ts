import type { ErrorCode } from "../base/errors.ts";
import type { EventOf, Stage } from "./events.ts";
import type { TracedRun } from "./traced-run.ts";

// A trace holds codes, never messages. These are their words, for the command and the web page.

const REASONS: Partial<Record<ErrorCode, string>> = {
  invalid_request: "Something in the request was wrong",
  invalid_date: "A date could not be read",
  ambiguous_date: "The session's day was unclear",
  run_not_found: "The run was deleted",
  student_not_found: "No student matched",
  student_ambiguous: "More than one student matched",
  student_exists: "That student already exists",
  session_not_found: "The session was not found",
  changed_meanwhile: "It was changed somewhere else meanwhile",
  transcript_mismatch: "The transcript seems to be another student's",
  already_saved: "This session already has notes",
  already_approved: "The notes were already approved",
  needs_review: "The draft has to be read first",
  nothing_to_approve: "There were no notes to save",
  report_sent: "The report was already sent",
  input_gone: "The transcript is no longer stored",
  too_large: "There was too much text",
  no_speech: "The transcript has no speech",
  transcript_too_short: "The transcript is too short",
  invalid_setting: "A setting is wrong",
  invalid_data_file: "A data file could not be read",
  not_configured: "A key or setting is missing",
  model_unauthorized: "The model's key was refused",
  model_not_found: "The chosen model was not found",
  context_too_small: "The text did not fit in the model",
  model_unavailable: "The model was busy or did not answer",
  model_rate_limited: "The model had too many requests",
  model_rejected: "The model's server rejected the request",
  spend_limit: "The account's credit or spending limit ran out",
  model_refused: "The model declined to answer",
  model_truncated: "The model's answer was cut off",
  model_too_slow: "The model took too long",
  unknown_stop: "The model stopped for an unknown reason",
  invalid_answer: "The model's answer could not be used",
  turn_limit: "The model used all its calls without answering",
  notion_unauthorized: "Notion refused access",
  notion_cannot_update: "Notion did not allow the change",
  notion_not_shared: "The Notion page is not shared",
  notion_unavailable: "Notion did not answer",
  notion_rate_limited: "Notion had too many requests",
  notion_rejected: "Notion rejected the request",
  roster_incomplete: "The list of students could not be read in full",
  calendar_unreadable: "The calendar could not be read",
  calendar_unavailable: "The calendar did not answer",
  approval_in_progress: "Another save was under way",
  storage_unavailable: "Storage did not answer",
  storage_full: "The disk is full",
  storage_denied: "Storage refused access",
  unreadable_record: "A stored record is damaged",
  queue_unavailable: "The queue did not answer",
  secrets_unavailable: "The keys could not be read",
  timeout: "It ran out of time",
  interrupted: "It was stopped",
  internal: "mentor-desk hit an internal error",
};

export const reasonWords = (code: ErrorCode): string => REASONS[code] ?? "Something else went wrong";

/** With the code, which is what the docs and the logs are searched by. */
export const reasonText = (code: ErrorCode): string => `${reasonWords(code)} (${code})`;

/** Why a run failed, is being retried or was not saved. */
export const problemText = ({ reason, approvalFailure }: TracedRun): string | undefined => {
  const code = reason ?? approvalFailure?.reason;
  return code && reasonText(code);
};

export const STAGE_WORDS: Record<Stage, string> = {
  setup: "setting up",
  resolve: "identifying the student",
  tools: "gathering context",
  model: "asking the model",
  check: "checking the answer",
  store: "storing the draft",
};

const STOP_WORDS: Record<EventOf<"model_call">["stopReason"], string> = {
  end_turn: "answered",
  tool_use: "asked for a tool",
  pause_turn: "paused",
  stop_sequence: "stopped early",
  max_tokens: "answer too long",
  model_context_window_exceeded: "ran out of room",
  refusal: "declined",
  schema_enforcement_failed: "answer in the wrong form",
  unknown: "stopped for an unknown reason",
  error: "failed",
};

export function failedRequestWords(httpStatus: number): string {
  if (httpStatus === 0) return "no answer";
  return httpStatus === 200 ? "broken answer" : `HTTP ${httpStatus}`;
}

/** How a model call ended. A reply that could not be used keeps its stop reason's code. */
export function callEndingText({ ok, stopReason, httpStatus }: EventOf<"model_call">): string {
  if (httpStatus !== undefined) return `failed, ${failedRequestWords(httpStatus)}`;
  return ok || stopReason === "error" ? STOP_WORDS[stopReason] : `${STOP_WORDS[stopReason]} (${stopReason})`;
}
