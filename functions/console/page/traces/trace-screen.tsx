import type { VNode } from "preact";
import { type TracedRun, tracedRuns } from "../../../../shared/trace/traced-run.ts";
import { getTraces } from "../client/api.ts";
import { useLoad, useRoster } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { PAGE_WORKFLOWS } from "../client/workflows.ts";
import { Empty, LoadState } from "../components/notices.tsx";
import { Screen } from "../components/screen.tsx";
import { figuresOf } from "./figures.ts";
import { studentLabel } from "./labels.ts";
import { TraceRow } from "./trace-row.tsx";
import { Legend, Waterfall } from "./waterfall.tsx";

/** In AWS, events arrive through a queue a moment after the run. */
const POLL_MS = 3000;

export function TraceScreen({ runId }: { runId: string }): VNode {
  const loaded = useLoad(
    async (signal) => tracedRuns((await getTraces({ run: runId }, signal)).items),
    ([trace]) => (trace?.ending ? undefined : POLL_MS),
  );
  const roster = useRoster().value;
  const trace = loaded.value?.[0];
  if (!trace) {
    return (
      <Screen title="Trace" wide>
        <LoadState of={loaded} />
        {loaded.value && (
          <Empty icon="chart" title="No trace for this run">
            A trace appears a moment after its run starts, and is kept for 400 days.
          </Empty>
        )}
      </Screen>
    );
  }
  const { workflow, fingerprint } = trace.first;
  return (
    <Screen
      title="Trace"
      heading={studentLabel(trace, roster)}
      above={`Trace · ${PAGE_WORKFLOWS[workflow].title}`}
      wide
    >
      <dl class="card figures">
        {Object.entries(figuresOf(trace)).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Waterfall trace={trace} />
      <Legend />
      {fingerprint && <SameTranscriptRuns trace={trace} fingerprint={fingerprint} />}
      <div class="run-links">
        <a href={links.run(runId)}>Open the run</a>
        {trace.studentId && <a href={links.traces(trace.studentId)}>All of this student’s runs</a>}
        <code>{runId}</code>
      </div>
    </Screen>
  );
}

function SameTranscriptRuns({ trace, fingerprint }: { trace: TracedRun; fingerprint: string }): VNode {
  const loaded = useLoad((signal) => getTraces({ fingerprint }, signal));
  const { runId } = trace.first;
  const others = tracedRuns(loaded.value?.items ?? []).filter(({ first }) => first.runId !== runId);
  if (others.length === 0) return <LoadState of={loaded} />;
  return (
    <section aria-label="Same transcript">
      <h2 class="list-title">Other runs on the same transcript</h2>
      <ul class="card rows">
        {others.map((other) => (
          <TraceRow
            key={other.first.runId}
            trace={other}
            title="Compare side by side"
            href={links.compare(runId, other.first.runId)}
          />
        ))}
      </ul>
    </section>
  );
}
