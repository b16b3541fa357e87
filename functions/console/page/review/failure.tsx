import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ErrorCode } from "../../../../shared/base/errors.ts";
import { STUDENT_ID } from "../../../../shared/base/id-patterns.ts";
import { deleteRun, type RedoRequest, type Run, redoRun, type Student } from "../client/api.ts";
import { failureMessage, formatSessionTime, studentNameOf } from "../client/format.ts";
import { useAction, useRoster, useStoredState } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { watchPlace } from "../client/place.ts";
import { clearStored } from "../client/storage.ts";
import { PAGE_WORKFLOWS } from "../client/workflows.ts";
import { ErrorNotice } from "../components/notices.tsx";
import { MAX_INSTRUCTIONS } from "../forms/form-request.ts";
import { labelOf, StudentPicker } from "../forms/student-picker.tsx";
import { ChangeDetails } from "./change-details.tsx";
import { RunLinks } from "./run-actions.tsx";

/** With more candidates than this, the searchable list is easier to use than buttons. */
const MAX_BUTTONS = 4;

/** Other instructions may get an answer where these did not. */
const ABOUT_THE_ANSWER: ErrorCode[] = [
  "model_refused",
  "model_truncated",
  "invalid_answer",
  "turn_limit",
  "unknown_stop",
];
const ABOUT_A_SETTING: ErrorCode[] = [
  "model_unauthorized",
  "model_not_found",
  "model_rejected",
  "notion_unauthorized",
  "not_configured",
  "invalid_setting",
  "invalid_data_file",
];

const QUESTIONS: Partial<Record<ErrorCode, string>> = {
  student_ambiguous: "Which student did you mean?",
  student_not_found: "Which student did you mean?",
  transcript_mismatch: "Is this the right student?",
  student_exists: "Is this the right student?",
  ambiguous_date: "Which day was it?",
};

type Retry = (changes: RedoRequest) => void;

/** A failed run keeps its input, so each choice starts it again with one press. */
export function Failure({ run }: { run: Run }): VNode {
  const action = useAction();
  const { addsStudent, takesTranscript } = PAGE_WORKFLOWS[run.workflow];
  const { code, candidates: all = [], dates = [] } = run.error ?? {};
  const candidates = all.length > MAX_BUTTONS && !addsStudent ? [] : all;
  const isLookupError = code === "student_ambiguous" || code === "student_not_found";
  const guard = code === "transcript_mismatch" || code === "student_exists" ? code : undefined;
  const needsChoice = isLookupError || guard !== undefined;
  const mayBeNew =
    isLookupError && takesTranscript && run.fingerprint && run.student.name && !STUDENT_ID.test(run.student.name);
  const question = code && QUESTIONS[code];
  const [typed, setTyped] = useStoredState<string>(`${run.id}:redo`);

  const retry: Retry = (changes) =>
    action.run(async () => {
      const isStillHere = watchPlace();
      const next = await redoRun(run.id, changes);
      // The new run has the input now. If deleting this one fails, it just stays listed on Today.
      if (needsChoice || changes.date) await deleteRun(run.id).catch(() => {});
      clearStored(run.id);
      if (isStillHere()) location.replace(links.run(next.id));
    });

  const choose = (student: Student): VNode => (
    <button
      key={student.id}
      type="button"
      class="button"
      onClick={() => retry({ student: student.id, workflow: addsStudent ? "post-session" : undefined })}
    >
      {addsStudent ? "Write it up as a session with" : "Use"} {labelOf(student, candidates)}
    </button>
  );

  return (
    <>
      <section class="card stack" aria-busy={action.busy}>
        <h2>{question ?? "This run failed"}</h2>
        {question ? <p>{failureMessage(run)}</p> : <ErrorNotice error={run.error} />}
        {code && ABOUT_THE_ANSWER.includes(code) && (
          <label class="field">
            Instructions for the next try
            <textarea
              rows={3}
              maxLength={MAX_INSTRUCTIONS}
              placeholder="Keep it short, and cover only the project"
              value={typed ?? run.instructions ?? ""}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
          </label>
        )}
        {code && ABOUT_A_SETTING.includes(code) && (
          <p class="hint">
            A key corrected in <code>.env</code> or with <code>mentor init</code> works at once, and a stack’s within
            five minutes. After any other change, restart <code>mentor serve</code> or deploy again.
          </p>
        )}
        <div class="choices">
          {candidates.map(choose)}
          {dates.map((choice) => (
            <button key={choice} type="button" class="button" onClick={() => retry({ date: choice })}>
              {formatSessionTime({ date: choice.slice(0, 10), time: choice.slice(11) })}
            </button>
          ))}
          {mayBeNew && (
            <button type="button" class="button" onClick={() => retry({ workflow: "new-student" })}>
              Add “{run.student.name}” as a new student
            </button>
          )}
          {guard && (
            <button type="button" class="button" onClick={() => retry({ allow: [guard] })}>
              {guard === "student_exists"
                ? "This is someone else with that name"
                : `It is ${studentNameOf(run)}, continue`}
            </button>
          )}
          {!needsChoice && dates.length === 0 && (
            <button
              type="button"
              class="button primary"
              aria-busy={action.busy}
              onClick={() => retry({ instructions: typed })}
            >
              Try again
            </button>
          )}
        </div>
        {needsChoice && !addsStudent && (
          <details class="more" open={candidates.length === 0 || undefined}>
            <summary>Pick from all students</summary>
            <AnyStudent retry={retry} />
          </details>
        )}
        {(code === "ambiguous_date" || code === "transcript_not_found") && <ChangeDetails run={run} />}
        <ErrorNotice error={action.error} />
        <p class="hint">
          Nothing was saved, and what you sent is kept. Code: <code>{code}</code>
        </p>
      </section>
      <RunLinks run={run} />
    </>
  );
}

function AnyStudent({ retry }: { retry: Retry }): VNode {
  const [choice, setChoice] = useState<{ studentId?: string; name?: string }>({});
  const student = choice.studentId ?? choice.name?.trim();
  return (
    <div class="stack">
      <StudentPicker roster={useRoster()} choice={choice} change={setChoice} />
      <button type="button" class="button primary" disabled={!student} onClick={() => retry({ student })}>
        Continue with this student
      </button>
    </div>
  );
}
