import type { VNode } from "preact";
import type { ItemLine, NoteLine } from "../../../../shared/students/notes/lines.ts";
import { formatDay } from "../client/format.ts";
import { Icon } from "../components/icon.tsx";
import { Badge } from "../components/notices.tsx";
import { CLOSED_LABELS } from "../students/items.tsx";
import type { SessionDetails } from "./api.ts";

/** Deeper lines would leave no room for their text on a phone. */
const MAX_DEPTH_SHOWN = 4;

export function SavedNotes({ session: { lines, itemStatuses } }: { session: SessionDetails }): VNode {
  const numbers = listNumbers(lines);
  return (
    <section class="card panel" aria-label="Notes">
      <header>
        <h2>Notes</h2>
        <Badge icon="lock">Only for you</Badge>
      </header>
      <div class="saved-notes">
        {lines.length === 0 && <p class="muted">This session has no notes.</p>}
        {lines.map((line, at) =>
          line.kind === "item" ? (
            <SavedItem key={at} line={line} statusNow={itemStatuses[line.id]} />
          ) : (
            <SavedLine key={at} line={line} number={numbers[at]} />
          ),
        )}
      </div>
    </section>
  );
}

/** The number of each line that is in a numbered list. */
function listNumbers(lines: readonly NoteLine[]): (number | undefined)[] {
  const lastAtDepth: (number | undefined)[] = [];
  return lines.map((line) => {
    const depth = "depth" in line ? line.depth : 0;
    lastAtDepth.length = depth + 1;
    lastAtDepth[depth] = line.kind === "numbered" ? (line.start ?? (lastAtDepth[depth] ?? 0) + 1) : undefined;
    return lastAtDepth[depth];
  });
}

const indent = (depth: number): { marginLeft: string } => ({
  marginLeft: `${1.25 * Math.min(depth, MAX_DEPTH_SHOWN)}rem`,
});

function SavedLine({ line, number }: { line: Exclude<NoteLine, ItemLine>; number?: number }): VNode {
  switch (line.kind) {
    case "heading":
      return <h3 class="part-title">{line.text}</h3>;
    case "paragraph":
      return <p class="as-typed">{line.text}</p>;
    case "code":
      return <code class="as-typed">{line.text}</code>;
    case "milestone":
      return (
        <p>
          {line.project}: <strong>{line.percent}%</strong> ({line.name})
        </p>
      );
    default:
      return (
        <p class="saved-line" style={indent(line.depth)}>
          <span class="saved-mark">{number === undefined ? "•" : `${number}.`}</span>
          <span class="as-typed">{line.text}</span>
        </p>
      );
  }
}

function SavedItem({ line, statusNow = line.status }: { line: ItemLine; statusNow?: ItemLine["status"] }): VNode {
  const { ownerLabel, text, due, unconfirmed, status, depth } = line;
  return (
    <p class="saved-line" style={indent(depth)}>
      <span class="saved-mark">{statusNow === "done" ? <Icon name="check" /> : <span class="saved-box" />}</span>
      <span>
        {ownerLabel && <strong>{ownerLabel}: </strong>}
        {text} {due && <span class="timing">due {formatDay(due)}</span>}{" "}
        {unconfirmed && <Badge tone="warn">Unconfirmed</Badge>}{" "}
        {statusNow !== "open" && (
          <Badge tone={statusNow === "done" ? "good" : "plain"}>
            {CLOSED_LABELS[statusNow]}
            {status === "open" && " since"}
          </Badge>
        )}
      </span>
    </p>
  );
}
