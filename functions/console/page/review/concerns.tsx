import type { VNode } from "preact";
import { type Run, redoRun } from "../client/api.ts";
import { plural } from "../client/format.ts";
import { useAction } from "../client/hooks.ts";
import { go, links } from "../client/links.ts";
import { watchPlace } from "../client/place.ts";
import { Icon } from "../components/icon.tsx";
import { ErrorNotice } from "../components/notices.tsx";
import { hasWarning } from "./api.ts";
import { Quotes, Reasons } from "./evidence.tsx";

const OVERRULED =
  "You overruled this, so nothing was kept from the writer. The notes and the report may speak of it: read both before you approve or share them.";
const WITHHELD =
  "No notes could be drafted without it. Write your own and fill in the report below, or overrule the concern.";
const CUT =
  "The writer of the notes and the report did not see the sentences that were left out. Others may still hint at this, so read both. If a task was agreed in those sentences, add it yourself.";

/** Shown above the draft, with the quotes already open so that the mentor cannot miss them. */
export function Concerns({ run, canRedo }: { run: Run; canRedo: boolean }): VNode | null {
  const { concerns = [], leftOut = [] } = run;
  if (concerns.length === 0) return null;
  const isOverruled = hasWarning(run, "concern_overruled");
  return (
    <section class="callout private" aria-label="Concerns">
      <header>
        <h2>
          <Icon name="lock" />
          {plural(concerns.length, "concern")}
        </h2>
        <p>Private. This box is not saved to your records or shared.</p>
      </header>
      {concerns.map((concern) => (
        <div key={concern.text}>
          <p>{concern.text}</p>
          <Reasons of={concern} />
          <Quotes evidence={concern.evidence} />
        </div>
      ))}
      <div class="stack tight">
        <p>{isOverruled ? OVERRULED : hasWarning(run, "withheld") ? WITHHELD : CUT}</p>
        {leftOut.length > 0 && !isOverruled && (
          <details class="more">
            <summary>See the {plural(leftOut.length, "sentence")} left out</summary>
            <Quotes evidence={leftOut} />
          </details>
        )}
        {canRedo && !isOverruled && <Overrule run={run} />}
      </div>
    </section>
  );
}

function Overrule({ run }: { run: Run }): VNode {
  const action = useAction();
  const overrule = (): void =>
    action.run(async () => {
      const isStillHere = watchPlace();
      const next = await redoRun(run.id, { allow: ["concern"] });
      if (isStillHere()) go(links.run(next.id));
    });
  return (
    <>
      <div class="buttons">
        <button type="button" class="button small" aria-busy={action.busy} onClick={overrule}>
          Overrule, and draft from everything
        </button>
      </div>
      <p class="hint">The new draft’s writer sees the whole transcript. Your edits stay with this draft.</p>
      <ErrorNotice error={action.error} />
    </>
  );
}
