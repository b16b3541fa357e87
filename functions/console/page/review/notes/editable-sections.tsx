import type { VNode } from "preact";
import {
  ACTION_ITEMS,
  blankLine,
  type EditedLine,
  type EditedSection,
} from "../../../../../shared/runs/edits/sections.ts";
import { Icon } from "../../components/icon.tsx";
import { type Editing, focusSoon } from "../edits/editing.ts";
import { newLineId } from "../edits/sync.ts";
import { LineEditor } from "./line-editor.tsx";
import { ItemMark, LineText, lineClass } from "./lines.tsx";
import { LineWords } from "./task.tsx";

/** Its lines are copies from earlier sessions, so none can be added. */
const EARLIER_ITEMS = "earlier-action-items";

type Shared = { editing: Editing; date: string; student: string };

export function EditableSections({ sections, ...shared }: Shared & { sections: EditedSection[] }): VNode {
  const { editing } = shared;
  const isShown = ({ id, lines, whenEmpty }: EditedSection): boolean =>
    lines.length > 0 || whenEmpty !== undefined || editing.open?.section === id;
  const unused = sections.filter((section) => !isShown(section) && section.id !== EARLIER_ITEMS);
  return (
    <>
      {sections.filter(isShown).map((section) => (
        <Section key={section.id} section={section} {...shared} />
      ))}
      {unused.length > 0 && (
        <div class="buttons">
          {unused.map((section) => (
            <AddButton key={section.id} section={section} editing={editing} label={section.title} />
          ))}
        </div>
      )}
    </>
  );
}

function AddButton({ section, editing, label }: { section: EditedSection; editing: Editing; label?: string }): VNode {
  return (
    <button
      type="button"
      id={`add-${section.id}`}
      class={label ? "button small" : "button small quiet"}
      aria-label={`Add to ${section.title}`}
      onClick={() => editing.edit({ line: newLineId(), section: section.id })}
    >
      <Icon name="plus" />
      {label ?? "Add"}
    </button>
  );
}

function Section({ section, ...shared }: Shared & { section: EditedSection }): VNode {
  const { editing } = shared;
  const { open } = editing;
  // A new line is not among the edits until it has words.
  const isNew = open?.line && open.section === section.id && !section.lines.some(({ id }) => id === open.line);
  const blank: EditedLine[] = isNew ? [{ ...blankLine(open.line ?? "", section.id), change: "added" }] : [];
  const lines = [...section.lines, ...blank];
  return (
    <div class="part">
      <div class="part-head">
        <h3 class="part-title">{section.title}</h3>
        {section.id !== EARLIER_ITEMS && <AddButton section={section} editing={editing} />}
      </div>
      {[ACTION_ITEMS, EARLIER_ITEMS].includes(section.id) && section.lines.length > 0 && (
        <p class="hint tick-hint">A tick means done. Items with no tick stay open for next time.</p>
      )}
      {lines.every(({ change }) => change === "removed") && section.whenEmpty && (
        <p class="when-empty">{section.whenEmpty}</p>
      )}
      <ul>
        {lines.map((line) => (
          <Line key={line.id} line={line} section={section.id} {...shared} />
        ))}
      </ul>
    </div>
  );
}

function Line({ line, section, editing, date, student }: Shared & { line: EditedLine; section: string }): VNode {
  const { id, item } = line;
  const words = item?.text ?? line.text;
  if (editing.open?.line === id) {
    return (
      <li>
        <LineEditor line={line} section={section} editing={editing} student={student} />
      </li>
    );
  }
  if (line.change === "removed") {
    const putBack = (): void => {
      editing.changeLine(line, section, { remove: false });
      focusSoon(`edit-${id}`);
    };
    return (
      <li class="line removed">
        <div class="line-text">
          <LineWords line={line} date={date} /> <em class="timing">(removed)</em>
        </div>
        <button type="button" id={`edit-${id}`} class="link" aria-label={`Put back: ${words}`} onClick={putBack}>
          Put back
        </button>
      </li>
    );
  }
  return (
    <li class={lineClass(line)}>
      {item?.status === "open" || item?.status === "done" ? (
        <label class="tick">
          <input
            type="checkbox"
            aria-label={`Done: ${words}`}
            checked={item.status === "done"}
            onChange={(event) =>
              editing.changeLine(line, section, { status: event.currentTarget.checked ? "done" : "open" })
            }
          />
        </label>
      ) : (
        <ItemMark line={line} />
      )}
      <LineText line={line} date={date} />
      <button
        type="button"
        id={`edit-${id}`}
        class="edit-line"
        aria-label={`Edit: ${words}`}
        onClick={() => editing.edit({ line: id, section })}
      >
        <Icon name="pencil" />
      </button>
    </li>
  );
}
