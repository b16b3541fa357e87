import { assertApprovable } from "../../shared/runs/approve/approved-notes.ts";
import type { EditedLine } from "../../shared/runs/edits/sections.ts";
import { editedDraftOf } from "../../shared/runs/edits/view.ts";
import type { RunRecord } from "../../shared/runs/record.ts";
import { itemText } from "../../shared/students/notes/lines.ts";
import type { Terminal } from "./terminal.ts";

/** A draft's lines and answers, with the ids that `mentor edit` takes. */
export function printLines(terminal: Terminal, run: RunRecord): void {
  assertApprovable(run);
  const { sections, report = [], isText } = editedDraftOf(run);
  const lines = sections
    .filter(({ saved }) => saved)
    .flatMap(({ id, title, lines }) => [
      [`--add ${id}`, "", title],
      ...lines.map((line) => [
        `--line ${line.id}`,
        line.flagged ? "flagged" : (line.change ?? ""),
        `  ${textOf(line)}`,
      ]),
    ]);
  const answers = report.map(({ id, answer, flagged, isTyped }) => [
    `--answer ${id}`,
    flagged ? "check" : isTyped ? "changed" : "",
    answer.replaceAll("\n", " "),
  ]);
  terminal.printTable(["TO EDIT", "STATE", "TEXT"], [...(isText ? [] : lines), ...answers]);
  if (isText) terminal.note("\nThese notes are kept as text. To change them, use --notes FILE.");
}

const textOf = ({ item, text }: EditedLine): string =>
  item ? itemText(item) + (item.status === "open" ? "" : ` (${item.status})`) : text;
