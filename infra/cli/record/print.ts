import type { Notice } from "../../../shared/base/errors.ts";
import { minutesText } from "../../../shared/base/wording.ts";
import type { Recap } from "../../../shared/practice/recap/recap.ts";
import type { ItemView, SessionView, StudentView } from "../../../shared/practice/views.ts";
import { FACT_LABELS, FACT_NAMES, factText } from "../../../shared/students/facts.ts";
import type { Terminal } from "../terminal.ts";

// How students, sessions and items look in the terminal.

export function printWarnings(terminal: Terminal, warnings: readonly Notice[]): void {
  for (const message of new Set(warnings.map(({ message }) => message))) terminal.warn(message);
}

export function printRecap(terminal: Terminal, { text, warnings }: Recap): void {
  terminal.print(text);
  printWarnings(terminal, warnings);
}

/** Leaves out a column that no row has a value for. */
export function printFilledColumns(terminal: Terminal, header: string[], rows: (string | undefined)[][]): void {
  const filled = header.flatMap((_, at) => (rows.some((row) => row[at]) ? at : []));
  const pick = (row: (string | undefined)[]): string[] => filled.map((at) => row[at] ?? "");
  terminal.printTable(pick(header), rows.map(pick));
}

export const factFields = (student: StudentView): [string, string][] =>
  FACT_NAMES.map((name) => [
    FACT_LABELS[name],
    name === "sessionMinutes" ? minutesText(student[name]) : factText(student, name),
  ]);

export function reportState({ report, reportSentAt }: SessionView): string {
  if (reportSentAt) return "sent";
  return report?.length ? "not sent" : "";
}

export function printItems(terminal: Terminal, items: readonly ItemView[], today: string): void {
  const isAllOpen = items.every(({ status }) => status === "open");
  printFilledColumns(
    terminal,
    ["ID", "STATUS", "OWNER", "SINCE", "ITEM"],
    items.map((item) => [item.id, isAllOpen ? "" : item.status, item.owner, item.since, itemText(item, today)]),
  );
}

function itemText({ text, due, status, unconfirmed, private: isPrivate }: ItemView, today: string): string {
  const marks = [
    due && `due ${due}`,
    due && due < today && status === "open" && "overdue",
    unconfirmed && "unconfirmed",
    isPrivate && "private",
  ].filter(Boolean);
  return marks.length > 0 ? `${text} (${marks.join(", ")})` : text;
}
