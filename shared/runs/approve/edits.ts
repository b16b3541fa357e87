import { savedLine, savedSection } from "../../drafting/render/sections.ts";
import { editedItem } from "../../students/notes/edit.ts";
import { itemIdOf, type NoteLine, readProse } from "../../students/notes/lines.ts";
import type { EditedLine, EditedSection } from "../edits/sections.ts";

/** What approval saves of a draft's sections, edited or not. */
export function linesToSave(
  sections: readonly EditedSection[],
  runId: string,
  options: { unread?: boolean } = {},
): NoteLine[] {
  function toSave(line: EditedLine, title: string): NoteLine[] {
    const { change, drafted } = line;
    if (change === "removed") return [];
    const saved = savedLine(line, options);
    const before = drafted && savedLine(drafted, options);
    if (saved.kind === "item") {
      const { id: _id, copy: _copy, ...fields } = saved;
      if (change === "added") return [{ ...fields, id: itemIdOf(`${runId} added ${line.id}`) }];
      return before?.kind === "item"
        ? editedItem(fields, before, () => itemIdOf(`${runId} edited ${line.id}`))
        : [saved];
    }
    // A milestone that was reworded is still one if it keeps a milestone's form.
    if (saved.kind === "bullet" && change && drafted?.milestone)
      return [readProse(saved, { kind: "heading", level: 2, text: title })];
    return [saved];
  }

  return sections
    .filter(({ saved }) => saved)
    .flatMap((section) =>
      savedSection(
        section,
        section.lines.flatMap((line) => toSave(line, section.title)),
      ),
    );
}
