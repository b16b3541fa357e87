import type { ComponentChildren, VNode } from "preact";
import { OWED_TITLES } from "../../../../shared/base/wording.ts";
import { formatDay, formatSessionTime, runTitle, studentNameOf } from "../client/format.ts";
import { links } from "../client/links.ts";
import { More } from "../components/more.tsx";
import { Badge } from "../components/notices.tsx";
import { Entry, List, ToggleButton, useToggle } from "./entry.tsx";
import type { GroupedRun } from "./group-runs.ts";
import { type Owed, setDismissed, setDone, type Week } from "./requests.ts";
import { RunBadges } from "./runs.tsx";
import { dateAndTime } from "./session-entry.tsx";

const SHOWN = 5;

/** Drafts come from the list of runs and not from the week, so that they show even if Notion does not answer. */
export function OwedLists({ week, drafts }: { week?: Week; drafts: GroupedRun[] }): VNode {
  const list = (kind: Owed["kind"], rows: VNode[]): VNode => (
    <List title={OWED_TITLES[kind]} rows={rows} shown={SHOWN} />
  );
  const ofKind = (kind: Owed["kind"]): VNode =>
    list(
      kind,
      week?.owed.flatMap((entry) => (entry.kind === kind ? <OwedEntry key={entry.id} {...{ entry, week }} /> : [])) ??
        [],
    );
  const draftRows = drafts.map((run) => {
    const { id, student, date } = run;
    const entry: Owed = { id, kind: "draft", studentId: student.id, name: studentNameOf(run), date };
    return (
      <OwedEntry key={id} {...{ entry, week }} detail={`${runTitle(run)} · ${formatSessionTime(run)}`}>
        <RunBadges run={run} />
      </OwedEntry>
    );
  });
  return (
    <>
      {ofKind("write-up")}
      {list("draft", draftRows)}
      {ofKind("report")}
      {ofKind("promise")}
    </>
  );
}

export function Dismissed({ week }: { week: Week }): VNode | null {
  if (week.dismissed.length === 0) return null;
  return (
    <More name="dismissed" summary={`Dismissed (${week.dismissed.length})`}>
      <ul class="card rows">
        {week.dismissed.map((entry) => (
          <OwedEntry key={entry.id} {...{ entry, week }} wasDismissed />
        ))}
      </ul>
    </More>
  );
}

const KIND_NAMES: Record<Owed["kind"], string> = {
  "write-up": "Session",
  draft: "Draft",
  report: "Report",
  promise: "Promise",
};

function linkOf(entry: Owed): string {
  const { id, kind, studentId = "" } = entry;
  if (kind === "write-up") return links.form("post-session", studentId, dateAndTime(entry));
  if (kind === "draft") return links.run(id);
  return kind === "report" ? links.session(id) : links.student(studentId);
}

function detailOf({ kind, name, date, time, due }: Owed): string {
  if (kind === "promise") return `${name} · ${due ? `due ${formatDay(due)}` : `since ${formatDay(date)}`}`;
  return `${KIND_NAMES[kind]} · ${formatDay(date)}${time ? `, ${time}` : ""}`;
}

type EntryProps = { entry: Owed; week?: Week; detail?: string; wasDismissed?: boolean; children?: ComponentChildren };

function OwedEntry({ entry, week, detail = detailOf(entry), wasDismissed = false, children }: EntryProps): VNode {
  const { id, kind, studentId, name, text, due } = entry;
  const dismissal = useToggle(week, wasDismissed, (dismissed) => setDismissed(id, studentId, dismissed));
  const done = useToggle(week, false, (isDone) => setDone(id, studentId, isDone));
  const title = text ?? name;
  const checkbox = (
    <label class="entry-tick">
      <input
        type="checkbox"
        aria-label={`Done: ${title}`}
        checked={done.busy ? !done.isOn : done.isOn}
        disabled={dismissal.isOn}
        onChange={done.toggle}
      />
    </label>
  );
  const isOff = dismissal.isOn || done.isOn;
  const isOverdue = due && week && due < week.today;
  return (
    <Entry
      {...{ title, detail, isOff }}
      href={linkOf(entry)}
      error={dismissal.error ?? done.error}
      checkbox={kind === "promise" ? checkbox : undefined}
      badges={
        isOff ? (
          <Badge>{done.isOn ? "Done" : "Dismissed"}</Badge>
        ) : isOverdue ? (
          <Badge tone="warn">Overdue</Badge>
        ) : (
          children
        )
      }
    >
      {!done.isOn && <ToggleButton of={dismissal} label="Dismiss" about={`${title}, ${detail}`} />}
    </Entry>
  );
}
