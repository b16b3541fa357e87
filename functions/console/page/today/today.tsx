import type { VNode } from "preact";
import { getAllRuns, isUnfinished } from "../client/api.ts";
import {
  failureMessage,
  formatDay,
  formatSessionTime,
  isOutOfDate,
  localToday,
  plural,
  runTitle,
  studentNameOf,
} from "../client/format.ts";
import { useLoad, useRoster } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { usePlaceState } from "../client/place.ts";
import { Badge, Empty, LoadState } from "../components/notices.tsx";
import { Row } from "../components/row.tsx";
import { Screen } from "../components/screen.tsx";
import { type GroupedRun, groupRuns, type RunGroup } from "./group-runs.ts";
import { Start } from "./start.tsx";

const POLL_MS = 2000;
const EARLIER_SHOWN = 4;
const WAITING: [RunGroup, string][] = [
  ["running", "In progress"],
  ["briefs", "Briefs ready"],
  ["drafts", "Waiting for approval"],
  ["failed", "Failed"],
];

export function Today(): VNode {
  const loaded = useLoad(getAllRuns, (runs) => (runs.some(isUnfinished) ? POLL_MS : undefined));
  const today = useRoster().value?.today ?? localToday();
  const [showsAll, setShowsAll] = usePlaceState("showsAll", false);
  const runs = groupRuns(loaded.value ?? [], today);
  const inGroup = (group: RunGroup): GroupedRun[] => runs.filter((run) => run.group === group);
  const earlier = inGroup("earlier");

  return (
    <Screen title="Today" above={formatDay(today, "long")} wide>
      <div class="today">
        <Start />
        <div class="stack loose">
          <LoadState of={loaded} />
          {loaded.value && runs.length === earlier.length && (
            <Empty icon="check" title="Nothing is waiting">
              Briefs for today’s sessions and drafts to approve appear here.
            </Empty>
          )}
          {WAITING.map(([group, title]) => (
            <RunList key={group} title={title} runs={inGroup(group)} />
          ))}
          <RunList title="Earlier" runs={showsAll ? earlier : earlier.slice(0, EARLIER_SHOWN)} />
          {earlier.length > EARLIER_SHOWN && (
            <button type="button" class="link" onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? "Show fewer" : `Show all ${earlier.length}`}
            </button>
          )}
        </div>
      </div>
    </Screen>
  );
}

function RunList({ title, runs }: { title: string; runs: GroupedRun[] }): VNode | null {
  if (runs.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2 class="list-title">{title}</h2>
      <ul class="card rows">
        {runs.map((run) => (
          <Row
            key={run.id}
            href={links.run(run.id)}
            title={studentNameOf(run)}
            detail={`${runTitle(run)} · ${formatSessionTime(run)}`}
            reason={run.group === "failed" ? failureMessage(run) : undefined}
          >
            <Badges run={run} />
          </Row>
        ))}
      </ul>
    </section>
  );
}

function Badges({ run }: { run: GroupedRun }): VNode | null {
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
