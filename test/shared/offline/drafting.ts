import { expect } from "vitest";
import type { WorkflowName } from "../../../shared/base/names.ts";
import { AttemptTracker } from "../../../shared/drafting/conversation/attempt-tracker.ts";
import { draftRun } from "../../../shared/drafting/draft.ts";
import type { ReportQuestion } from "../../../shared/drafting/forms/questions.ts";
import { loadPrompts } from "../../../shared/drafting/prompts/prompts.ts";
import { offlineModel } from "../../../shared/offline/model.ts";
import { type ExampleStudent, exampleStudent } from "../../../shared/students/sources/example/file.ts";
import { NO_TRACER } from "../../../shared/trace/tracer.ts";
import { readTranscript } from "../../../shared/transcript/read.ts";
import { WORKFLOW_BY_NAME } from "../../../shared/workflows/index.ts";
import type { NewStudentAnswer } from "../../../shared/workflows/new-student.ts";
import type { PostSessionAnswer } from "../../../shared/workflows/post-session.ts";
import type { PreSessionAnswer } from "../../../shared/workflows/pre-session.ts";
import { fileStore, jobStudent } from "../../support/services.ts";

const prompts = loadPrompts();

type Options = {
  workflow?: WorkflowName;
  lastNotes?: string[];
  student?: Partial<ExampleStudent>;
  questions?: ReportQuestion[];
};

/** Lines start with "M:" for Omar, the mentor, or "S:" for Nina, the student. */
export const call = (...lines: string[]) =>
  ["M: Hello Nina.", "S: Hello Omar.", ...lines]
    .join("\n")
    .replace(/^M:/gm, "Omar Reyes:")
    .replace(/^S:/gm, "Nina Park:");

/** Drafts for Nina on Tuesday 10 March 2026. Whatever else a test asks, nothing that the drafter writes may be flagged or repaired. */
export async function draftOffline(transcript: string | Uint8Array | undefined, options: Options = {}) {
  const { workflow = "post-session", lastNotes, questions = prompts.questions } = options;
  const student = exampleStudent.parse({
    recordId: "nina",
    name: "Nina Park",
    path: "Web Development",
    currentProject: "Weather app",
    sessions: lastNotes ? [{ date: "2026-03-03", notes: lastNotes }] : [],
    ...options.student,
  });
  const tracker = new AttemptTracker(NO_TRACER);
  const draft = await draftRun(
    {
      workflow: WORKFLOW_BY_NAME[workflow],
      student: jobStudent(student.name, workflow === "new-student" ? undefined : student.recordId),
      when: { date: "2026-03-10" },
      transcript: transcript === undefined ? undefined : readTranscript(transcript),
    },
    {
      store: await fileStore([student]),
      model: async () => offlineModel,
      prompts: { ...prompts, questions },
      tracker,
      signal: new AbortController().signal,
    },
  );
  expect(
    [...draft.claims, ...draft.concerns].flatMap(({ reasons }) => reasons).filter(({ code }) => code !== "unanswered"),
  ).toEqual([]);
  expect(tracker.calls).toBeLessThanOrEqual(draft.concerns.length > 0 ? 2 : 1);
  return {
    ...draft,
    answer: draft.result as PostSessionAnswer & NewStudentAnswer & PreSessionAnswer,
    section: (title: string) => draft.claims.filter(({ section }) => section === title).map(({ text }) => text),
    answerTo: (id: string) => draft.report?.find((each) => each.id === id)?.answer,
  };
}
