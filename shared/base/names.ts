export const WORKFLOWS = ["new-student", "pre-session", "post-session"] as const;
export type WorkflowName = (typeof WORKFLOWS)[number];

export const TOOL_NAMES = ["get_student_context", "get_latest_session_notes", "get_path_context"] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

export const PROFILES = ["example", "own", "notion"] as const;
export type Profile = (typeof PROFILES)[number];

export const ATTENDANCES = ["held", "cancelled", "late-cancelled", "no-show", "rescheduled"] as const;
export type Attendance = (typeof ATTENDANCES)[number];

/** Refusals that the mentor can lift with `--allow`. */
export const GUARDS = ["transcript_mismatch", "student_exists", "already_saved", "needs_review", "concern"] as const;
export type Guard = (typeof GUARDS)[number];

/** How a question of the programme's report is answered. */
export const QUESTION_KINDS = [
  "facts",
  "progress",
  "objectives",
  "message",
  "choice",
  "attendance",
  "minutes",
  "next_session",
  "mentor",
] as const;
export type QuestionKind = (typeof QUESTION_KINDS)[number];

export const TRIGGERS = ["cli", "http", "schedule", "folder", "webhook", "mcp"] as const;
export type Trigger = (typeof TRIGGERS)[number];

export const OFFLINE_MODEL = "offline";

/** A local model's id is `local:NAME`. The name is the user's own text, so a trace says only `local`. */
export const LOCAL_MODEL = "local";
export const isLocalModel = (id: string): boolean => id.startsWith(`${LOCAL_MODEL}:`);
export const isClaudeModel = (id: string): boolean => id !== OFFLINE_MODEL && !isLocalModel(id);
