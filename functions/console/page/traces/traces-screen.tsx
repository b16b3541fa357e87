import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { getTraces, type Roster, type TraceList } from "../client/api.ts";
import { useAction, useLoad, useRoster } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { replaceAddress, usePlaceState } from "../client/place.ts";
import { Empty, ErrorNotice, LoadState } from "../components/notices.tsx";
import { Screen } from "../components/screen.tsx";
import { labelOf } from "../forms/student-picker.tsx";
import { Charts } from "./charts.tsx";
import { studentLabel } from "./labels.ts";
import { Summary } from "./summary.tsx";
import { TraceRow } from "./trace-row.tsx";
import { isUnderWay, pollWhileUnfinished, runsIn } from "./use-traces.ts";

const PERIODS = { "7d": "Last 7 days", "30d": "Last 30 days", "90d": "Last 90 days" };

export function TracesScreen({ studentId }: { studentId?: string }): VNode {
  const [student, setStudent] = useState(studentId ?? "");
  const [since, setSince] = usePlaceState("since", "30d");
  const roster = useRoster().value;
  const students = roster?.items ?? [];

  function filter(id: string): void {
    // Navigating would move the focus off the <select> while the user is stepping through it with the arrow keys.
    replaceAddress(links.traces(id));
    setStudent(id);
  }
  return (
    <Screen title="Traces" above="Timings and counts, never content" wide>
      <div class="filters">
        <label class="field">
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
        <label class="field">
          Summary of
          <select value={since} onChange={(event) => setSince(event.currentTarget.value)}>
            {Object.entries(PERIODS).map(([age, label]) => (
              <option key={age} value={age}>
                {label}
              </option>
            ))}
          </select>
        </label>
      </div>
      <RunList key={student} student={student} since={since} roster={roster} />
    </Screen>
  );
}

async function withOlder({ items, next }: TraceList, student: string, signal?: AbortSignal): Promise<TraceList> {
  const older = await getTraces({ student, after: next }, signal);
  return { ...older, items: [...items, ...older.items] };
}

function RunList({ student, since, roster }: { student: string; since: string; roster?: Roster }): VNode {
  const [pageCount, setPageCount] = usePlaceState(`pages:${student}`, 1);
  const loaded = useLoad(
    async (signal) => {
      let list = await getTraces({ student }, signal);
      for (let read = 1; read < pageCount && list.next; read++) list = await withOlder(list, student, signal);
      return list;
    },
    (list) => pollWhileUnfinished(runsIn(list)),
  );
  const paging = useAction();
  const list = loaded.value;
  const traces = runsIn(list);
  // The summary is loaded again only when a run has begun or ended, since it reads every trace of its period.
  const progress = `${traces[0]?.first.runId} ${traces.filter(isUnderWay).length}`;

  async function showOlder(shown: TraceList): Promise<void> {
    loaded.set(await withOlder(shown, student));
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
      {traces.length > 0 && <Summary key={`${since} ${progress}`} student={student} since={since} />}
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
      {list?.next && (
        <button type="button" class="button" aria-busy={paging.busy} onClick={() => paging.run(() => showOlder(list))}>
          Show older runs
        </button>
      )}
    </>
  );
}
