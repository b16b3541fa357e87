import { formatWhen } from "../../base/dates.ts";
import { AppError, type Notice } from "../../base/errors.ts";
import { MONTH } from "../../base/months.ts";
import { plural } from "../../base/text.ts";
import type { LongRead, Practice } from "../practice.ts";
import { allSessionsOf, damagedStudentWarnings, readEach } from "../read-each.ts";
import { hoursRowOf, isBillable, totalsOf } from "./bill.ts";
import type { Hours, HoursRow } from "./view.ts";

/** `asOf` is that of an answer that ran out of time. Notion pages that were read since then are not read again. */
export type HoursRequest = { month?: string; asOf?: number };

/** A month's sessions, of every student whatever their status. */
export async function readHours(practice: Practice, request: HoursRequest, read: LongRead = {}): Promise<Hours> {
  const { month = practice.today.slice(0, 7), asOf = practice.at.now } = request;
  if (!MONTH.test(month)) {
    throw new AppError("invalid_date", `"${month.slice(0, 60)}" is not a month. Write it like 2026-12.`);
  }
  const options = { reread: "overview", alsoReread: { month, unlessReadSince: asOf }, until: read.until } as const;
  const damaged = await damagedStudentWarnings(practice);
  const roster = await practice.store.roster();
  const { found, complete, warnings } = await readEach(practice, roster, read, async (student, noted) =>
    (await allSessionsOf(practice, student, options, noted))
      ?.filter(({ when }) => when.date.startsWith(month))
      .map((session) => hoursRowOf(student, session, practice.services.mentor.currency)),
  );
  const rows = found.flat().sort((a, b) => formatWhen(a).localeCompare(formatWhen(b)) || a.name.localeCompare(b.name));
  return {
    month,
    rows,
    totals: totalsOf(rows),
    complete: complete && damaged.length === 0,
    asOf,
    warnings: [...damaged, ...warnings, ...noAmountWarnings(rows)],
  };
}

function noAmountWarnings(rows: readonly HoursRow[]): Notice[] {
  const { length } = rows.filter((row) => isBillable(row) && row.amount === undefined);
  const message = `The totals have no amount for ${plural(length, "session")}, saved without a rate, or without the minutes for an hourly one. Set a charge or the minutes on the session.`;
  return length > 0 ? [{ code: "no_amount", message }] : [];
}
