import type { VNode } from "preact";
import type { Attendance } from "../../../../shared/base/names.ts";
import { MAX_UPLOAD_BYTES, MAX_UPLOAD_MB } from "../../../../shared/transcript/upload-limit.ts";
import { ApiError, startRun, type WorkflowName } from "../client/api.ts";
import { useAction, useRoster } from "../client/hooks.ts";
import { go, links } from "../client/links.ts";
import { localToday, WORKFLOW_TITLES } from "../client/words.ts";
import { Problem } from "../parts/notices.tsx";
import { Screen } from "../parts/screen.tsx";
import { StudentPicker } from "./student-picker.tsx";
import { TranscriptField } from "./transcript-field.tsx";
import { type Typed, useTyped } from "./typed.ts";

const FORMS: Record<WorkflowName, { title: string; submit: string }> = {
  "post-session": { title: "Write up a session", submit: "Draft the notes" },
  "pre-session": { title: "Get a brief", submit: "Make the brief" },
  "new-student": { title: "Add a student", submit: "Draft the profile" },
};
const ATTENDANCES: [Attendance, string][] = [
  ["held", "Held"],
  ["cancelled", "Cancelled"],
  ["no-show", "No-show"],
];

const wasHeld = ({ attendance = "held" }: Typed): boolean => attendance === "held";
const takesTranscript = (workflow: WorkflowName, typed: Typed): boolean => workflow !== "pre-session" && wasHeld(typed);

function fieldsOf(workflow: WorkflowName, typed: Typed, today: string): Parameters<typeof startRun>[1] {
  const refuse = (message: string): ApiError => new ApiError(400, { code: "invalid_request", message });
  const { file, time, attendance, learningPath } = typed;
  const student = (workflow !== "new-student" && typed.studentId) || typed.name?.trim();
  const transcript = takesTranscript(workflow, typed) ? (file ?? typed.transcript?.trim() ?? "") : undefined;
  if (!student) throw refuse(workflow === "new-student" ? "Give the student’s name." : "Pick a student.");
  if (transcript === "") throw refuse("Add a transcript, or paste your own rough notes.");
  if (transcript instanceof File && transcript.size > MAX_UPLOAD_BYTES)
    throw refuse(`That file is over ${MAX_UPLOAD_MB} MB. Choose the transcript, not the recording.`);

  const day = typed.date || today;
  // A brief with no date is for the next session, and so includes notes approved today.
  const isNextSession = workflow === "pre-session" && day === today && !time;
  const date = isNextSession ? undefined : time ? `${day} ${time}` : day;
  const instructions = wasHeld(typed) ? typed.instructions : undefined;
  return { student, date, attendance, learningPath, instructions, transcript };
}

export function FormScreen({ workflow, studentId }: { workflow: WorkflowName; studentId?: string }): VNode {
  const roster = useRoster();
  const { typed, change, sent } = useTyped(workflow, studentId);
  const action = useAction();
  const today = roster.value?.today ?? localToday();
  const bound = (field: "name" | "learningPath" | "date" | "time" | "instructions", preset = "") => ({
    value: typed[field] ?? preset,
    onInput: (event: { currentTarget: { value: string } }) => change({ [field]: event.currentTarget.value }),
  });

  function submit(event: Event): void {
    event.preventDefault();
    action.run(async () => {
      const run = await startRun(workflow, fieldsOf(workflow, typed, today));
      sent(run.id);
      go(links.run(run.id));
    });
  }
  return (
    <Screen title={FORMS[workflow].title}>
      <nav class="segments" aria-label="Forms">
        {(Object.keys(FORMS) as WorkflowName[]).map((each) => (
          <a key={each} href={links.form(each)} aria-current={each === workflow ? "page" : undefined}>
            {WORKFLOW_TITLES[each]}
          </a>
        ))}
      </nav>
      <form class="card stack loose" onSubmit={submit}>
        {workflow === "new-student" ? (
          <div class="pair">
            <label class="field">
              Name
              <input autocomplete="off" autocapitalize="words" maxLength={200} {...bound("name")} />
            </label>
            <label class="field">
              Learning path
              <input list="paths" placeholder="If you know it" maxLength={200} {...bound("learningPath")} />
            </label>
            <datalist id="paths">
              {roster.value?.paths.map((path) => (
                <option key={path} value={path} />
              ))}
            </datalist>
          </div>
        ) : (
          <StudentPicker roster={roster} choice={typed} change={change} />
        )}
        {takesTranscript(workflow, typed) && (
          <TranscriptField
            legend={workflow === "new-student" ? "First session or intake notes" : "Transcript"}
            typed={typed}
            change={change}
          />
        )}
        <div class="pair">
          <label class="field">
            Date
            <input type="date" {...bound("date", today)} />
          </label>
          {workflow === "post-session" && <AttendanceField typed={typed} change={change} />}
        </div>
        <details class="more" open={typed.time || typed.instructions ? true : undefined}>
          <summary>More options</summary>
          <div class="stack">
            <label class="field">
              Time, if you meet twice that day
              <input type="time" {...bound("time")} />
            </label>
            {wasHeld(typed) && (
              <label class="field">
                Instructions for this draft
                <textarea rows={2} maxLength={4000} {...bound("instructions")} />
              </label>
            )}
          </div>
        </details>
        <div class="submit">
          <Problem error={action.error} />
          <button type="submit" class="button primary large" aria-busy={action.busy}>
            {wasHeld(typed) ? FORMS[workflow].submit : "Draft the record"}
          </button>
        </div>
      </form>
    </Screen>
  );
}

const AttendanceField = ({ typed, change }: { typed: Typed; change(changes: Typed): void }): VNode => (
  <fieldset>
    <legend>Attendance</legend>
    <div class="segments">
      {ATTENDANCES.map(([attendance, label]) => (
        <label key={attendance}>
          <input
            type="radio"
            name="attendance"
            checked={attendance === (typed.attendance ?? "held")}
            onChange={() => change({ attendance })}
          />
          {label}
        </label>
      ))}
    </div>
  </fieldset>
);
