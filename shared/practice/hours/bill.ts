import { groupBy } from "../../base/group-by.ts";
import { fromMinorUnits, toMinorUnits } from "../../base/money.ts";
import { readRate } from "../../students/rate.ts";
import type { Session } from "../../students/session.ts";
import type { StudentRef } from "../../students/store.ts";
import { wasApproved } from "../import/session-keys.ts";
import type { HoursRow, HoursTotal } from "./view.ts";

/** Above this, a JSON number could not hold every minor unit of a total. */
const MAX_AMOUNT = 1e10;

/** Uses only what the session was stamped with, never the student's rate or payer of today. */
export function hoursRowOf(student: StudentRef, session: Session, defaultCurrency: string | undefined): HoursRow {
  const { id: sessionId, when, attendance, minutes, payer } = session;
  const row = { sessionId, studentId: student.id, name: student.name, payer, ...when, attendance, minutes };
  if (!wasApproved(session)) return { ...row, unconfirmed: true };
  return { ...row, ...priceOf(session, session.currency?.toUpperCase() ?? defaultCurrency) };
}

function priceOf(session: Session, stamped: string | undefined): Pick<HoursRow, "amount" | "currency"> {
  const { attendance, minutes, charge } = session;
  const rate = readRate(session.rate ?? "", stamped);
  // A charge in another currency changes the stamp, and clearing the charge does not change it back.
  const currency = charge === undefined ? (rate?.currency ?? stamped) : (stamped ?? rate?.currency);
  const price = (amount: number, times?: number, per?: number) => ({
    amount: amount < MAX_AMOUNT ? fromMinorUnits(toMinorUnits(amount, currency, times, per), currency) : undefined,
    currency,
  });
  if (charge !== undefined) return price(charge);
  if (attendance !== "held") return price(0);
  if (rate?.per === "session") return price(rate.amount);
  return rate && minutes !== undefined ? price(rate.amount, minutes, 60) : { currency };
}

export const isBillable = ({ unconfirmed, attendance, amount }: HoursRow): boolean =>
  !unconfirmed && (attendance === "held" || Boolean(amount));

export const minutesIn = (rows: readonly HoursRow[]): number => rows.reduce((sum, { minutes = 0 }) => sum + minutes, 0);

export function totalsOf(rows: readonly HoursRow[]): HoursTotal[] {
  const groups = groupBy(rows.filter(isBillable), ({ payer = "", currency = "" }) => `${payer}\n${currency}`);
  const totals = [...groups.values()].map((billed): HoursTotal => {
    const [{ payer, currency }] = billed;
    const units = billed.reduce((sum, { amount = 0 }) => sum + toMinorUnits(amount, currency), 0n);
    const amount = fromMinorUnits(units, currency);
    return { payer, currency, sessions: billed.length, minutes: minutesIn(billed), amount };
  });
  const order = ({ payer = "", currency = "" }: HoursTotal): string => `${payer} ${currency}`;
  return totals.sort((a, b) => Number(!a.payer) - Number(!b.payer) || order(a).localeCompare(order(b)));
}
