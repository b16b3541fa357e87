import type { VNode } from "preact";
import type { Run } from "../client/api.ts";
import { isOutOfDate } from "../client/format.ts";
import { links } from "../client/links.ts";
import { Icon } from "../components/icon.tsx";
import { Flags, Warnings } from "./alerts.tsx";
import { aboutOf, draftOf } from "./draft.ts";
import { Sections } from "./notes/lines.tsx";
import { Redo, RunLinks } from "./run-actions.tsx";

export function Brief({ run }: { run: Run }): VNode {
  const { sections, flags } = draftOf(run);
  return (
    <>
      <p class="about">{aboutOf(run)}</p>
      {isOutOfDate(run) && (
        <div class="notice warn" role="status">
          <Icon name="alert" />
          <p>This brief is out of date: the student’s record has changed since it was made.</p>
          <a class="button small" href={links.form("pre-session", run.student.id)}>
            Make a new one
          </a>
        </div>
      )}
      <Flags flags={flags} date={run.date} />
      <div class="card panel brief">
        <Sections sections={sections} heading="h2" date={run.date} />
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
