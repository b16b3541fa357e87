import type { VNode } from "preact";
import type { TracedRun } from "../../../../shared/trace/traced-run.ts";
import { getTraces } from "../client/api.ts";
import { useLoad, useRoster } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { PAGE_WORKFLOWS } from "../client/workflows.ts";
import { Empty, LoadState } from "../components/notices.tsx";
import { Screen } from "../components/screen.tsx";
import { Figures, figuresOf } from "./figures.tsx";
import { studentLabel } from "./labels.ts";
import { scaleOf } from "./spans.ts";
import { TraceRow } from "./trace-row.tsx";
import { runsIn, useTraces } from "./use-traces.ts";
import { Legend, Waterfall } from "./waterfall.tsx";

export function TraceScreen({ runId }: { runId: string }): VNode {
  const loaded = useTraces([runId]);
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
  const scaleMs = scaleOf(trace);
  return (
    <Screen
      title="Trace"
      heading={studentLabel(trace, roster)}
      above={`Trace · ${PAGE_WORKFLOWS[workflow].title}`}
      wide
    >
      <LoadState of={loaded} />
      <Figures figures={figuresOf(trace)} />
      <Waterfall trace={trace} scaleMs={scaleMs} />
      <Legend scaleMs={scaleMs} />
      {fingerprint && <SameTranscriptRuns trace={trace} fingerprint={fingerprint} />}
      <div class="run-links">
        {trace.outcome !== "deleted" && <a href={links.run(runId)}>Open the run</a>}
        {trace.studentId && <a href={links.traces(trace.studentId)}>All of this student’s runs</a>}
        <code>{runId}</code>
      </div>
    </Screen>
  );
}

function SameTranscriptRuns({ trace, fingerprint }: { trace: TracedRun; fingerprint: string }): VNode {
  const loaded = useLoad((signal) => getTraces({ fingerprint }, signal));
  const { runId } = trace.first;
  const others = runsIn(loaded.value).filter(({ first }) => first.runId !== runId);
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
