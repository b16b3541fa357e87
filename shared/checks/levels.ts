/**
 * How sure a check is. A `fault` gets one repair by the model, and flags its line if it remains. A `flag` is shown first
 * and stops an approval unread. A `hint` is a rule of thumb, and only a quiet mark on its line.
 */
export type Level = "fault" | "flag" | "hint";

export const LEVELS = {
  no_such_sentence: "fault",

  empty_text: "flag",
  no_evidence: "flag",
  number_unsupported: "flag",
  date_unsupported: "flag",
  due_not_said: "flag",
  due_impossible: "flag",
  due_past: "flag",
  not_done: "flag",
  other_student: "flag",
  concern_echoed: "flag",
  private_in_report: "flag",
  over_limit: "flag",
  unanswered: "flag",
  unknown_question: "flag",
  unknown_item: "flag",
  unknown_milestone: "flag",
  fact_unreadable: "flag",
  agenda_sum: "flag",

  quote_too_short: "hint",
  quote_unrelated: "hint",
  number_not_cited: "hint",
  date_not_cited: "hint",
  name_unsupported: "hint",
  owner_mismatch: "hint",
  owner_guessed: "hint",
  due_not_cited: "hint",
  due_of_other_task: "hint",
  due_changed: "hint",
  milestone_not_shown: "hint",
  open_item_dropped: "hint",
  objective_no_deliverable: "hint",
  objective_no_test: "hint",
  objective_vague: "hint",
  objective_circular: "hint",
  read_first_length: "hint",
} as const satisfies Record<string, Level>;

export type ProblemCode = keyof typeof LEVELS;

/** What a check found wrong with one line. */
export type Problem = { code: ProblemCode; message: string };

export const isHint = ({ code }: Problem): boolean => LEVELS[code] === "hint";
export const isFault = ({ code }: Problem): boolean => LEVELS[code] === "fault";

/** Any other hint on an action item stops an approval unread: the item goes into the record, and to the student. */
export const MINOR_ITEM_HINTS: ReadonlySet<string> = new Set<ProblemCode>(["name_unsupported", "open_item_dropped"]);
