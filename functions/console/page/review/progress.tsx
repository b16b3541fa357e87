import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { clockTime } from "../../../../shared/base/wording.ts";
import type { Run } from "../client/api.ts";
import { Warnings } from "./alerts.tsx";
import { RunLinks } from "./run-actions.tsx";

export function Progress({ run }: { run: Run }): VNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const isRetrying = run.warnings.some(({ code }) => code === "retrying");
  const waiting = isRetrying ? "Waiting to try again" : "Waiting to start";

  return (
    <>
      <div class="card stack">
        <div class="progress-head">
          <h2 aria-live="polite">{run.status === "running" ? "Drafting and checking" : waiting}</h2>
          <span class="muted">{clockTime(Math.max(0, now - Date.parse(run.createdAt)) / 1000)}</span>
        </div>
        <div class="progress" role="progressbar" aria-label="Drafting" />
        <p class="muted">You can close this tab. The draft will be waiting on Today.</p>
      </div>
      <Warnings run={run} />
      <RunLinks run={run} />
    </>
  );
}
