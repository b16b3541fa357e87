import type * as z from "zod";
import type { ToolName, WorkflowName } from "../base/names.ts";
import type { FieldsSchema } from "../base/request-fields.ts";
import type { StudentFacts, WrittenFacts } from "../students/facts.ts";
import type { NoteBlock } from "../students/notes/blocks.ts";
import type { NoteLine } from "../students/notes/lines.ts";
import type { StudentRecord } from "../students/store.ts";
import type { Roles } from "../transcript/types.ts";
import type { CheckedAnswer, Sources } from "./answer/checked-answer.ts";
import type { CitedText } from "./answer/session-schema.ts";
import type { Context } from "./context/context.ts";
import type { History } from "./context/history.ts";
import type { ReportQuestion } from "./forms/questions.ts";
import type { Job } from "./job.ts";
import { ANSWER_FORMAT, type Prompts } from "./prompts/prompts.ts";
import type { RunRequest } from "./request.ts";

/** What an answer is checked against. */
export type CheckInput = Sources & {
  job: Job;
  context: Context;
  record: StudentRecord;
  history: History;
  roles: Roles;
  prompts: Prompts;
  /** The questions of the student's form that the model was asked. */
  questions: ReportQuestion[];
};

/** What approval writes to the student's record. */
export type ToSave = {
  /** Added to the roster, by a workflow with `addsStudent`. */
  profile?: { facts: StudentFacts; background: NoteBlock[] };
  /** Changes to the facts of a student who is on the roster. */
  facts?: WrittenFacts;
  /** The session's notes. */
  lines: NoteLine[];
};

/** Everything that differs between workflows. Other code asks these properties, and never compares the name. */
export type Workflow<Answer = unknown> = Audience &
  TranscriptUse<Answer> & {
    name: WorkflowName;
    /** The heading of its drafts. */
    title: string;
    /** One line for the command's help and the API's description. */
    summary: string;
    request: FieldsSchema<RunRequest>;
    /** True if the student is not on the roster yet. */
    addsStudent: boolean;
    /** Files in `prompts/`, which together are the system prompt. */
    promptFiles: string[];
    /** Code runs these before the first model call. */
    requiredTools: ToolName[];
    answer: z.ZodType<Answer>;
    check(answer: Answer, input: CheckInput): CheckedAnswer;
  };

/**
 * The privacy rule, as a type. A workflow that sees the private text of earlier sessions is for the mentor alone:
 * it can write no report, which the student may read, and save no notes, which later reports are drafted from.
 */
type Audience =
  | { seesPrivate: true; writesReport: false; toSave?: undefined }
  | {
      seesPrivate: false;
      writesReport: boolean;
      /** From the notes that the mentor approved, edited or not. Without it, there is nothing to approve. */
      toSave?(approved: NoteLine[], request: Pick<RunRequest, "learningPath">): ToSave;
    };

/**
 * A workflow that takes a transcript writes up a session that has happened, and one that does not looks ahead to the
 * next. Any transcript may hold a disclosure, so its answer must be able to report concerns.
 */
type TranscriptUse<Answer> =
  | { takesTranscript: false }
  | { takesTranscript: unknown extends Answer ? true : Answer extends { concerns: CitedText[] } ? true : never };

export const takesField = ({ request }: Workflow, field: keyof RunRequest): boolean => field in request.shape;

export const systemPromptOf = ({ promptFiles, takesTranscript }: Workflow, prompts: Prompts): string =>
  [...promptFiles, ...(takesTranscript ? [ANSWER_FORMAT] : [])].map(prompts.text).join("\n\n");
