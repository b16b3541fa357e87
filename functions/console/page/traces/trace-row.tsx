import type { VNode } from "preact";
import { formatDuration } from "../../../../shared/trace/format.ts";
import { problemText } from "../../../../shared/trace/reasons.ts";
import type { TracedRun } from "../../../../shared/trace/traced-run.ts";
import { formatInstant } from "../client/format.ts";
import { PAGE_WORKFLOWS } from "../client/workflows.ts";
import { Badge, type Tone } from "../components/notices.tsx";
import { Row } from "../components/row.tsx";
import { outcomeLabel } from "./labels.ts";

const TONES: Record<TracedRun["outcome"], Tone> = {
  completed: "good",
  failed: "bad",
  expired: "bad",
  deleted: "warn",
  retrying: "warn",
  unfinished: "warn",
};

export function TraceRow({ trace, title, href }: { trace: TracedRun; title: string; href: string }): VNode {
  const { first, durationMs, outcome, approval, approvalFailure, hasInstructions } = trace;
  return (
    <Row
      href={href}
      title={title}
      detail={`${PAGE_WORKFLOWS[first.workflow].title} · ${formatInstant(first.at)}${hasInstructions ? " · with instructions" : ""}`}
      reason={problemText(trace)}
    >
      {durationMs !== undefined && <span class="timing">{formatDuration(durationMs)}</span>}
      {(approval || approvalFailure || outcome !== "completed") && (
        <Badge tone={approvalFailure ? "bad" : TONES[outcome]}>{outcomeLabel(trace)}</Badge>
      )}
    </Row>
  );
}
