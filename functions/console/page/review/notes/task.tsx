import type { VNode } from "preact";
import { daysBetween } from "../../../../../shared/base/dates.ts";
import type { EditedLine } from "../../../../../shared/runs/edits/sections.ts";
import { formatDay, plural } from "../../client/format.ts";
import { Badge } from "../../components/notices.tsx";

export type Item = NonNullable<EditedLine["item"]>;

export const STATUS_LABELS: Record<Item["status"], string> = {
  open: "To do",
  done: "Done",
  dropped: "Dropped",
  replaced: "Replaced",
};

/** A line's words. An action item has its owner in bold and its dates written out. `date` is the session's. */
export function LineWords({ line: { text, item }, date }: { line: EditedLine; date: string }): VNode {
  if (!item) return <span class="words">{text}</span>;
  const { ownerLabel, due, since, status, unconfirmed } = item;
  const days = since ? daysBetween(since, date) : 0;
  const age = since && status === "open" && (days > 0 ? `open for ${plural(days, "day")}` : "new");
  const timing = [due && `due ${formatDay(due)}`, age, unconfirmed && "unconfirmed"].filter(Boolean).join(" · ");
  return (
    <>
      <span class="words task">
        {ownerLabel && <strong>{ownerLabel}: </strong>}
        {item.text}
      </span>{" "}
      {timing && <span class="timing">{timing}</span>}{" "}
      {status !== "open" && <Badge tone={status === "done" ? "good" : "plain"}>{STATUS_LABELS[status]}</Badge>}
    </>
  );
}
