import type { VNode } from "preact";
import type { Run } from "../client/api.ts";
import { isOutOfDate } from "../client/format.ts";
import { links } from "../client/links.ts";
import { Icon } from "../components/icon.tsx";
import { ConcernsAndFlags, Warnings } from "./alerts.tsx";
import { Sections } from "./lines.tsx";
import { Redo, RunLinks } from "./run-actions.tsx";
import { readDraft } from "./sections.ts";

export function Brief({ run }: { run: Run }): VNode {
  const { about, shown } = readDraft(run);
  return (
    <>
      <p class="about">{about}</p>
      {isOutOfDate(run) && (
        <div class="notice warn" role="status">
          <Icon name="alert" />
          <p>This brief is out of date: the student’s record has changed since it was made.</p>
          <a class="button small" href={links.form("pre-session", run.student.id)}>
            Make a new one
          </a>
        </div>
      )}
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
