import type { VNode } from "preact";
import type { Run } from "../client/api.ts";
import { links } from "../client/links.ts";
import { ConcernsAndFlags, Warnings } from "./alerts.tsx";
import { Sections } from "./lines.tsx";
import { Redo, RunLinks } from "./run-actions.tsx";
import { readDraft } from "./sections.ts";

export function Brief({ run }: { run: Run }): VNode {
  const { about, shown } = readDraft(run);
  return (
    <>
      <p class="about">{about}</p>
      <ConcernsAndFlags run={run} />
      <div class="card panel brief">
        <Sections sections={shown} heading="h2" />
      </div>
      <Warnings run={run} />
      <div class="buttons">
        <a class="button primary" href={links.form("post-session", run.student.id)}>
          Write up a session
        </a>
        <Redo run={run} />
      </div>
      <RunLinks run={run} />
    </>
  );
}
