import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { tracedRuns } from "../../../../shared/trace/traced-run.ts";
import { getTraces, type Roster } from "../client/api.ts";
import { useAction, useLoad, useRoster } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { Empty, ErrorNotice, LoadState } from "../components/notices.tsx";
import { Screen } from "../components/screen.tsx";
import { labelOf } from "../forms/student-picker.tsx";
import { Charts } from "./charts.tsx";
import { studentLabel } from "./labels.ts";
import { TraceRow } from "./trace-row.tsx";

export function TracesScreen({ studentId }: { studentId?: string }): VNode {
  const [student, setStudent] = useState(studentId ?? "");
  const roster = useRoster().value;
  const students = roster?.items ?? [];

  function filter(id: string): void {
    // Navigating would move the focus off the <select> while the user is stepping through it with the arrow keys.
    history.replaceState(null, "", links.traces(id));
    setStudent(id);
  }
  return (
    <Screen title="Traces" above="Timings and counts, never content" wide>
      <label class="field filter">
        Student
        <select value={student} onChange={(event) => filter(event.currentTarget.value)}>
          <option value="">All students</option>
          {students.map((each) => (
            <option key={each.id} value={each.id}>
              {labelOf(each, students)}
            </option>
          ))}
        </select>
      </label>
      <TraceList key={student} student={student} roster={roster} />
    </Screen>
  );
}

function TraceList({ student, roster }: { student: string; roster?: Roster }): VNode {
  const loaded = useLoad((signal) => getTraces({ student }, signal));
  const paging = useAction();
  const { items = [], next } = loaded.value ?? {};
  const traces = tracedRuns(items);

  async function showOlder(): Promise<void> {
    const older = await getTraces({ student, after: next });
    loaded.set({ items: [...items, ...older.items], next: older.next });
  }
  return (
    <>
      <LoadState of={loaded} />
      {loaded.value && traces.length === 0 && (
        <Empty icon="chart" title="No traces yet">
          Every brief and draft leaves one: what ran, how long it took and where it failed.
        </Empty>
      )}
      <Charts traces={traces} />
      {traces.length > 0 && (
        <section aria-label="Runs">
          <h2 class="list-title">Runs</h2>
          <ul class="card rows">
            {traces.map((trace) => (
              <TraceRow
                key={trace.first.runId}
                trace={trace}
                title={studentLabel(trace, roster)}
                href={links.trace(trace.first.runId)}
              />
            ))}
          </ul>
        </section>
      )}
      <ErrorNotice error={paging.error} />
      {next && (
        <button type="button" class="button" aria-busy={paging.busy} onClick={() => paging.run(showOlder)}>
          Show older runs
        </button>
      )}
    </>
  );
}
