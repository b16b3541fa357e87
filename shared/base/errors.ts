/**
 * Every error code, with its HTTP status and its kind. The user can fix an `input` error (exit 2), a `transient` one is
 * worth retrying, and a `failure` is neither.
 */
const ERRORS = {
  invalid_request: [400, "input"],
  invalid_date: [400, "input"],
  ambiguous_date: [400, "input"],
  file_unreadable: [400, "input"],
  unauthorized: [401, "input"],
  forbidden: [403, "input"],
  not_found: [404, "input"],
  run_not_found: [404, "input"],
  student_not_found: [404, "input"],
  session_not_found: [404, "input"],
  arrival_not_found: [404, "input"],
  transcript_not_found: [404, "input"],
  transcript_not_ready: [409, "input"],
  item_not_found: [404, "input"],
  changed_meanwhile: [409, "input"],
  student_ambiguous: [409, "input"],
  transcript_mismatch: [409, "input"],
  student_exists: [409, "input"],
  already_saved: [409, "input"],
  needs_review: [409, "input"],
  already_approved: [409, "input"],
  nothing_to_approve: [409, "input"],
  input_gone: [409, "input"],
  report_sent: [409, "input"],
  too_large: [413, "input"],
  unsupported_format: [415, "input"],
  no_speech: [422, "input"],
  transcript_too_short: [422, "input"],
  invalid_setting: [500, "input"],
  invalid_data_file: [500, "input"],
  not_configured: [503, "input"],
  model_unauthorized: [502, "input"],
  model_not_found: [502, "input"],
  context_too_small: [502, "input"],
  notion_unauthorized: [502, "input"],
  notion_cannot_update: [502, "input"],
  notion_not_shared: [502, "input"],
  calendar_unreadable: [502, "input"],

  approval_in_progress: [409, "transient"],
  model_unavailable: [503, "transient"],
  model_rate_limited: [503, "transient"],
  notion_unavailable: [503, "transient"],
  notion_rate_limited: [503, "transient"],
  calendar_unavailable: [503, "transient"],
  download_unavailable: [503, "transient"],
  storage_unavailable: [503, "transient"],
  queue_unavailable: [503, "transient"],
  secrets_unavailable: [503, "transient"],
  timeout: [504, "transient"],

  model_rejected: [502, "failure"],
  spend_limit: [502, "failure"],
  model_refused: [502, "failure"],
  model_truncated: [502, "failure"],
  model_too_slow: [504, "failure"],
  unknown_stop: [502, "failure"],
  invalid_answer: [502, "failure"],
  turn_limit: [502, "failure"],
  notion_rejected: [502, "failure"],
  download_refused: [502, "failure"],
  notification_failed: [502, "failure"],
  roster_incomplete: [502, "failure"],
  storage_full: [507, "failure"],
  storage_denied: [500, "failure"],
  unreadable_record: [500, "failure"],
  worker_stopped: [500, "failure"],
  interrupted: [500, "failure"],
  internal: [500, "failure"],
} as const satisfies Record<string, readonly [number, "input" | "transient" | "failure"]>;

export type ErrorCode = keyof typeof ERRORS;
export const ERROR_CODES = Object.keys(ERRORS) as [ErrorCode, ...ErrorCode[]];

export const httpStatusOf = (code: ErrorCode) => ERRORS[code][0];
export const isInputError = (code: ErrorCode): boolean => ERRORS[code][1] === "input";
export const isTransient = (code: ErrorCode): boolean => ERRORS[code][1] === "transient";

export type Notice = { code: string; message: string };
export type Candidate = { id: string; name: string };
export type ErrorBody = { code: ErrorCode; message: string; candidates?: Candidate[]; dates?: string[] };

/** The message names the cause and the way out. It may hold student content, so only `code` is ever logged. */
export class AppError extends Error {
  override readonly name = "AppError";
  readonly code: ErrorCode;
  readonly candidates?: Candidate[];
  /** The days to choose from, for `ambiguous_date`. */
  readonly dates?: string[];
  readonly retryAfterMs?: number;
  /** The cause alone, in a few words. A run that will be retried shows it, since the mentor need do nothing. */
  readonly summary?: string;

  constructor(
    code: ErrorCode,
    message: string,
    details: Pick<AppError, "candidates" | "dates" | "retryAfterMs" | "summary"> = {},
  ) {
    super(message);
    this.code = code;
    this.candidates = details.candidates;
    this.dates = details.dates;
    this.retryAfterMs = details.retryAfterMs;
    this.summary = details.summary;
  }

  toJSON(): ErrorBody {
    const { code, message, candidates, dates } = this;
    return { code, message, ...(candidates && { candidates }), ...(dates && { dates }) };
  }
}

export const hasCode = (error: unknown, code: ErrorCode): error is AppError =>
  error instanceof AppError && error.code === code;

/** Any other exception's message is dropped, because parsers and SDKs quote their input in it. */
export function toAppError(error: unknown): AppError {
  if (error instanceof AppError) return error;
  const name = error instanceof Error ? error.name : "";
  if (name === "AbortError" || name === "TimeoutError") {
    return new AppError("timeout", "The work did not finish in time. Try again.");
  }
  const internal = new AppError(
    "internal",
    "mentor-desk hit an internal error. Try again, and report it if it keeps happening.",
  );
  // Kept for MENTOR_DEBUG on a terminal; never logged, traced or stored.
  Object.defineProperty(internal, "cause", { value: error });
  return internal;
}

/** The `code` of a Node system error, such as `ENOENT`. */
export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}
