export const WORKFLOWS = ["new-student", "pre-session", "post-session"] as const;
export type WorkflowName = (typeof WORKFLOWS)[number];

export const TOOL_NAMES = ["get_student_context", "get_latest_session_notes", "get_path_context"] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

export const PROFILES = ["example", "own", "notion"] as const;
export type Profile = (typeof PROFILES)[number];

export const ATTENDANCES = ["held", "cancelled", "late-cancelled", "no-show", "rescheduled"] as const;
export type Attendance = (typeof ATTENDANCES)[number];

/** Refusals that the mentor can lift with `--allow`. */
export const GUARDS = ["transcript_mismatch", "student_exists", "already_saved", "needs_review"] as const;
export type Guard = (typeof GUARDS)[number];

export const TRIGGERS = ["cli", "http", "schedule"] as const;
export type Trigger = (typeof TRIGGERS)[number];

export const OFFLINE_MODEL = "offline";
