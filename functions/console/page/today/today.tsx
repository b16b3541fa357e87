import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { getAllRuns, isUnfinished, type ListedRun } from "../client/api.ts";
import { formatDay, localToday } from "../client/format.ts";
import { useLoad } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { useWholeAnswer } from "../client/partial.ts";
import { usePlaceState } from "../client/place.ts";
import { Empty, LoadState } from "../components/notices.tsx";
import { ReadWarnings } from "../components/read-warnings.tsx";
import { Screen } from "../components/screen.tsx";
import { Uploads, useSeveralFiles } from "../forms/several-files.tsx";
import { Arrivals, useArrivals } from "./arrivals.tsx";
import { type GroupedRun, groupRuns, type RunGroup } from "./group-runs.ts";
import { Dismissed, OwedLists } from "./owed.tsx";
import { getWeek } from "./requests.ts";
import { RunList } from "./runs.tsx";
import { Sessions } from "./sessions.tsx";
import { Start } from "./start.tsx";

const POLL_MS = 2000;
const EARLIER_SHOWN = 4;

export function Today(): VNode {
  const [from, setFrom] = usePlaceState<string | undefined>("from", undefined);
  const loadedWeek = useWholeAnswer((signal) => getWeek(from, signal));
  const loadedRuns = useLoad(getAllRuns, (runs) => (runs.some(isUnfinished) ? POLL_MS : undefined));
  useRunsEnded(loadedRuns.value, loadedWeek.reload);

  const files = useSeveralFiles(loadedRuns.reload);
  const arrivals = useArrivals();

  const week = loadedWeek.value;
  const today = week?.today ?? localToday();
  const runs = groupRuns(loadedRuns.value ?? [], today);
  const inGroup = (group: RunGroup): GroupedRun[] => runs.filter((run) => run.group === group);
  const drafts = inGroup("drafts").filter(({ id }) => !week?.dismissed.some((entry) => entry.id === id));
  const otherBriefs = inGroup("briefs").filter(({ id }) => !week?.sessions.some(({ brief }) => brief?.runId === id));
  const [running, failed] = [inGroup("running"), inGroup("failed")];
  // A warning about one student's slot can stay for weeks, so it goes below the sessions.
  const warnings = week?.warnings ?? [];
  const isEmptyDesk = week?.complete && week.studentCount === 0;
  const paperwork = week?.owed.filter(({ kind }) => kind !== "promise") ?? [];
  const isClear =
    week?.complete &&
    !isEmptyDesk &&
    loadedRuns.value &&
    [paperwork, drafts, running, failed, arrivals.value ?? []].flat().length === 0;

  function show(date: string | undefined): void {
    setFrom(date);
    loadedWeek.reload();
  }
  function reloadAll(): void {
    loadedWeek.reload();
    loadedRuns.reload();
    arrivals.reload();
  }
  return (
    <Screen title="Today" above={formatDay(today, "long")} wide>
      <div class="today">
        <Start onFiles={files.send} />
        <div class="stack loose">
          <Uploads of={files} />
          <LoadState
            of={{ ...loadedWeek, error: loadedWeek.error ?? loadedRuns.error ?? arrivals.error, reload: reloadAll }}
          />
          <ReadWarnings warnings={warnings.filter(({ studentId }) => !studentId)} />
          {isEmptyDesk && (
            <Empty icon="person" title="Add your first student">
              <a href={links.students}>Add a student or import a roster</a>, with the day and time when you meet. Your
              week then appears here.
            </Empty>
          )}
          {week && !isEmptyDesk && <Sessions week={week} onChanged={loadedWeek.reload} onShow={show} />}
          <ReadWarnings warnings={warnings.filter(({ studentId }) => studentId)} />
          <Arrivals of={arrivals} />
          <RunList title="In progress" runs={running} />
          <RunList title="Failed" runs={failed} />
          {isClear && week.owed.length > 0 && (
            <p class="muted">Nothing is waiting to be written up, approved or sent.</p>
          )}
          <OwedLists week={week} drafts={drafts} />
          {isClear && week.owed.length === 0 && (
            <Empty icon="check" title="Nothing is waiting">
              Sessions to write up, drafts to approve, reports to send and your promises appear here.
            </Empty>
          )}
          <RunList title="Briefs ready" runs={otherBriefs} />
          <RunList title="Earlier" runs={inGroup("earlier")} shown={EARLIER_SHOWN} />
          {week && <Dismissed week={week} />}
        </div>
      </div>
    </Screen>
  );
}

/** Calls `onEnded` when the last run under way has ended. */
function useRunsEnded(runs: ListedRun[] | undefined, onEnded: () => void): void {
  const isBusy = runs?.some(isUnfinished) ?? false;
  const wasBusy = useRef(false);
  useLayoutEffect(() => {
    if (wasBusy.current && !isBusy) onEnded();
    wasBusy.current = isBusy;
  }, [isBusy]);
}
