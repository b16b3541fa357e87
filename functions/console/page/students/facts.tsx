import type { VNode } from "preact";
import { isCalendarDate } from "../../../../shared/base/dates.ts";
import { minutesText } from "../../../../shared/base/wording.ts";
import { formatDay, formatSessionTime } from "../client/format.ts";
import { useRoster } from "../client/hooks.ts";
import { More } from "../components/more.tsx";
import { changeStudent, getStudent, type StudentPage, type StudentView } from "./api.ts";
import { FACT_FIELDS, factFields, STATUS_LABELS, versionOfStudent } from "./fact-fields.ts";
import { FactList } from "./parts.tsx";
import { RecordForm } from "./record-form.tsx";
import { useEditing } from "./use-editing.ts";

type Props = { student: StudentPage; onChange(student: StudentView): void };

export function Facts({ student, onChange }: Props): VNode {
  const storageKey = `${student.id}:facts`;
  const { isOpen, setOpen, opener } = useEditing(storageKey);
  function saved(changed: StudentView): void {
    onChange(changed);
    setOpen(false);
  }
  return (
    <section class="card panel" aria-label="Facts">
      <header>
        <h2>Facts</h2>
        {!isOpen && (
          <button type="button" class="button small" ref={opener} onClick={() => setOpen(true)}>
            Edit facts
          </button>
        )}
      </header>
      {isOpen ? (
        <FactsForm student={student} storageKey={storageKey} onSaved={saved} onClose={() => setOpen(false)} />
      ) : (
        <ShownFacts student={student} />
      )}
    </section>
  );
}

type FormProps = { student: StudentView; storageKey: string; onSaved(student: StudentView): void; onClose(): void };

function FactsForm({ student, storageKey, onSaved, onClose }: FormProps): VNode {
  const roster = useRoster();
  return (
    <RecordForm
      storageKey={storageKey}
      fields={factFields(roster.value, student)}
      current={versionOfStudent(student)}
      submit="Save"
      save={async (typed, options) => onSaved(await changeStudent(student.id, { ...typed, ...options }))}
      reread={async () => versionOfStudent(await getStudent(student.id))}
      onClose={onClose}
    />
  );
}

function ShownFacts({ student }: { student: StudentPage }): VNode {
  const { status, next, sessionMinutes, deadline, background } = student;
  const shown: Record<string, string | undefined> = {
    ...versionOfStudent(student).values,
    name: undefined,
    background: undefined,
    status: STATUS_LABELS[status],
    nextSession: next && formatSessionTime(next),
    sessionMinutes: minutesText(sessionMinutes),
    deadline: deadline && isCalendarDate(deadline) ? formatDay(deadline) : deadline,
  };
  return (
    <>
      <FactList facts={Object.entries(FACT_FIELDS).map(([name, { label }]) => [label, shown[name]])} />
      {background && (
        <More name="background" summary="Background">
          <p class="as-typed">{background}</p>
        </More>
      )}
    </>
  );
}
