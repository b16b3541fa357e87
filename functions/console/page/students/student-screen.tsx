import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { links } from "../client/links.ts";
import { useWholeAnswer } from "../client/partial.ts";
import { Icon } from "../components/icon.tsx";
import { Empty, LoadState } from "../components/notices.tsx";
import { Screen } from "../components/screen.tsx";
import { type Erased, getStudent, type ItemView, type Notice, type StudentPage, type StudentView } from "./api.ts";
import { EraseDialog, ErasedScreen } from "./erase.tsx";
import { ExportButton } from "./export-button.tsx";
import { Facts } from "./facts.tsx";
import { Items } from "./items.tsx";
import { Warnings } from "./parts.tsx";
import { Progress } from "./progress.tsx";
import { SessionList } from "./session-list.tsx";

const STILL_READING = {
  code: "partial",
  message: "Still reading older sessions. Some items may turn out to be closed.",
};

export function StudentScreen({ id }: { id: string }): VNode {
  const loaded = useWholeAnswer((signal) => getStudent(id, signal));
  const [isErasing, setErasing] = useState(false);
  const [erased, setErased] = useState<Erased>();
  const student = loaded.value;
  const latest = useRef(student);
  latest.current = student;

  /** Shows a change at once, and then reads what follows from it. Another change may have ended in the meantime. */
  function update(change: (student: StudentPage) => StudentPage): void {
    if (latest.current) loaded.set(change(latest.current));
    loaded.reload();
  }
  const itemChanged = (item: ItemView): void =>
    update((shown) => ({ ...shown, items: shown.items.map((each) => (each.id === item.id ? item : each)) }));

  if (erased) return <ErasedScreen erased={erased} />;
  return (
    <Screen title="Student" heading={student?.name} above={student && "Student"} wide>
      {loaded.error?.status === 404 ? (
        <Empty icon="alert" title="This student is not here">
          They may have been erased. <a href={links.students}>See your students</a>
        </Empty>
      ) : (
        <LoadState of={loaded} />
      )}
      {student && (
        <>
          <div class="buttons fill">
            <a class="button primary" href={links.form("post-session", id)}>
              Write up a session
            </a>
            <a class="button" href={links.form("pre-session", id)}>
              Get a brief
            </a>
          </div>
          <Warnings
            of={student.warnings.map((warning) => (warning.code === STILL_READING.code ? STILL_READING : warning))}
          />
          <Attention reasons={student.attention} />
          <div class="columns">
            <div class="stack loose">
              <Items student={student} onChange={itemChanged} />
              <Progress student={student} />
            </div>
            <div class="stack loose">
              <Facts student={student} onChange={(changed) => update((shown) => withFacts(shown, changed))} />
              <SessionList student={student} />
            </div>
          </div>
          <div class="buttons">
            <ExportButton studentId={id} label="Export" />
            <button type="button" class="button small" onClick={() => setErasing(true)}>
              Erase
            </button>
          </div>
          {isErasing && <EraseDialog student={student} onErased={setErased} onClose={() => setErasing(false)} />}
        </>
      )}
    </Screen>
  );
}

/** A fact that was cleared is absent from `changed`, so the old facts must not be spread under it. */
function withFacts(
  { sessions, items, milestones, attention, next, today }: StudentPage,
  changed: StudentView,
): StudentPage {
  return { warnings: [], ...changed, sessions, items, milestones, attention, next, today };
}

function Attention({ reasons }: { reasons: Notice[] }): VNode | null {
  if (reasons.length === 0) return null;
  return (
    <section class="callout warn" aria-label="Needs attention">
      <header>
        <h2>
          <Icon name="flag" />
          Needs attention
        </h2>
      </header>
      <ul class="text-list">
        {reasons.map(({ message }) => (
          <li key={message}>{message}</li>
        ))}
      </ul>
    </section>
  );
}
