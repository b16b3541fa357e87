import type { VNode } from "preact";
import { formatDay } from "../client/format.ts";
import { Icon } from "../components/icon.tsx";
import type { Line } from "./sections.ts";

export type Tick = (line: Line, done: boolean) => void;

const TIMING = / \(((?:due|open since) [^()]*)\)| · (open for \d+ days?|new)$/g;
const DATE = /\d{4}-\d\d-\d\d/;

const readable = (date: string): string => (Number.isNaN(Date.parse(date)) ? date : formatDay(date));

/** An action item, with its owner in bold and its dates written out. */
export function Task({ text }: { text: string }): VNode {
  const timing = [...text.matchAll(TIMING)].map(([, dated, age = ""]) => dated?.replace(DATE, readable) ?? age);
  const [, owner, task] = /^([^:]{1,40}: )?(.*)/s.exec(text.replace(TIMING, "")) ?? [];
  return (
    <>
      {owner && <strong>{owner}</strong>}
      <span class="task">{task}</span> {timing.length > 0 && <span class="timing">{timing.join(" · ")}</span>}
    </>
  );
}

/** A checkbox while the notes can change, and a plain mark otherwise. */
export function TaskCheckbox({ line, onTick }: { line: Line; onTick?: Tick }): VNode {
  const done = line.kind === "done";
  return onTick ? (
    <label class="tick">
      <input
        type="checkbox"
        aria-label={`Done: ${line.text}`}
        checked={done}
        onChange={(event) => onTick(line, event.currentTarget.checked)}
      />
    </label>
  ) : (
    <span class="mark" role="img" aria-label={done ? "Done" : "To do"}>
      {done && <Icon name="check" />}
    </span>
  );
}
