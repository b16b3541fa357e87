import type { VNode } from "preact";
import { formatCount } from "../../../../shared/base/wording.ts";
import { formatDuration } from "../../../../shared/trace/format.ts";
import { totalTokens } from "../../../../shared/trace/tokens.ts";
import type { TracedRun } from "../../../../shared/trace/traced-run.ts";
import { plural } from "../client/format.ts";

const RUNS_CHARTED = 30;

/** The latest completed runs, oldest on the left. Failed runs are left out, since they would lower every figure. */
export function Charts({ traces }: { traces: TracedRun[] }): VNode | null {
  const runs = traces
    .filter(({ outcome }) => outcome === "completed")
    .slice(0, RUNS_CHARTED)
    .reverse();
  if (runs.length === 0) return null;
  return (
    <section aria-label="Charts">
      <h2 class="list-title">Last {plural(runs.length, "completed run")}</h2>
      <div class="charts">
        <Chart
          title="Time"
          tone="tool"
          format={formatDuration}
          values={runs.map(({ durationMs }) => durationMs ?? 0)}
        />
        <Chart
          title="Tokens"
          tone="model"
          format={formatCount}
          values={runs.map(({ tokens }) => totalTokens(tokens))}
        />
        <Chart title="Flags" tone="notion" format={String} values={runs.map(({ checks }) => checks?.flagged ?? 0)} />
      </div>
    </section>
  );
}

type Props = { title: string; tone: string; values: number[]; format(value: number): string };

function Chart({ title, tone, values, format }: Props): VNode {
  const max = Math.max(...values);
  return (
    <figure class={`card chart ${tone}`}>
      <figcaption>
        <span class="part-title">{title}</span>
        <span class="hint">highest {format(max)}</span>
      </figcaption>
      <div class="bars" role="img" aria-label={`${title} of each run, oldest first: ${values.map(format).join("; ")}`}>
        {values.map((value, at) => (
          <span key={at} title={format(value)} style={{ height: `${max ? (100 * value) / max : 0}%` }} />
        ))}
      </div>
    </figure>
  );
}
