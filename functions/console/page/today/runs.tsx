import type { VNode } from "preact";
import {
  delayMessage,
  failureMessage,
  formatSessionTime,
  isOutOfDate,
  plural,
  runTitle,
  studentNameOf,
} from "../client/format.ts";
import { links } from "../client/links.ts";
import { Badge } from "../components/notices.tsx";
import { Row } from "../components/row.tsx";
import { List } from "./entry.tsx";
import type { GroupedRun } from "./group-runs.ts";

export function RunList({ runs, ...list }: { title: string; runs: GroupedRun[]; shown?: number }): VNode {
  const rows = runs.map((run) => (
    <Row
      key={run.id}
      href={links.run(run.id)}
      title={studentNameOf(run)}
      detail={`${runTitle(run)} · ${formatSessionTime(run)}`}
      reason={run.group === "failed" ? failureMessage(run) : delayMessage(run)}
    >
      <RunBadges run={run} />
    </Row>
  ));
  return <List {...list} rows={rows} />;
}

export function RunBadges({ run }: { run: GroupedRun }): VNode | null {
  const { concernCount = 0, checks, group } = run;
  if (group === "running") return <span class="spinner" />;
  if (run.approvedAt) return <Badge tone="good">Saved</Badge>;
  if (run.replaced) return <Badge>Replaced</Badge>;
  if (group === "earlier") return run.error ? <Badge tone="bad">Failed</Badge> : null;
  return (
    <>
      {isOutOfDate(run) && <Badge tone="warn">Out of date</Badge>}
      {concernCount > 0 && (
        <Badge tone="private" icon="lock">
          {plural(concernCount, "concern")}
        </Badge>
      )}
      {checks && checks.flagged > 0 && (
        <Badge tone="warn" icon="flag">
          {plural(checks.flagged, "flag")}
        </Badge>
      )}
    </>
  );
}
