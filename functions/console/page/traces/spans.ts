import { SEQS_PER_APPROVAL } from "../../../../shared/trace/phases.ts";
import type { TraceEvent } from "../client/api.ts";
import { count } from "../client/words.ts";
import { type Named, tokensIn } from "./summary.ts";

export type Span = {
  id: string;
  kind: "model" | "tool" | "notion";
  label: string;
  detail: string;
  /** Milliseconds from the start of its pass. */
  offset: number;
  durationMs: number;
  failed: boolean;
  isOrigin: boolean;
};

/** An attempt or an approval. Each has its own time scale, since hours can lie between them. */
export type Pass = { title: string; durationMs: number; spans: Span[]; failure?: Named<"run_failed">; ended: boolean };

type Step = Named<"model_call" | "tool_execution" | "notion_request" | "notion_retrieval">;

const startOf = (event: TraceEvent): number => Date.parse(event.at) - ("durationMs" in event ? event.durationMs : 0);
const isStep = (event: TraceEvent): event is Step => "parentSpanId" in event && event.parentSpanId !== null;
const spaced = (code: string): string => code.replaceAll("_", " ");

export function passesOf(events: readonly TraceEvent[]): Pass[] {
  const keyOf = ({ attempt, seq }: TraceEvent): string => `${attempt} ${Math.floor(seq / SEQS_PER_APPROVAL)}`;
  return [...new Set(events.map(keyOf))].map((key) => toPass(events.filter((event) => keyOf(event) === key)));
}

function toPass(events: TraceEvent[]): Pass {
  const start = Math.min(...events.map(startOf));
  const steps = events.filter(isStep);
  const failure = events.find((event) => event.event === "run_failed");
  const origin = failure && originOf(failure, steps);
  const spans = steps.map((step) => ({
    id: step.spanId,
    ...describe(step),
    offset: startOf(step) - start,
    durationMs: step.durationMs,
    failed: step === origin || hasFailed(step),
    isOrigin: step === origin,
  }));
  return {
    title: events.some(({ seq }) => seq >= SEQS_PER_APPROVAL) ? "Approval" : `Attempt ${events[0]?.attempt}`,
    durationMs: Math.max(...events.map(({ at }) => Date.parse(at))) - start,
    spans: spans.sort((a, b) => a.offset - b.offset),
    failure,
    ended: events.some((event) => "parentSpanId" in event && event.parentSpanId === null),
  };
}

/** Finding no notes or no guide is an answer, not a fault. */
const hasFailed = (step: Step): boolean =>
  "ok" in step ? !step.ok : step.outcome !== "found" && step.outcome !== "not_found";

/** The innermost step that failed for the run's own reason. A fault that was got over is not it. */
function originOf({ stage, reason }: Named<"run_failed">, steps: Step[]): Step | undefined {
  const lastFailed = (name: Step["event"]): Step | undefined =>
    steps.findLast((step) => step.event === name && hasFailed(step));
  const last = (name: Step["event"]): Step | undefined => steps.findLast((step) => step.event === name);
  if (reason.startsWith("student_")) return last("notion_retrieval");
  if (reason.startsWith("notion_")) return lastFailed("notion_request") ?? lastFailed("notion_retrieval");
  if (stage === "model" || stage === "check") return last("model_call");
  return lastFailed("notion_retrieval") ?? (stage === "tools" ? lastFailed("tool_execution") : undefined);
}

function describe(step: Step): Pick<Span, "kind" | "label" | "detail"> {
  switch (step.event) {
    case "model_call": {
      const tokens = `${count(tokensIn(step))} in, ${count(step.outputTokens)} out`;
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
