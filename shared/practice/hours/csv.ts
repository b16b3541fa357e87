import { stringify } from "csv-stringify/sync";
import { AppError } from "../../base/errors.ts";
import { amountText } from "../../base/money.ts";
import { withoutControls } from "../../base/text.ts";
import type { Hours, HoursRow } from "./view.ts";

const COLUMNS: Record<string, (row: HoursRow) => string | number | undefined> = {
  date: ({ date }) => date,
  time: ({ time }) => time,
  name: ({ name }) => name,
  payer: ({ payer }) => payer,
  attendance: ({ attendance }) => attendance,
  minutes: ({ minutes }) => minutes,
  amount: ({ amount, currency }) => (amount === undefined ? undefined : amountText(amount, currency)),
  currency: ({ currency }) => currency,
  confirmed: ({ unconfirmed }) => (unconfirmed ? "no" : "yes"),
  sessionId: ({ sessionId }) => sessionId,
};

/** A row for each session and none for totals, so that a spreadsheet can sum a column. */
export function hoursCsv({ rows, complete, warnings }: Hours): string {
  // A file cannot carry a warning, and would be billed from as it is.
  if (!complete) {
    const unread = warnings.find(({ code }) => code === "student_unread");
    const why = unread?.message ?? "Time ran out before every session was read. Ask again.";
    throw new AppError(unread ? "roster_incomplete" : "timeout", `There is no CSV, as it would lack sessions. ${why}`);
  }
  // Controls go first: removing one later could leave "=" at the start of a cell.
  const cellsOf = (row: HoursRow): string[] =>
    Object.values(COLUMNS).map((cell) => withoutControls(String(cell(row) ?? "")).trim());
  // Some spreadsheets split cells at a semicolon or a tab, unless it is quoted.
  return stringify([Object.keys(COLUMNS), ...rows.map(cellsOf)], { escape_formulas: true, quoted_match: /[;\t]/ });
}
