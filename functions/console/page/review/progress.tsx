import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { clockTime } from "../../../../shared/base/wording.ts";
import { type Run, retryRun } from "../client/api.ts";
import { delayMessage } from "../client/format.ts";
import { useAction } from "../client/hooks.ts";
import { ErrorNotice } from "../components/notices.tsx";
import { Warnings } from "./alerts.tsx";
import { RunLinks } from "./run-actions.tsx";

export function Progress({ run, onChange }: { run: Run; onChange(): void }): VNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const action = useAction();
  const { delay, status } = run;
  const usual = status === "running" ? "Drafting and checking" : "Waiting to start";

  async function tryNow(): Promise<void> {
    await retryRun(run.id);
    onChange();
  }
  return (
    <>
      <div class="card stack">
        <div class="progress-head">
          <h2 aria-live="polite">{delayMessage(run) ?? usual}</h2>
          {!delay && <span class="muted">{clockTime(Math.max(0, now - Date.parse(run.createdAt)) / 1000)}</span>}
        </div>
        {!delay?.nextTryAt && <div class="progress" role="progressbar" aria-label="Drafting" />}
        <p class="muted">
          {delay && "It keeps trying by itself for up to six hours. "}
          You can close this tab. The draft will be waiting on Today.
        </p>
        {delay && status === "queued" && (
          <button type="button" class="button primary" aria-busy={action.busy} onClick={() => action.run(tryNow)}>
            Try now
          </button>
        )}
        <ErrorNotice error={action.error} />
        {delay?.detail && (
          <details class="more">
            <summary>What the last try said</summary>
            <p class="hint">{delay.detail}</p>
          </details>
        )}
      </div>
      <Warnings run={{ ...run, warnings: run.warnings.filter(({ code }) => code !== "retrying") }} />
      <RunLinks run={run} />
    </>
  );
}
