import { AppError } from "../../../shared/base/errors.ts";
import { readFields } from "../../../shared/base/request-fields.ts";
import { keepEdits } from "../../../shared/runs/edits/keep.ts";
import { editedDraftOf } from "../../../shared/runs/edits/view.ts";
import type { RunRecord } from "../../../shared/runs/record.ts";
import { editsRequest } from "../../../shared/runs/requests.ts";
import { getRun } from "../../../shared/runs/run-store.ts";
import { viewOf } from "../../../shared/runs/view.ts";
import type { CommandContext } from "../context.ts";
import { readEdits, readNotesFile } from "../input.ts";
import { confirmRemoval } from "../record/confirm.ts";
import { printLines } from "../show-lines.ts";

type LineOptions = { text?: string; owner?: string; due?: string; status?: string; confirm?: true; remove?: true };

export type EditOptions = LineOptions & {
  line?: string;
  add?: string;
  answer?: string;
  edits?: string;
  notes?: string;
  discard?: true;
  yes?: true;
  revision?: string;
  json?: boolean;
};

export async function editCommand(context: CommandContext, id: string, options: EditOptions): Promise<number> {
  const { terminal } = context;
  const { discard, revision } = options;
  const services = await context.services();
  let run = await getRun(services, id);
  const given = await editsIn(context, run, options);
  if (discard && !options.yes) await confirmRemoval(context, "Discard your edits");
  if (given || discard)
    run = await keepEdits(services, id, readFields(editsRequest, { ...given, revision }), discard ? "replace" : "add");

  if (options.json) terminal.printJson(viewOf(run));
  else printLines(terminal, run);
  if (discard) terminal.note("\nYour edits are discarded.");
  else if (given) terminal.note(`\nYour edits are kept with the draft. To save the notes: mentor approve ${id}`);
  return 0;
}

async function editsIn(context: CommandContext, run: RunRecord, options: EditOptions): Promise<object | undefined> {
  const { line, add: section, answer, text, owner, due, status, confirm, remove } = options;
  const fields = { text, owner, due: due === "" ? null : due, status, confirm, remove };
  const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  const hasTarget = (line ?? section ?? answer) !== undefined;
  if (hasTarget !== Object.keys(given).length > 0) {
    throw new AppError(
      "invalid_request",
      "Say what to edit (--line, --add or --answer) and how (--text, --owner, --due, --status, --confirm or --remove).",
    );
  }
  if (answer !== undefined) {
    // An answer that is typed or confirmed now takes account of the notes as they are now.
    const checked = editedDraftOf(run).report?.find(({ id }) => id === answer)?.changeKeys;
    const { text: _text, ...rest } = given;
    return {
      report: [{ id: answer, ...(text !== undefined && { answer: text }), ...rest, checked }],
    };
  }
  if (hasTarget) return { edits: [{ ...(line === undefined ? { section } : { line }), ...given }] };
  if (options.notes !== undefined) return { notes: await readNotesFile(context, options.notes) };
  return options.edits === undefined ? undefined : readEdits(context, options.edits);
}
