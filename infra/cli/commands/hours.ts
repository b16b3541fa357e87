import { formatWhen } from "../../../shared/base/dates.ts";
import { amountText } from "../../../shared/base/money.ts";
import { minutesText } from "../../../shared/base/wording.ts";
import { hoursCsv } from "../../../shared/practice/hours/csv.ts";
import { readHours } from "../../../shared/practice/hours/hours.ts";
import type { Hours, HoursRow } from "../../../shared/practice/hours/view.ts";
import type { CommandContext } from "../context.ts";
import { longRead, openRecords } from "../record/open.ts";
import { printFilledColumns, printWarnings } from "../record/print.ts";
import type { Terminal } from "../terminal.ts";

const READING = "Reading the month's sessions";

/** Exits 1 if not every student was read. */
export async function hoursCommand(
  context: CommandContext,
  month: string | undefined,
  { csv, json }: { csv?: boolean; json?: boolean },
): Promise<number> {
  const { terminal } = context;
  const practice = await openRecords(context, READING);
  const hours = await readHours(practice, { month }, longRead(context, practice, READING));
  if (json) terminal.printJson(hours);
  else if (csv) terminal.print(hoursCsv(hours).trimEnd());
  else if (hours.rows.length > 0) printHours(terminal, hours);
  else if (hours.complete) terminal.print(`No sessions are on record for ${hours.month}.`);
  printWarnings(terminal, hours.warnings);
  return hours.complete ? 0 : 1;
}

const moneyText = ({ amount, currency }: Pick<HoursRow, "amount" | "currency">): string =>
  amount === undefined ? "" : `${amountText(amount, currency)} ${currency ?? ""}`.trim();

function printHours(terminal: Terminal, { month, rows, totals }: Hours): void {
  terminal.printHeading(`Sessions in ${month}`);
  printFilledColumns(
    terminal,
    ["ID", "DATE", "STUDENT", "PAYER", "ATTENDANCE", "LENGTH", "AMOUNT"],
    rows.map((row) => [
      row.sessionId,
      formatWhen(row),
      row.name,
      row.payer,
      row.attendance,
      minutesText(row.minutes),
      row.unconfirmed ? "unconfirmed" : moneyText(row),
    ]),
  );
  if (totals.length > 0) {
    terminal.print("");
    terminal.printHeading("Totals");
    terminal.printTable(
      ["PAYER", "SESSIONS", "LENGTH", "AMOUNT"],
      totals.map((total) => [
        total.payer ?? "(none)",
        `${total.sessions}`,
        minutesText(total.minutes),
        moneyText(total),
      ]),
    );
  }
  if (rows.some(({ unconfirmed }) => unconfirmed)) {
    terminal.note("\nmentor-desk did not save the unconfirmed sessions, so they are in no total.");
  }
}
