import type { VNode } from "preact";
import { ATTENDANCES, type Attendance } from "../../../../shared/base/names.ts";
import { MAX_UPLOAD_BYTES, MAX_UPLOAD_MB } from "../../../../shared/transcript/upload-limit.ts";
import { ApiError, startRun, type WorkflowName } from "../client/api.ts";
import { localToday } from "../client/format.ts";
import { useAction, useRoster } from "../client/hooks.ts";
import { go, links } from "../client/links.ts";
import { isWorkflowName, PAGE_WORKFLOWS, type PageWorkflow } from "../client/workflows.ts";
import { ErrorNotice } from "../components/notices.tsx";
import { Screen } from "../components/screen.tsx";
import { type FormValues, useFormValues } from "./form-values.ts";
import { StudentPicker } from "./student-picker.tsx";
import { TranscriptField } from "./transcript-field.tsx";

const ATTENDANCE_LABELS: Record<Attendance, string> = {
  held: "Held",
  cancelled: "Cancelled",
  "late-cancelled": "Late cancellation",
  "no-show": "No-show",
  rescheduled: "Rescheduled",
};

const wasHeld = ({ attendance = "held" }: FormValues): boolean => attendance === "held";
const needsTranscript = (workflow: PageWorkflow, values: FormValues): boolean =>
  workflow.takesTranscript && wasHeld(values);

function fieldsOf(workflow: PageWorkflow, values: FormValues, today: string): Parameters<typeof startRun>[1] {
  const invalid = (message: string): ApiError => new ApiError(400, { code: "invalid_request", message });
  const { file, time, attendance, learningPath } = values;
  const student = (!workflow.addsStudent && values.studentId) || values.name?.trim();
  const transcript = needsTranscript(workflow, values) ? (file ?? values.transcript?.trim() ?? "") : undefined;
  if (!student) throw invalid(workflow.addsStudent ? "Give the student’s name." : "Pick a student.");
  if (transcript === "") throw invalid("Add a transcript, or paste your own rough notes.");
  if (transcript instanceof File && transcript.size > MAX_UPLOAD_BYTES)
    throw invalid(`That file is over ${MAX_UPLOAD_MB} MB. Choose the transcript, not the recording.`);

  const day = values.date || today;
  // A brief sent without a date is for the next session, so it includes the notes approved today.
  const isNextSession = !workflow.takesTranscript && day === today && !time;
  const date = isNextSession ? undefined : time ? `${day} ${time}` : day;
  const instructions = wasHeld(values) ? values.instructions : undefined;
  return { student, date, attendance, learningPath, instructions, transcript };
}

export function FormScreen({
  name,
  studentId,
  when,
}: {
  name: WorkflowName;
  studentId?: string;
  when?: string;
}): VNode {
  const workflow = PAGE_WORKFLOWS[name];
  const { form } = workflow;
  const roster = useRoster();
  const { values, change, markSent } = useFormValues(name, studentId, when);
  const action = useAction();
  const today = roster.value?.today ?? localToday();
  const bind = (field: "name" | "learningPath" | "date" | "time" | "instructions", fallback = "") => ({
    value: values[field] ?? fallback,
    onInput: (event: { currentTarget: { value: string } }) => change({ [field]: event.currentTarget.value }),
  });

  function submit(event: Event): void {
    event.preventDefault();
    action.run(async () => {
      const run = await startRun(name, fieldsOf(workflow, values, today));
      markSent(run.id);
      go(links.run(run.id));
    });
  }
  return (
    <Screen title={form.heading}>
      <nav class="segments" aria-label="Forms">
        {Object.keys(PAGE_WORKFLOWS)
          .filter(isWorkflowName)
          .map((each) => (
            <a key={each} href={links.form(each)} aria-current={each === name ? "page" : undefined}>
              {PAGE_WORKFLOWS[each].title}
            </a>
          ))}
      </nav>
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
          <StudentPicker roster={roster} choice={values} change={change} />
        )}
        {needsTranscript(workflow, values) && (
          <TranscriptField legend={form.transcriptLabel ?? "Transcript"} values={values} change={change} />
        )}
        <div class="pair">
          <label class="field">
            Date
            <input type="date" {...bind("date", today)} />
          </label>
          {workflow.takesAttendance && <AttendanceField values={values} change={change} />}
        </div>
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
                <textarea rows={2} maxLength={4000} {...bind("instructions")} />
              </label>
            )}
          </div>
        </details>
        <div class="submit">
          <ErrorNotice error={action.error} />
          <button type="submit" class="button primary large" aria-busy={action.busy}>
            {wasHeld(values) ? form.submit : "Draft the record"}
          </button>
        </div>
      </form>
    </Screen>
  );
}

const AttendanceField = ({ values, change }: { values: FormValues; change(changes: FormValues): void }): VNode => (
  <fieldset>
    <legend>Attendance</legend>
    <div class="segments wrapping">
      {ATTENDANCES.map((attendance) => (
        <label key={attendance}>
          <input
            type="radio"
            name="attendance"
            checked={attendance === (values.attendance ?? "held")}
            onChange={() => change({ attendance })}
          />
          {ATTENDANCE_LABELS[attendance]}
        </label>
      ))}
    </div>
  </fieldset>
);
