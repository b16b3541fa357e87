import { DAY } from "../../base/clock.ts";
import { isoDay } from "../../base/dates.ts";
import { AppError } from "../../base/errors.ts";
import { quote } from "./errors.ts";

// A spreadsheet saves dates in its own region's spelling, or as its own count of days.

type Order = "day first" | "month first";

const IN_NUMBERS = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)\.?(?=$|[ ,T])/;
/** Days since `SERIAL_ZERO`, in 2009 to 2064. The fraction is the time of day. */
const SERIAL = /^[45]\d{4}(?:[.,]\d+)?$/;
const SERIAL_ZERO = Date.UTC(1899, 11, 30);

function orderShownBy(cell: string): Order | undefined {
  const [, first = 0, , second = 0] = IN_NUMBERS.exec(cell)?.map(Number) ?? [];
  if (first > 12 === second > 12) return undefined;
  return first > 12 ? "day first" : "month first";
}

/** Gives a function that respells a cell of this column for `readWhen`. One date such as 15/01/2027 settles them all. */
export function dateSpeller(column: readonly string[]): (cell: string) => string {
  const orders = new Set(column.flatMap((cell) => orderShownBy(cell) ?? []));
  const [columnOrder] = orders.size === 1 ? orders : [];

  function inIsoOrder(cell: string): string {
    if (SERIAL.test(cell)) {
      const minutes = Math.round(Number(cell.replace(",", ".")) * 24 * 60);
      return new Date(SERIAL_ZERO + (minutes * DAY) / (24 * 60)).toISOString().slice(0, 16).replace("T", " ");
    }
    const [whole, first, , second, year] = IN_NUMBERS.exec(cell) ?? [];
    if (!whole || !year || Math.max(Number(first), Number(second)) > 12 || Number(first) === Number(second))
      return cell;
    const iso = (month?: string, day?: string): string =>
      isoDay(Number(year.padStart(4, "20")), Number(month), Number(day));
    if (columnOrder)
      return (columnOrder === "day first" ? iso(second, first) : iso(first, second)) + cell.slice(whole.length);
    const why =
      orders.size === 0
        ? "no other date in the column shows whether the day or the month comes first"
        : "the column has dates in both orders";
    throw new AppError(
      "ambiguous_date",
      `${quote(cell)} could be ${iso(second, first)} or ${iso(first, second)}, and ${why}. Format the column as YYYY-MM-DD.`,
    );
  }

  // A spreadsheet writes midnight after a date that has no time.
  return (cell) => inIsoOrder(cell).replace(/[ T](?:00?:00(?::00(?:\.0+)?)?Z?|12:00(?::00)? AM)$/i, "");
}
