import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { formatDay, plural } from "../client/format.ts";
import { useAction } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { usePlaceState } from "../client/place.ts";
import { Badge, ErrorNotice } from "../components/notices.tsx";
import { changeItem, type ItemView, type StudentPage } from "./api.ts";

export const CLOSED_LABELS = { done: "Done", dropped: "Dropped", replaced: "Replaced" };

const OPEN_SHOWN = 8;

type Props = { student: StudentPage; onChange(item: ItemView): void };

/** Those with a date go first, the earliest on top. Then the newest. */
const byUrgency = (a: ItemView, b: ItemView): number =>
  (a.due ?? "9").localeCompare(b.due ?? "9") || b.since.localeCompare(a.since);

export function Items({ student, onChange }: Props): VNode {
  // An item stays in its place once it is ticked, so that a slip can be undone there.
  const [closedHere, setClosedHere] = useState<string[]>([]);
  const [showsAll, setShowsAll] = usePlaceState("all items", false);
  const [showsClosed, setShowsClosed] = usePlaceState("closed items", false);
  const isListedOpen = ({ id, status }: ItemView): boolean => status === "open" || closedHere.includes(id);
  const open = student.items.filter(isListedOpen).sort(byUrgency);
  const closed = student.items.filter((item) => !isListedOpen(item)).reverse();

  function changed(item: ItemView): void {
    setClosedHere((ids) => [...ids, item.id]);
    onChange(item);
  }
  const list = (items: ItemView[]): VNode => (
    <ul class="item-list">
      {items.map((item) => (
        <ItemRow key={item.id} item={item} name={student.name} today={student.today} onChange={changed} />
      ))}
    </ul>
  );

  return (
    <section class="card panel" aria-label="Open items">
      <header>
        <h2>Open items</h2>
        {open.length > 0 && <span class="hint">A tick means done</span>}
      </header>
      {open.length > 0 ? (
        list(showsAll ? open : open.slice(0, OPEN_SHOWN))
      ) : (
        <p class="muted">Nothing is open. Items come from the notes that you approve.</p>
      )}
      {open.length > OPEN_SHOWN && (
        <button type="button" class="link" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer items" : `Show all ${open.length} items`}
        </button>
      )}
      {closed.length > 0 && (
        <details class="more" open={showsClosed} onToggle={(event) => setShowsClosed(event.currentTarget.open)}>
          <summary>{plural(closed.length, "closed item")}</summary>
          {showsClosed && list(closed)}
        </details>
      )}
    </section>
  );
}

type RowProps = { item: ItemView; name: string; today: string; onChange(item: ItemView): void };

function ItemRow({ item, name, today, onChange }: RowProps): VNode {
  const action = useAction();
  const [wanted, setWanted] = useState(item.status);
  const status = action.busy ? wanted : item.status;
  const { text, owner, due, since, sessionId } = item;
  const set = (next: ItemView["status"]): void =>
    action.run(async () => {
      setWanted(next);
      onChange(await changeItem(item, next));
    });
  const [verb, next] = status === "open" ? (["Drop", "dropped"] as const) : (["Reopen", "open"] as const);

  return (
    <li>
      <div class={`item ${status}`}>
        <label class="item-tick">
          <input
            type="checkbox"
            aria-label={`Done: ${text}`}
            checked={status === "done"}
            // While a change is under way, the box must not show another.
            onClick={(event) => (action.busy ? event.preventDefault() : set(status === "done" ? "open" : "done"))}
          />
        </label>
        <div>
          <p class="item-text">{text}</p>
          <p class="item-about">
            <span>
              {{ student: name, mentor: "You", unclear: "No owner" }[owner]}
              {due && ` · due ${formatDay(due)}`} · <a href={links.session(sessionId)}>from {formatDay(since)}</a>
            </span>
            {status === "open" && due && due < today && <Badge tone="warn">Overdue</Badge>}
            {status !== "open" && <Badge tone={status === "done" ? "good" : "plain"}>{CLOSED_LABELS[status]}</Badge>}
            {item.unconfirmed && <Badge tone="warn">Unconfirmed</Badge>}
            {item.private && (
              <Badge tone="private" icon="lock">
                Private
              </Badge>
            )}
          </p>
        </div>
        <button type="button" class="button small quiet" aria-label={`${verb}: ${text}`} onClick={() => set(next)}>
          {verb}
        </button>
      </div>
      <ErrorNotice error={action.error} />
    </li>
  );
}
