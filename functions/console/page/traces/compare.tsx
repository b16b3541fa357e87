import type { VNode } from "preact";
import type { TracedRun } from "../../../../shared/trace/traced-run.ts";
import { links } from "../client/links.ts";
import { Empty, LoadState } from "../components/notices.tsx";
import { Screen } from "../components/screen.tsx";
import { figuresOf } from "./figures.tsx";
import { runLinkLabel } from "./labels.ts";
import { scaleOf } from "./spans.ts";
import { useTraces } from "./use-traces.ts";
import { Legend, Waterfall } from "./waterfall.tsx";

export function Compare({ runIds }: { runIds: [string, string] }): VNode {
  const loaded = useTraces(runIds);
  const [earlier, later] = (loaded.value ?? [])
    .flatMap((trace) => trace ?? [])
    .sort((a, b) => a.first.at.localeCompare(b.first.at));
  const fingerprint = earlier?.first.fingerprint;
  const isSame = fingerprint !== undefined && fingerprint === later?.first.fingerprint;
  return (
    <Screen title="Two runs" above={isSame ? `Same transcript · ${fingerprint.slice(0, 12)}` : "Traces"} wide>
      <LoadState of={loaded} />
      {earlier && later && <SideBySide earlier={earlier} later={later} />}
      {loaded.value && !later && (
        <Empty icon="chart" title="Nothing to compare">
          One of these runs has no trace. <a href={links.traces()}>See all traces</a>
        </Empty>
      )}
    </Screen>
  );
}

function SideBySide({ earlier, later }: { earlier: TracedRun; later: TracedRun }): VNode {
  const sides = Object.entries({ "Earlier run": earlier, "Later run": later });
  const laterFigures = figuresOf(later);
  const scaleMs = scaleOf(earlier, later);
  return (
    <>
      <div class="card">
        <table class="compare">
          <thead>
            <tr>
              <th scope="col">Figure</th>
              {sides.map(([name, { first }]) => (
                <th key={name} scope="col">
                  <a href={links.trace(first.runId)}>{name}</a>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {Object.entries(figuresOf(earlier)).map(([label, value]) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                <td>{value}</td>
                <td>{laterFigures[label] === value ? value : <mark>{laterFigures[label]}</mark>}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="columns">
        {sides.map(([name, trace]) => (
          <section key={name} aria-label={name}>
            <header class="compared">
              <h2 class="list-title">
                {name}
                {trace.hasInstructions && ", with instructions"}
              </h2>
              {runLinkLabel(trace) && <a href={links.run(trace.first.runId)}>{runLinkLabel(trace)}</a>}
            </header>
            <div class="stack">
              <Waterfall trace={trace} scaleMs={scaleMs} />
            </div>
          </section>
        ))}
      </div>
      <Legend scaleMs={scaleMs} />
    </>
  );
}
