import type { VNode } from "preact";
import { formatDay, plural } from "../client/format.ts";
import { More } from "../components/more.tsx";
import type { StudentPage } from "./api.ts";

const SESSIONS_CHARTED = 20;

/** A bar for each of the latest held sessions, so that a stall shows as a row of equal bars. */
export function Progress({ student: { sessions, milestones } }: { student: StudentPage }): VNode | null {
  const latest = milestones.at(-1);
  const bars = sessions
    .filter(({ attendance, percent }) => attendance === "held" && percent !== undefined)
    .slice(0, SESSIONS_CHARTED)
    .reverse();
  const [first] = bars;
  if (!latest || !first) return null;
  const reachedOn = new Set(milestones.map(({ date }) => date));
  const described = bars.map(({ date, percent }) => `${formatDay(date)}: ${percent}%`).join("; ");

  return (
    <section class="card panel" aria-label="Progress">
      <header>
        <h2>Progress</h2>
      </header>
      <figure class="progress-chart">
        <figcaption>
          <strong>{latest.percent}%</strong> of {latest.project}
          <span class="hint">
            {latest.name}, reached {formatDay(latest.date)}
          </span>
        </figcaption>
        <div class="progress-bars" role="img" aria-label={`Progress after each session, oldest first. ${described}`}>
          {bars.map(({ id, date, percent }) => (
            <span key={id} title={`${formatDay(date)}: ${percent}%`}>
              <span class={reachedOn.has(date) ? "reached" : undefined} style={{ height: `${percent}%` }} />
            </span>
          ))}
        </div>
        <p class="hint">
          A bar for each session since {formatDay(first.date)}. A solid bar is a session that reached a milestone.
        </p>
      </figure>
      <More name="milestones" summary={plural(milestones.length, "milestone")}>
        <ul class="text-list">
          {milestones.toReversed().map(({ date, project, name, percent }, at) => (
            <li key={at}>
              {project}: {percent}% ({name}) <span class="timing">{formatDay(date)}</span>
            </li>
          ))}
        </ul>
      </More>
    </section>
  );
}
