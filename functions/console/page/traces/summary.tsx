import type { VNode } from "preact";
import { headlineFigures, outcomeCounts } from "../../../../shared/trace/figures.ts";
import { getTraceStats } from "../client/api.ts";
import { useLoad } from "../client/hooks.ts";
import { LoadState } from "../components/notices.tsx";
import { Figures } from "./figures.tsx";

/** The server works these out over every run of the period, not only those that the list has loaded. */
export function Summary({ student, since }: { student: string; since: string }): VNode {
  const loaded = useLoad((signal) => getTraceStats({ student, since }, signal));
  const stats = loaded.value;
  return (
    <section aria-label="Summary">
      <LoadState of={loaded} />
      {stats && (
        <>
          <h2 class="list-title">{outcomeCounts(stats)}</h2>
          <Figures figures={headlineFigures(stats)} />
        </>
      )}
    </section>
  );
}
