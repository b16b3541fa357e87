import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { deleteRun, type RedoRequest, type Run, redoRun, type Student } from "../client/api.ts";
import { failureMessage, studentNameOf } from "../client/format.ts";
import { useAction, useRoster } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { PAGE_WORKFLOWS } from "../client/workflows.ts";
import { ErrorNotice } from "../components/notices.tsx";
import { prefillFromRun } from "../forms/form-values.ts";
import { labelOf, StudentPicker } from "../forms/student-picker.tsx";
import { RunLinks } from "./run-actions.tsx";

/** With more candidates than this, the searchable list is easier to use than buttons. */
const MAX_BUTTONS = 4;

type Retry = (changes: RedoRequest) => void;

/** A failed run keeps its input, so each choice starts it again with one press. */
export function Failure({ run }: { run: Run }): VNode {
  const action = useAction();
  const { addsStudent } = PAGE_WORKFLOWS[run.workflow];
  const { code, candidates: all = [] } = run.error ?? {};
  const candidates = all.length > MAX_BUTTONS && !addsStudent ? [] : all;
  const isLookupError = code === "student_ambiguous" || code === "student_not_found";
  const guard = code === "transcript_mismatch" || code === "student_exists" ? code : undefined;
  const needsChoice = isLookupError || guard !== undefined;

  const retry: Retry = (changes) =>
    action.run(async () => {
      const next = await redoRun(run.id, changes);
      // The new run has the input now. If deleting this one fails, it just stays listed on Today.
      if (needsChoice) await deleteRun(run.id).catch(() => {});
      location.replace(links.run(next.id));
    });

  const choose = (student: Student): VNode =>
    addsStudent ? (
      <a
        key={student.id}
        class="button"
        href={links.form("post-session", student.id)}
        onClick={() => prefillFromRun(run.id)}
      >
        Write it up as a session with {labelOf(student, candidates)}
      </a>
    ) : (
      <button key={student.id} type="button" class="button" onClick={() => retry({ student: student.id })}>
        Use {labelOf(student, candidates)}
      </button>
    );

  return (
    <>
      <section class="card stack" aria-busy={action.busy}>
        <h2>
          {isLookupError ? "Which student did you mean?" : guard ? "Is this the right student?" : "This run failed"}
        </h2>
        {needsChoice ? <p>{failureMessage(run)}</p> : <ErrorNotice error={run.error} />}
        <div class="choices">
          {candidates.map(choose)}
          {guard && (
            <button type="button" class="button" onClick={() => retry({ allow: [guard] })}>
              {guard === "student_exists"
                ? "This is someone else with that name"
                : `It is ${studentNameOf(run)}, continue`}
            </button>
          )}
          {!needsChoice && (
            <button type="button" class="button primary" aria-busy={action.busy} onClick={() => retry({})}>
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
