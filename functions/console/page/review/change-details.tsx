import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Run, redoRun } from "../client/api.ts";
import { useRoster } from "../client/hooks.ts";
import { go, links } from "../client/links.ts";
import { watchPlace } from "../client/place.ts";
import { PAGE_WORKFLOWS } from "../client/workflows.ts";
import { Dialog } from "../components/dialog.tsx";
import { type Choice, StudentPicker } from "../forms/student-picker.tsx";

/** Open items and due dates depend on the student and the date, so a change to either drafts the session again. */
export function ChangeDetails({ run }: { run: Run }): VNode {
  const [isOpen, setOpen] = useState(false);
  const title = `Change the ${PAGE_WORKFLOWS[run.workflow].addsStudent ? "name" : "student"} or the date`;
  return (
    <>
      <button type="button" class="link" onClick={() => setOpen(true)}>
        {title}
      </button>
      {isOpen && <DetailsDialog run={run} title={title} onClose={() => setOpen(false)} />}
    </>
  );
}

function DetailsDialog({ run, title, onClose }: { run: Run; title: string; onClose(): void }): VNode {
  const { addsStudent } = PAGE_WORKFLOWS[run.workflow];
  const [choice, setChoice] = useState<Choice>(addsStudent ? run.student : { studentId: run.student.id });
  const [date, setDate] = useState(run.date);

  async function redo(): Promise<void> {
    const chosen = choice.studentId ?? choice.name?.trim();
    const student = chosen && chosen !== (run.student.id ?? run.student.name) ? chosen : undefined;
    if (!student && date === run.date) return onClose();
    const isStillHere = watchPlace();
    const when = date === run.date ? undefined : [date, run.time].filter(Boolean).join(" ");
    const next = await redoRun(run.id, { student, date: when });
    if (isStillHere()) go(links.run(next.id));
  }
  return (
    <Dialog title={title} confirm="Draft again" onConfirm={redo} onClose={onClose}>
      {addsStudent ? (
        <label class="field">
          Name
          <input
            required
            maxLength={200}
            value={choice.name}
            onInput={(event) => setChoice({ name: event.currentTarget.value })}
          />
        </label>
      ) : (
        <Picker choice={choice} change={setChoice} />
      )}
      <label class="field">
        Date
        <input
          type="date"
          required
          min="2000-01-01"
          max="2099-12-31"
          defaultValue={run.date}
          onInput={(event) => setDate(event.currentTarget.value)}
        />
      </label>
      <p class="hint">
        There is nothing to upload again. Your edits stay with this draft, and do not go to the new one.
      </p>
    </Dialog>
  );
}

const Picker = (props: { choice: Choice; change(choice: Choice): void }): VNode => (
  <StudentPicker roster={useRoster()} {...props} />
);
