import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { startRun, type WorkflowName } from "../client/api.ts";
import { localToday } from "../client/format.ts";
import { useAction, useRoster } from "../client/hooks.ts";
import { go, links } from "../client/links.ts";
import { watchPlace } from "../client/place.ts";
import { isWorkflowName, PAGE_WORKFLOWS } from "../client/workflows.ts";
import { Icon } from "../components/icon.tsx";
import { ErrorNotice, SlowNotice } from "../components/notices.tsx";
import { Screen } from "../components/screen.tsx";
import { AttendanceField } from "./attendance-field.tsx";
import {
  fieldsOf,
  findsDate,
  findsStudent,
  leftUnsent,
  MAX_INSTRUCTIONS,
  needsTranscript,
  wasHeld,
} from "./form-request.ts";
import { type Form, type FormLink, useFormValues } from "./form-values.ts";
import { OtherForms } from "./other-forms.tsx";
import { Uploads, useSeveralFiles } from "./several-files.tsx";
import { StudentPicker } from "./student-picker.tsx";
import { TranscriptField } from "./transcript-field.tsx";
import type { FormValues } from "./unsent-forms.ts";

export function FormScreen({ name, ...link }: { name: WorkflowName } & FormLink): VNode {
  const workflow = PAGE_WORKFLOWS[name];
  const roster = useRoster();
  const form = useFormValues(name, link);
  const { values } = form;
  const action = useAction();
  const [sentRunId, setSentRunId] = useState<string>();
  const files = useSeveralFiles();
  const today = roster.value?.today ?? localToday();

  // Notes that are sent tomorrow are still about today's session.
  function change(changes: FormValues): void {
    const assumed = workflow.takesTranscript && values.date === undefined && roster.value;
    const date = assumed ? { date: assumed.today, isDateAssumed: true } : {};
    form.change({ ...date, ...changes, ...("date" in changes && { isDateAssumed: undefined }) });
  }
  const bind = (field: "name" | "learningPath" | "date" | "time" | "minutes" | "instructions", fallback = "") => ({
    value: values[field] ?? fallback,
    onInput: (event: { currentTarget: { value: string } }) => change({ [field]: event.currentTarget.value }),
  });

  function submit(event: Event, fromNotion = false): void {
    event.preventDefault();
    const isStillHere = watchPlace();
    action.run(async (signal) => {
      setSentRunId(undefined);
      const run = await startRun(name, fieldsOf(workflow, values, today, fromNotion), signal);
      if (
        form.markSent(fromNotion && (values.file || values.transcript) ? values : leftUnsent(values)) &&
        isStillHere()
      )
        go(links.run(run.id));
      else setSentRunId(run.id);
    });
  }
  return (
    <Screen title={workflow.form.heading}>
      <nav class="segments" aria-label="Forms">
        {Object.keys(PAGE_WORKFLOWS)
          .filter(isWorkflowName)
          .map((each) => (
            <a
              key={each}
              href={links.form(each)}
              aria-current={each === name ? "page" : undefined}
              onClick={(event) => takeTranscriptAlong(event, form, name, each)}
            >
              {PAGE_WORKFLOWS[each].title}
            </a>
          ))}
      </nav>
      <OtherForms form={form} roster={roster.value} />
      <form class="card stack loose" onSubmit={submit}>
        {workflow.addsStudent ? (
          <div class="pair">
            <label class="field">
              Name
              <input autocomplete="off" autocapitalize="words" maxLength={200} {...bind("name")} />
            </label>
            {workflow.takesLearningPath && (
              <label class="field">
                Learning path
                <input list="paths" placeholder="If you know it" maxLength={200} {...bind("learningPath")} />
              </label>
            )}
            <datalist id="paths">
              {roster.value?.paths.map((path) => (
                <option key={path} value={path} />
              ))}
            </datalist>
          </div>
        ) : (
          <StudentPicker roster={roster} choice={values} change={change}>
            <a
              href={links.form("new-student")}
              onClick={(event) => takeTranscriptAlong(event, form, name, "new-student")}
            >
              Add them as a new student
            </a>
          </StudentPicker>
        )}
        {findsStudent(workflow, values) && (
          <p class="hint">If you pick nobody, the student is found from the transcript.</p>
        )}
        {workflow.takesAttendance && (
          <AttendanceField value={values.attendance} onChange={(attendance) => change({ attendance })} />
        )}
        {needsTranscript(workflow, values) && (
          <TranscriptField
            legend={workflow.form.transcriptLabel ?? "Transcript"}
            values={values}
            change={change}
            onFiles={workflow.addsStudent ? undefined : (chosen) => files.send(chosen, values.studentId)}
          />
        )}
        <Uploads of={files} />
        <div class="short-fields">
          <label class="field">
            Date
            <input type="date" {...bind("date", today)} />
          </label>
          {workflow.takesAttendance && wasHeld(values) && (
            <label class="field">
              Minutes
              <input inputMode="numeric" autocomplete="off" placeholder="Optional" {...bind("minutes")} />
            </label>
          )}
        </div>
        {findsDate(workflow, values, today) && (
          <p class="hint">Unless you change the date, one that the transcript or your calendar states comes first.</p>
        )}
        <details class="more" open={values.time || values.instructions ? true : undefined}>
          <summary>More options</summary>
          <div class="stack">
            <label class="field">
              Time, if you meet twice that day
              <input type="time" {...bind("time")} />
            </label>
            {wasHeld(values) && (
              <label class="field">
                Instructions for this draft
                <textarea rows={2} maxLength={MAX_INSTRUCTIONS} {...bind("instructions")} />
              </label>
            )}
          </div>
        </details>
        <div class="stack tight">
          {sentRunId && <SentNotice runId={sentRunId} />}
          <ErrorNotice error={action.error} />
          <button type="submit" class="button primary large" aria-busy={action.busy}>
            {wasHeld(values) ? workflow.form.submit : "Draft the record"}
          </button>
          {roster.value?.fromNotion && findsStudent(workflow, values) && (
            <button type="button" class="button" onClick={(event) => submit(event, true)}>
              Draft from the transcript in Notion
            </button>
          )}
          <SlowNotice of={action} />
        </div>
      </form>
    </Screen>
  );
}

/** The student turns out to be new, or not new. Notes about a student who was picked stay with that student. */
function takeTranscriptAlong(click: MouseEvent, form: Form, from: WorkflowName, to: WorkflowName): void {
  const { studentId, fileName, transcript, name } = form.values;
  const opensAnotherTab = click.ctrlKey || click.metaKey || click.shiftKey;
  const bothTakeOne = from !== to && PAGE_WORKFLOWS[from].takesTranscript && PAGE_WORKFLOWS[to].takesTranscript;
  const hasSomethingToTake = studentId ? fileName && !transcript : fileName || transcript || name;
  if (bothTakeOne && hasSomethingToTake && !opensAnotherTab) form.moveToNextForm();
}

const SentNotice = ({ runId }: { runId: string }): VNode => (
  <div class="notice good" role="status">
    <Icon name="check" />
    <p>What you sent earlier has arrived. Your changes since then are not sent.</p>
    <a class="button small" href={links.run(runId)}>
      See that draft
    </a>
  </div>
);
