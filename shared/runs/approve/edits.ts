import { AppError } from "../../base/errors.ts";
import { ACTION_ITEMS_TITLE } from "../../drafting/answer/action-items.ts";
import type { DraftSection } from "../../drafting/render/draft-schema.ts";
import { savedLine, savedSection } from "../../drafting/render/sections.ts";
import { editedItem } from "../../students/notes/edit.ts";
import {
  type ItemFields,
  itemIdOf,
  type NoteLine,
  type Owner,
  ownerLabelOf,
  type People,
  readProse,
} from "../../students/notes/lines.ts";
import type { DraftEdit } from "../requests.ts";

const refuse = (message: string): AppError => new AppError("invalid_request", message);

/** The lines to save: the draft's, with the mentor's edits. Every edit is checked before any is applied. */
export function applyEdits(
  draft: readonly DraftSection[],
  edits: readonly DraftEdit[],
  people: People,
  runId: string,
): NoteLine[] {
  const sections = draft.filter(({ saved }) => saved);
  for (const edit of edits) assertApplies(edit, sections);

  function withEdit(item: ItemFields, { text = item.text, owner, due, status = item.status }: DraftEdit): ItemFields {
    return {
      ...item,
      text,
      status,
      ...(owner && ownedBy(owner, people)),
      due: due === undefined ? item.due : (due ?? undefined),
    };
  }

  function edited(line: DraftSection["lines"][number], section: DraftSection): NoteLine[] {
    const own = edits.filter((edit) => edit.line === line.id);
    const edit: DraftEdit = Object.assign({}, ...own);
    if (edit.remove) return [];
    const saved = savedLine(line);
    if (own.length === 0) return [saved];
    if (saved.kind === "item") {
      const { id: _id, copy: _copy, ...fields } = saved;
      return editedItem(withEdit(fields, edit), saved, () => itemIdOf(`${runId} edited ${line.id}`));
    }
    if (edit.text === undefined) return [saved];
    const heading = line.milestone && ({ kind: "heading", level: 2, text: section.title } as const);
    return [readProse({ kind: "bullet", depth: 0, text: edit.text }, heading)];
  }

  function added(edit: DraftEdit, section: DraftSection): NoteLine {
    const { text = "", owner = "unclear" } = edit;
    if (section.title !== ACTION_ITEMS_TITLE) return { kind: "bullet", depth: 0, text };
    const item = withEdit({ kind: "item", depth: 0, text, owner, status: "open" }, edit);
    return { ...item, id: itemIdOf(`${runId} added ${edits.indexOf(edit)}`) };
  }

  return sections.flatMap((section) =>
    savedSection(section, [
      ...section.lines.flatMap((line) => edited(line, section)),
      ...edits.filter((edit) => edit.section === section.id).map((edit) => added(edit, section)),
    ]),
  );
}

const ownedBy = (owner: Owner, people: People): Pick<ItemFields, "owner" | "ownerLabel"> => ({
  owner,
  ownerLabel: ownerLabelOf(owner, people),
});

function assertApplies(edit: DraftEdit, sections: readonly DraftSection[]): void {
  if ((edit.line === undefined) === (edit.section === undefined)) {
    throw refuse('Each edit needs either "line", to change a line, or "section", to add one.');
  }
  const section = sections.find(({ id }) => id === edit.section);
  const line = sections.flatMap(({ lines }) => lines).find(({ id }) => id === edit.line);
  if (edit.section !== undefined && !section) {
    throw refuse(`The notes have no section "${edit.section}". They are: ${sections.map(({ id }) => id).join(", ")}.`);
  }
  if (edit.line !== undefined && !line)
    throw refuse(`The notes have no line "${edit.line}". Take its id from the run's sections.`);
  if (section && (edit.text === undefined || edit.remove))
    throw refuse(`A new line in "${section.id}" needs "text", and cannot be removed.`);
  const isItem = line ? line.item !== undefined : section?.title === ACTION_ITEMS_TITLE;
  if (!isItem && [edit.owner, edit.due, edit.status].some((value) => value !== undefined)) {
    throw refuse(
      `Only an action item has an owner, a due date or a status, and "${edit.line ?? edit.section}" is not one.`,
    );
  }
}
