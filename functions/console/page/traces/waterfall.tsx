import type { VNode } from "preact";
import type { Stage } from "../../../../shared/trace/events.ts";
import { formatDuration } from "../../../../shared/trace/format.ts";
import { type Segment, segmentsOf } from "../../../../shared/trace/segments.ts";
import type { TracedRun } from "../../../../shared/trace/traced-run.ts";
import { Icon } from "../components/icon.tsx";
import { Badge } from "../components/notices.tsx";
import { layOutSpans } from "./spans.ts";

const STAGES: Record<Stage, string> = {
  setup: "setting up",
  resolve: "identifying the student",
  tools: "gathering context",
  model: "asking the model",
  check: "checking the answer",
  store: "storing the draft",
};

export const Waterfall = ({ trace }: { trace: TracedRun }): VNode => (
  <>
    {segmentsOf(trace.events).map((segment) => (
      <SegmentChart key={`${segment.attempt} ${segment.events[0]?.seq}`} segment={segment} />
    ))}
  </>
);

function SegmentChart({ segment }: { segment: Segment }): VNode {
  const { kind, attempt, failure, ended } = segment;
  const { durationMs, spans } = layOutSpans(segment);
  const share = (ms: number): string => `${(100 * ms) / Math.max(1, durationMs)}%`;
  return (
    <div class="card panel waterfall">
      <header>
        <h2>{kind === "approval" ? "Approval" : `Attempt ${attempt}`}</h2>
        <span class="muted">{ended ? formatDuration(durationMs) : "No end recorded"}</span>
      </header>
      {failure && (
        <div class="notice bad">
          <Icon name="alert" />
          <p>
            Failed while {failure.event === "run_failed" ? STAGES[failure.stage] : "saving the notes"}:{" "}
            <code>{failure.reason}</code>.
            {failure.event === "run_failed" && failure.willRetry && " It was queued again."}
          </p>
        </div>
      )}
      {spans.length > 0 && (
        <ol>
          {spans.map((span) => (
            <li key={span.id} class={`span ${span.failed ? "failed" : span.kind}`}>
              <span class="span-name">
                <strong>{span.label}</strong> <span class="muted">{span.detail}</span>{" "}
                {span.isOrigin && <Badge tone="bad">Failure began here</Badge>}
              </span>
              <span class="track">
                <span style={{ left: `min(${share(span.offset)}, 100% - 3px)`, width: share(span.durationMs) }} />
              </span>
              <span class="span-time">{formatDuration(span.durationMs)}</span>
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}

export const Legend = (): VNode => (
  <p class="legend" aria-hidden="true">
    <span class="model">Model</span>
    <span class="tool">Tool</span>
    <span class="notion">Notion or example data</span>
    <span class="failed">Failed</span>
  </p>
);
