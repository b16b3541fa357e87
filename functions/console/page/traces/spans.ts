import { formatCount } from "../../../../shared/base/wording.ts";
import type { EventOf, TraceEvent } from "../../../../shared/trace/events.ts";
import { callEndingText } from "../../../../shared/trace/reasons.ts";
import { type Segment, segmentsOf } from "../../../../shared/trace/segments.ts";
import { totalInputTokens } from "../../../../shared/trace/tokens.ts";
import type { TracedRun } from "../../../../shared/trace/traced-run.ts";

/** One bar of a waterfall. */
export type Span = {
  id: string;
  kind: "model" | "tool" | "notion";
  label: string;
  detail: string;
  /** Milliseconds from the start of its segment. */
  offset: number;
  durationMs: number;
  failed: boolean;
  isOrigin: boolean;
};

type Step = EventOf<"model_call" | "tool_execution" | "notion_request" | "notion_retrieval">;

const startOf = (event: TraceEvent): number => Date.parse(event.at) - ("durationMs" in event ? event.durationMs : 0);
const isStep = (event: TraceEvent): event is Step => "parentSpanId" in event && event.parentSpanId !== null;
const spaced = (code: string): string => code.replaceAll("_", " ");

/** What a full-width bar stands for: the longest segment. Waits are left out, since they can last hours. */
export const scaleOf = (...traces: TracedRun[]): number =>
  Math.max(1, ...traces.flatMap(({ events }) => segmentsOf(events).map((segment) => layOutSpans(segment).durationMs)));

export function layOutSpans({ events: all, origin }: Segment): { start: number; durationMs: number; spans: Span[] } {
  // A run can be deleted long after its attempt ended.
  const events = all.filter(({ event }, at) => at === 0 || event !== "run_deleted");
  // An attempt is timed from `run_started`. An approval has no such event.
  const started = events.find(({ event }) => event === "run_started");
  const start = started ? startOf(started) : Math.min(...events.map(startOf));
  const spans = events.filter(isStep).map((step) => ({
    id: step.spanId,
    ...describe(step),
    offset: Math.max(0, startOf(step) - start),
    durationMs: step.durationMs,
    failed: step === origin || hasFailed(step),
    isOrigin: step === origin,
  }));
  return {
    start,
    durationMs: Math.max(...events.map(({ at }) => Date.parse(at))) - start,
    spans: spans.sort((a, b) => a.offset - b.offset),
  };
}

/** Finding no notes or no guide is a normal result, not a failure. */
const hasFailed = (step: Step): boolean =>
  "ok" in step ? !step.ok : step.outcome !== "found" && step.outcome !== "not_found";

function describe(step: Step): Pick<Span, "kind" | "label" | "detail"> {
  switch (step.event) {
    case "model_call": {
      const tokens = `${formatCount(totalInputTokens(step))} in, ${formatCount(step.outputTokens)} out`;
      return { kind: "model", label: `Model call ${step.turn}`, detail: `${callEndingText(step)} · ${tokens}` };
    }
    case "tool_execution":
      return { kind: "tool", label: step.tool, detail: `by ${step.calledBy}${step.ok ? "" : " · failed"}` };
    case "notion_request": {
      const detail = step.httpStatus ? `HTTP ${step.httpStatus}` : "no answer";
      return { kind: "notion", label: `Notion: ${spaced(step.operation)}`, detail };
    }
    case "notion_retrieval":
      return { kind: "notion", label: `Look up ${step.sought}`, detail: spaced(step.outcome) };
  }
}
