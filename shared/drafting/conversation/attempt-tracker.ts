import type { AgentEvent } from "../../agent/loop.ts";
import { addUsage, NO_USAGE, type Usage } from "../../agent/model.ts";
import type { ToolOutcome } from "../../agent/tools.ts";
import { listedOr, STOP_REASONS, type Stage, TRACED_TOOLS } from "../../trace/events.ts";
import type { Tracer } from "../../trace/tracer.ts";

/**
 * Counts an attempt's calls and tokens. Turns the loop's events, which hold content, into trace events, which cannot.
 */
export class AttemptTracker {
  readonly tracer: Tracer;
  calls = 0;
  usage: Usage = NO_USAGE;
  stage: Stage = "setup";
  readonly #onStage?: (stage: Stage) => void;

  constructor(tracer: Tracer, onStage?: (stage: Stage) => void) {
    this.tracer = tracer;
    this.#onStage = onStage;
  }

  enter(stage: Stage): void {
    this.stage = stage;
    this.#onStage?.(stage);
  }

  toolRan({ call, result, durationMs }: ToolOutcome, calledBy: "code" | "model"): void {
    const tool = listedOr(TRACED_TOOLS, call.name, "unknown");
    this.tracer.span("tool_execution", durationMs, { tool, calledBy, ok: !result.is_error });
  }

  readonly onAgentEvent = (event: AgentEvent): void => {
    switch (event.type) {
      case "model_asked":
        this.calls++;
        this.enter("model");
        // A worker is most likely to be killed during the model call, so send the trace so far.
        void this.tracer.flush();
        return;
      case "model_failed":
        this.usage = addUsage(this.usage, event.usage);
        this.tracer.span("model_call", event.durationMs, {
          turn: this.calls,
          ok: false,
          stopReason: "error",
          ...(event.httpStatus !== undefined && { httpStatus: event.httpStatus }),
          ...event.usage,
        });
        return;
      case "model_replied": {
        const stopReason = listedOr(STOP_REASONS, event.reply.stopReason, "unknown");
        const ok = ["end_turn", "tool_use", "pause_turn"].includes(stopReason);
        this.usage = addUsage(this.usage, event.reply.usage);
        this.tracer.span("model_call", event.durationMs, { turn: this.calls, ok, stopReason, ...event.reply.usage });
        return;
      }
      case "tool_ran":
        this.enter("tools");
        this.toolRan(event, "model");
    }
  };
}
