import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ArrivalView, ClaimRequest } from "../../../../shared/practice/arrivals.ts";
import { call, type Run } from "../client/api.ts";
import { formatDay, formatInstant } from "../client/format.ts";
import { type Loaded, useLoad, useRoster } from "../client/hooks.ts";
import { go, links } from "../client/links.ts";
import { watchPlace } from "../client/place.ts";
import { Dialog } from "../components/dialog.tsx";
import { StudentPicker } from "../forms/student-picker.tsx";
import { List } from "./entry.tsx";

const SOURCES: Record<ArrivalView["source"], string> = { folder: "Your folder", zoom: "Zoom", fathom: "Fathom" };
const SHOWN = 3;

export const useArrivals = (): Loaded<ArrivalView[]> =>
  useLoad(async (signal) => (await call<{ items: ArrivalView[] }>("arrivals", { signal })).items);

/** Transcripts that arrived by themselves and were not drafted. */
export function Arrivals({ of }: { of: Loaded<ArrivalView[]> }): VNode {
  const rows = (of.value ?? []).map((arrival) => <Row key={arrival.id} arrival={arrival} onGone={of.reload} />);
  return <List title="Arrived, not drafted" rows={rows} shown={SHOWN} />;
}

function Row({ arrival, onGone }: { arrival: ArrivalView; onGone(): void }): VNode {
  const { id, title = "Untitled meeting", source, date, speakers, why, expiresAt, state } = arrival;
  const [dialog, setDialog] = useState<"claim" | "forget">();
  const close = (): void => setDialog(undefined);
  async function forget(): Promise<void> {
    await call(`arrivals/${id}`, { method: "DELETE" });
    close();
    onGone();
  }
  return (
    <li class="arrival stack tight">
      <strong>{title}</strong>
      <p class="muted">{[SOURCES[source], date && formatDay(date), speakers.join(", ")].filter(Boolean).join(" · ")}</p>
      <p>{why}</p>
      <div class="buttons">
        {state === "waiting" && (
          <button
            type="button"
            class="button small"
            aria-label={`Choose the student: ${title}`}
            onClick={() => setDialog("claim")}
          >
            Choose the student
          </button>
        )}
        <button
          type="button"
          class="button small quiet"
          aria-label={`Forget: ${title}`}
          onClick={() => setDialog("forget")}
        >
          Forget
        </button>
      </div>
      {state === "waiting" && <p class="hint">No model has seen it. Kept until {formatInstant(expiresAt)}.</p>}
      {dialog === "claim" && <ClaimDialog arrival={arrival} onClose={close} />}
      {dialog === "forget" && (
        <Dialog title="Forget this file?" confirm="Forget it" destructive onConfirm={forget} onClose={close}>
          <p>The original stays where it is, and you can still upload it.</p>
        </Dialog>
      )}
    </li>
  );
}

function ClaimDialog({ arrival, onClose }: { arrival: ArrivalView; onClose(): void }): VNode {
  const [suggested, another] = arrival.candidates;
  const [choice, setChoice] = useState<{ studentId?: string; name?: string }>({
    studentId: another ? undefined : suggested?.id,
  });
  const [date, setDate] = useState<string>();
  const [isNew, setNew] = useState(false);
  const newStudent = isNew && !choice.studentId;

  async function claim(): Promise<void> {
    const isStillHere = watchPlace();
    const body: ClaimRequest = { student: choice.studentId ?? choice.name ?? "", date: date || undefined, newStudent };
    const run = await call<Run>(`arrivals/${arrival.id}/claim`, { method: "POST", query: { wait: "0" }, body });
    if (isStillHere()) go(links.run(run.id));
  }
  return (
    <Dialog
      title="Whose session is this?"
      confirm={newStudent ? "Draft the profile" : "Draft the notes"}
      onConfirm={claim}
      onClose={onClose}
    >
      {another && <p>It may be {arrival.candidates.map(({ name }) => name).join(" or ")}.</p>}
      <StudentPicker roster={useRoster()} choice={choice} change={setChoice}>
        <label class="option">
          <input type="checkbox" checked={isNew} onChange={() => setNew(!isNew)} />
          This is a new student
        </label>
      </StudentPicker>
      <label class="field">
        Date
        <input type="date" defaultValue={arrival.date} onInput={(event) => setDate(event.currentTarget.value)} />
      </label>
    </Dialog>
  );
}
