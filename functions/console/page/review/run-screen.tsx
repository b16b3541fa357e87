import type { VNode } from "preact";
import { getRun, isUnfinished, type Run } from "../client/api.ts";
import { formatSessionTime, runTitle, studentNameOf } from "../client/format.ts";
import { useLoad } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { PAGE_WORKFLOWS } from "../client/workflows.ts";
import { Empty, LoadState } from "../components/notices.tsx";
import { Screen } from "../components/screen.tsx";
import { Brief } from "./brief.tsx";
import { Failure } from "./failure.tsx";
import { Progress } from "./progress.tsx";
import { Review } from "./review.tsx";

/** The server answers early when the run ends but not when it starts, so a long wait would keep showing "queued". */
const WAIT_SECONDS = 3;
const PAUSE_MS = 200;

export function RunScreen({ id }: { id: string }): VNode {
  const loaded = useLoad<Run>(
    (signal, last) => getRun(id, last ? WAIT_SECONDS : 0, signal),
    (run) => (isUnfinished(run) ? PAUSE_MS : undefined),
  );
  const run = loaded.value;
  if (!run) {
    return (
      <Screen title="Draft">
        {loaded.error?.status === 404 ? (
          <Empty icon="file" title="This run is gone">
            It was deleted, or is over 30 days old. Approved notes are in your records.{" "}
            <a href={links.today}>Go to Today</a>
          </Empty>
        ) : (
          <LoadState of={loaded} />
        )}
      </Screen>
    );
  }
  const isForReview = run.status === "completed" && PAGE_WORKFLOWS[run.workflow].needsApproval;
  return (
    <Screen
      title={isUnfinished(run) ? "Drafting" : runTitle(run)}
      heading={studentNameOf(run)}
      above={`${runTitle(run)} · ${formatSessionTime(run)}`}
      wide={isForReview}
    >
      {isUnfinished(run) && <LoadState of={loaded} />}
      {isUnfinished(run) && <Progress run={run} onChange={loaded.reload} />}
      {run.status === "failed" && <Failure run={run} />}
      {run.status === "completed" &&
        (isForReview ? <Review run={run} onChange={loaded.set} reload={loaded.reload} /> : <Brief run={run} />)}
    </Screen>
  );
}
