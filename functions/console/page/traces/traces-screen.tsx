import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ListPage } from "../../../../shared/storage/records.ts";
import { tracedRuns } from "../../../../shared/trace/traced-run.ts";
import { getTraces, type Roster, type TraceEvent } from "../client/api.ts";
import { useAction, useLoad, useRoster } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { replaceAddress, usePlaceState } from "../client/place.ts";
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
    replaceAddress(links.traces(id));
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

type Events = ListPage<TraceEvent>;

async function withOlder({ items, next }: Events, student: string, signal?: AbortSignal): Promise<Events> {
  const older = await getTraces({ student, after: next }, signal);
  return { items: [...items, ...older.items], next: older.next };
}

function TraceList({ student, roster }: { student: string; roster?: Roster }): VNode {
  const [pageCount, setPageCount] = usePlaceState(`pages:${student}`, 1);
  const loaded = useLoad(async (signal) => {
    let list = await getTraces({ student }, signal);
    for (let read = 1; read < pageCount && list.next; read++) list = await withOlder(list, student, signal);
    return list;
  });
  const paging = useAction();
  const { items = [], next } = loaded.value ?? {};
  const traces = tracedRuns(items);

  async function showOlder(): Promise<void> {
    loaded.set(await withOlder({ items, next }, student));
    setPageCount(pageCount + 1);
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
