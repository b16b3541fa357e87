import { Option } from "commander";
import { ATTENDANCES, type WorkflowName } from "../../../shared/base/names.ts";
import type { RunRequest } from "../../../shared/drafting/request.ts";
import { takesField, type Workflow } from "../../../shared/drafting/workflow.ts";
import { SCHEDULED_WORKFLOW } from "../../../shared/workflows/index.ts";
import { allowOption, formatOption, STUDENT_HELP, TRANSCRIPT_HELP } from "./options.ts";

/** A command always starts a new run, so `rerun` has no flag, and `fileName` comes from `--transcript`. */
type FlagField = Exclude<keyof RunRequest, "rerun" | "fileName">;

const OPTION_OF_FIELD: Record<FlagField, (workflow: Workflow) => Option> = {
  student: ({ addsStudent }) =>
    addsStudent
      ? new Option("--student <name>", "the new student's name")
      : new Option("--student <student>", STUDENT_HELP),
  transcript: () => new Option("--transcript <file>", TRANSCRIPT_HELP),
  fromNotion: () => new Option("--from-notion", "take the transcript from the session's page in Notion"),
  learningPath: () => new Option("--learning-path <path>", "their learning path, if you know it"),
  date: ({ takesTranscript }) =>
    new Option(
      "--date <date>",
      takesTranscript
        ? "the session's date, such as 2026-12-22 or yesterday (default: as the file states, or today)"
        : "use only notes from before this date (default: the latest notes)",
    ),
  attendance: () =>
    new Option("--attendance <how>", "a transcript is needed only if it was held (default: held)").choices(ATTENDANCES),
  minutes: () =>
    new Option("--minutes <number>", "how long it took (default: the transcript's length, or else the usual one)"),
  approve: () => new Option("--approve", "save the notes at once, unless the draft has flags or concerns"),
  instructions: () => new Option("--instructions <text>", "what you want done differently in this draft"),
  allow: allowOption,
};

const dueOption = (): Option =>
  new Option("--due", "brief every student with a session in the next 24 hours").conflicts([
    "student",
    "date",
    "instructions",
  ]);

/** One flag for each field of the workflow's request. */
export function workflowOptions(workflow: Workflow): Option[] {
  const fields = (Object.keys(OPTION_OF_FIELD) as FlagField[]).filter((field) => takesField(workflow, field));
  return [
    ...fields.map((field) => OPTION_OF_FIELD[field](workflow)),
    ...(workflow === SCHEDULED_WORKFLOW ? [dueOption()] : []),
    formatOption(),
  ];
}

export const WORKFLOW_EXAMPLES: Partial<Record<WorkflowName, string[]>> = {
  "post-session": [
    "post-session --transcript session.vtt",
    'post-session --student "Maya Okafor" --transcript session.vtt --date yesterday',
    'post-session --student "Maya Okafor" --attendance cancelled --approve',
  ],
  "pre-session": ['pre-session --student "Maya Okafor"', "pre-session --due"],
  "new-student": ['new-student --student "Priya Raman" --transcript intake.txt --learning-path "Data Science"'],
};
