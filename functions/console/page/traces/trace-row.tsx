import type { VNode } from "preact";
import { formatDuration } from "../../../../shared/trace/format.ts";
import type { TracedRun } from "../../../../shared/trace/traced-run.ts";
import { formatInstant } from "../client/format.ts";
import { PAGE_WORKFLOWS } from "../client/workflows.ts";
import { Badge, type Tone } from "../components/notices.tsx";
import { Row } from "../components/row.tsx";
import { outcomeLabel } from "./labels.ts";

const TONES: Record<TracedRun["outcome"], Tone> = {
  completed: "good",
  failed: "bad",
  retrying: "warn",
  unfinished: "warn",
};

export function TraceRow({ trace, title, href }: { trace: TracedRun; title: string; href: string }): VNode {
  const { first, ending, durationMs, outcome, approval } = trace;
  return (
    <Row
      href={href}
      title={title}
      detail={`${PAGE_WORKFLOWS[first.workflow].title} · ${formatInstant(first.at)}`}
      reason={ending?.event === "run_failed" ? ending.reason : undefined}
    >
      {durationMs !== undefined && <span class="timing">{formatDuration(durationMs)}</span>}
      {(approval || outcome !== "completed") && <Badge tone={TONES[outcome]}>{outcomeLabel(trace)}</Badge>}
    </Row>
  );
}
