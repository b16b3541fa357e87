import { formatCount } from "../../../../shared/base/wording.ts";
import type { EventOf, TraceEvent } from "../../../../shared/trace/events.ts";
import type { Segment } from "../../../../shared/trace/segments.ts";
import { totalInputTokens } from "../../../../shared/trace/tokens.ts";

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

/** Each segment gets its own time scale, because hours can pass between two of them. */
export function layOutSpans({ events, origin }: Segment): { durationMs: number; spans: Span[] } {
  // An attempt is timed from `run_started`, as the run's own duration is. An approval has no such event.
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
      return { kind: "model", label: `Model call ${step.turn}`, detail: `${spaced(step.stopReason)} · ${tokens}` };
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
