import type { VNode } from "preact";
import type { EditedLine, EditedSection } from "../../../../../shared/runs/edits/sections.ts";
import { Icon } from "../../components/icon.tsx";
import { Badge } from "../../components/notices.tsx";
import { Quotes, Reasons } from "../evidence.tsx";
import { LineWords } from "./task.tsx";

type LineProps = { line: EditedLine; date: string };

/** A line with its marks. If it has quotes, a flag or a hint, pressing it shows them. */
export function LineText({ line, date }: LineProps): VNode {
  const { flagged, hints = [], evidence, change } = line;
  const words = (
    <span>
      <LineWords line={line} date={date} />{" "}
      {flagged && (
        <Badge tone="warn" icon="flag">
          Flagged
        </Badge>
      )}{" "}
      {hints.length > 0 && <span class="hint-mark">worth a look</span>}{" "}
      {change && <em class="timing">{change === "added" ? "(added)" : "(edited)"}</em>}
    </span>
  );
  if (!flagged && hints.length + evidence.length === 0) return <div class="line-text">{words}</div>;
  return (
    <details class="claim line-text">
      <summary>
        {words}
        <span class={evidence.length > 0 ? "quote-mark" : "quote-mark reason-only"} aria-hidden="true" />
      </summary>
      <Reasons of={line} />
      <Quotes evidence={evidence} />
    </details>
  );
}

export const lineClass = ({ item }: EditedLine): string => `line ${item?.status ?? "bullet"}`;

export const ItemMark = ({ line: { item } }: { line: EditedLine }): VNode | null =>
  item ? <span class="mark">{item.status === "done" && <Icon name="check" />}</span> : null;

function ReadOnlyLine({ line, date }: LineProps): VNode {
  const { agenda } = line;
  return (
    <li class={agenda ? "line" : lineClass(line)}>
      <ItemMark line={line} />
      {agenda && <span class="minutes">{agenda.minutes} min </span>}
      <LineText line={agenda ? { ...line, text: agenda.text } : line} date={date} />
    </li>
  );
}

const remaining = ({ lines }: EditedSection): EditedLine[] => lines.filter(({ change }) => change !== "removed");

export const hasContent = (section: EditedSection): boolean => remaining(section).length > 0 || !!section.whenEmpty;

type Props = { sections: EditedSection[]; heading: "h2" | "h3"; date: string };

/** Sections to read. */
export const Sections = ({ sections, heading: Heading, date }: Props): VNode => (
  <>
    {sections.filter(hasContent).map((section) => (
      <div key={section.id} class="part">
        {section.title && <Heading class="part-title">{section.title}</Heading>}
        {remaining(section).length === 0 && <p class="when-empty">{section.whenEmpty}</p>}
        <ul>
          {remaining(section).map((line) => (
            <ReadOnlyLine key={line.id} line={line} date={date} />
          ))}
        </ul>
      </div>
    ))}
  </>
);
