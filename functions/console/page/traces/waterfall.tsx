import type { VNode } from "preact";
import { eventsNamed } from "../../../../shared/trace/events-named.ts";
import { formatDuration } from "../../../../shared/trace/format.ts";
import { reasonWords, STAGE_WORDS } from "../../../../shared/trace/reasons.ts";
import { type Segment, segmentsOf } from "../../../../shared/trace/segments.ts";
import type { TracedRun } from "../../../../shared/trace/traced-run.ts";
import { Icon } from "../components/icon.tsx";
import { Badge } from "../components/notices.tsx";
import { layOutSpans } from "./spans.ts";

/** `scaleMs` is the time that the whole width stands for. */
export function Waterfall({ trace, scaleMs }: { trace: TracedRun; scaleMs: number }): VNode {
  const segments = segmentsOf(trace.events);
  return (
    <>
      {segments.map((segment, at) => (
        <SegmentChart
          key={`${segment.attempt} ${segment.events[0]?.seq}`}
          segment={segment}
          scaleMs={scaleMs}
          waitedMs={waitBefore(segment, segments[at - 1])}
          isRunning={trace.outcome === "unfinished" && at === segments.length - 1}
        />
      ))}
      {trace.outcome === "deleted" && <p class="muted">This run was deleted before it finished.</p>}
      {trace.outcome === "expired" && <p class="muted">This run expired: it did not finish within six hours.</p>}
    </>
  );
}

/** Shorter waits are the queue's ordinary work. */
const NOTABLE_WAIT_MS = 1000;

function waitBefore(segment: Segment, previous?: Segment): number {
  const [started] = eventsNamed(segment.events, "run_started");
  if (!started || !previous) return started?.sinceRequestMs ?? 0;
  const { start, durationMs } = layOutSpans(previous);
  return Date.parse(started.at) - (start + durationMs);
}

type Props = { segment: Segment; scaleMs: number; waitedMs: number; isRunning: boolean };

function SegmentChart({ segment, scaleMs, waitedMs, isRunning }: Props): VNode {
  const { kind, attempt, failure, ended } = segment;
  const { durationMs, spans } = layOutSpans(segment);
  const share = (ms: number): string => `${(100 * ms) / scaleMs}%`;
  const noEnd = isRunning ? "No end yet" : "No end recorded";
  return (
    <div class="card panel waterfall">
      <header>
        <h2>{kind === "approval" ? "Approval" : `Attempt ${attempt}`}</h2>
        <span class="muted">
          {ended ? formatDuration(durationMs) : noEnd}
          {waitedMs >= NOTABLE_WAIT_MS && `, after waiting ${formatDuration(waitedMs)}`}
        </span>
      </header>
      {failure && (
        <div class="notice bad">
          <Icon name="alert" />
          <p>
            Failed while {failure.event === "run_failed" ? STAGE_WORDS[failure.stage] : "saving the notes"}.{" "}
            {reasonWords(failure.reason)} (<code>{failure.reason}</code>).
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

export const Legend = ({ scaleMs }: { scaleMs: number }): VNode => (
  <p class="legend" aria-hidden="true">
    <span class="model">Model</span>
    <span class="tool">Tool</span>
    <span class="notion">Notion or example data</span>
    <span class="failed">Failed</span>A full bar is {formatDuration(scaleMs)}
  </p>
);
