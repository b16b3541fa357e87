import type { VNode } from "preact";
import { formatCount } from "../../../../shared/base/wording.ts";
import { formatDollars, formatDuration, formatPercent } from "../../../../shared/trace/format.ts";
import { totalInputTokens } from "../../../../shared/trace/tokens.ts";
import type { TracedRun } from "../../../../shared/trace/traced-run.ts";
import { formatInstant } from "../client/format.ts";
import { outcomeLabel } from "./labels.ts";

const NONE = "–";

/** A trace's figures, by label. Every trace gets every label, so that two traces can be compared row by row. */
export function figuresOf(trace: TracedRun): Record<string, string> {
  const { first, last, durationMs, modelCalls, tokens, checks, approval, promptHash, costUsd, hasInstructions } = trace;
  return {
    Outcome: outcomeLabel(trace),
    Started: formatInstant(first.at),
    Time: durationMs === undefined ? NONE : formatDuration(durationMs),
    Attempts: formatCount(trace.attempts),
    Instructions: hasInstructions === undefined ? NONE : hasInstructions ? "Yes" : "No",
    Model: last.model,
    "Model calls": formatCount(modelCalls.length),
    "Tokens in": formatCount(totalInputTokens(tokens)),
    "Tokens out": formatCount(tokens.outputTokens),
    "Estimated cost": costUsd === undefined ? NONE : formatDollars(costUsd),
    "Quote found": checks ? `${checks.quoteFound} of ${checks.claims}` : NONE,
    Flags: checks ? formatCount(checks.flagged) : NONE,
    Repairs: checks ? formatCount(checks.repairs) : NONE,
    Edited: approval ? formatPercent(approval.editedShare) : NONE,
    Prompts: promptHash?.slice(0, 8) ?? NONE,
  };
}

export const Figures = ({ figures }: { figures: Record<string, string> }): VNode => (
  <dl class="card figures">
    {Object.entries(figures).map(([label, value]) => (
      <div key={label}>
        <dt>{label}</dt>
        <dd>{value}</dd>
      </div>
    ))}
  </dl>
);
