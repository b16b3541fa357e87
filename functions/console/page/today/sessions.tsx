import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { formatDay } from "../client/format.ts";
import { Dialog } from "../components/dialog.tsx";
import { List } from "./entry.tsx";
import { skipSessions, type Week } from "./requests.ts";
import { SessionEntry } from "./session-entry.tsx";

const LATER_SHOWN = 4;
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

type Props = { week: Week; onChanged(): void; onShow(from: string | undefined): void };

/** The day's sessions, then the week's. Other weeks can be shown, to look ahead or to skip a session in one. */
export function Sessions({ week, onChanged, onShow }: Props): VNode {
  const { from, today, sessions, skipped, complete } = week;
  const [isSkipping, setSkipping] = useState(false);
  const isThisWeek = from === today;
  const all = [...sessions, ...skipped].sort(
    (a, b) =>
      a.date.localeCompare(b.date) || (a.time ?? "24").localeCompare(b.time ?? "24") || a.name.localeCompare(b.name),
  );
  const rowsOf = (isToday: boolean): VNode[] =>
    all
      .filter(({ date }) => (isThisWeek && date === today) === isToday)
      .map((session) => (
        <SessionEntry
          key={`${session.studentId} ${session.date} ${session.time}`}
          {...{ session, isToday, onChanged }}
          isSkipped={skipped.includes(session)}
        />
      ));
  const [todays, later] = [rowsOf(true), rowsOf(false)];
  const sevenDays = `Seven days from ${formatDay(from)}`;

  function move(weeks: number): void {
    const date = new Date(Date.parse(from) + weeks * WEEK_MS).toISOString().slice(0, 10);
    onShow(date === today ? undefined : date);
  }
  return (
    <div class="stack">
      {complete && all.length === 0 && (
        <p class="card muted">
          {isThisWeek ? "No sessions this week." : `No sessions in the seven days from ${formatDay(from)}.`} They come
          from each student’s usual slot and next session, which you can set on their page.
        </p>
      )}
      {complete && isThisWeek && todays.length === 0 && later.length > 0 && <p class="muted">No sessions today.</p>}
      <List title="Today’s sessions" rows={todays} />
      <List
        title={isThisWeek ? "Next six days" : sevenDays}
        rows={later}
        shown={isThisWeek ? LATER_SHOWN : undefined}
      />
      <div class="week-links">
        <button type="button" class="link" onClick={() => move(-1)}>
          Week before
        </button>
        <button type="button" class="link" onClick={() => move(1)}>
          Week after
        </button>
        <button type="button" class="link" onClick={() => setSkipping(true)}>
          Skip days
        </button>
      </div>
      {isSkipping && <SkipDays from={from} onChanged={onChanged} onClose={() => setSkipping(false)} />}
    </div>
  );
}

function SkipDays({ from, onChanged, onClose }: { from: string; onChanged(): void; onClose(): void }): VNode {
  const [date, setDate] = useState(from);
  const [until, setUntil] = useState("");
  const [skipped, setSkipped] = useState(true);
  async function confirm(): Promise<void> {
    await skipSessions({ date, until: until || undefined, skipped });
    onChanged();
    onClose();
  }
  return (
    <Dialog title="Skip days" confirm={skipped ? "Skip them" : "Put them back"} onConfirm={confirm} onClose={onClose}>
      <p class="muted">For a holiday. Everyone’s sessions on these days get no brief, and need no notes.</p>
      <label class="field">
        First day
        <input type="date" required value={date} onInput={(event) => setDate(event.currentTarget.value)} />
      </label>
      <label class="field">
        Last day, if there are several
        <input type="date" min={date} value={until} onInput={(event) => setUntil(event.currentTarget.value)} />
      </label>
      <label class="skip-undo">
        <input type="checkbox" checked={!skipped} onChange={(event) => setSkipped(!event.currentTarget.checked)} />
        Put skipped sessions back instead
      </label>
    </Dialog>
  );
}
