import type { VNode } from "preact";
import { decimalsOf } from "../../../../shared/base/money.ts";
import { minutesText } from "../../../../shared/base/wording.ts";
import type { Hours, HoursRow } from "../../../../shared/practice/hours/view.ts";
import { formatDay, NOT_HELD_TITLES, plural } from "../client/format.ts";
import { links } from "../client/links.ts";
import { Badge } from "../components/notices.tsx";

/** A currency that was edited by hand in Notion may be any text. */
function formatMoney(amount: number, currency = ""): string {
  const decimals = { minimumFractionDigits: decimalsOf(currency), maximumFractionDigits: decimalsOf(currency) };
  if (/^[A-Z]{3}$/.test(currency))
    return amount.toLocaleString(undefined, { ...decimals, style: "currency", currency });
  return `${amount.toLocaleString(undefined, decimals)} ${currency}`.trim();
}

const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" · ");

export function Totals({ hours: { totals, complete } }: { hours: Hours }): VNode | null {
  if (totals.length === 0) return null;
  return (
    <section aria-label="Totals">
      <h2 class="list-title">{complete ? "Totals" : "Totals, of the students who could be read"}</h2>
      <ul class="card rows">
        {totals.map(({ payer, currency, sessions, minutes, amount }) => (
          <li key={`${payer} ${currency}`} class="bill-line">
            <span class="row-text">
              <strong>{payer ?? "No payer set"}</strong>
              <span class="muted">{joined(plural(sessions, "session"), minutes > 0 && minutesText(minutes))}</span>
            </span>
            <strong class="bill-total">{formatMoney(amount, currency)}</strong>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function SessionRows({ rows }: { rows: HoursRow[] }): VNode {
  return (
    <>
      <Rows title="Sessions" rows={rows.filter(({ unconfirmed }) => !unconfirmed)} />
      <Rows
        title="Unconfirmed"
        hint="These were written by hand or imported, so they are in no total."
        rows={rows.filter(({ unconfirmed }) => unconfirmed)}
      />
    </>
  );
}

function Rows({ title, hint, rows }: { title: string; hint?: string; rows: HoursRow[] }): VNode | null {
  if (rows.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2 class="list-title">{title}</h2>
      {hint && <p class="list-title">{hint}</p>}
      <ul class="card rows">
        {rows.map(({ sessionId, name, payer, date, attendance, minutes, amount, currency, unconfirmed }) => (
          <li key={sessionId}>
            <a class="bill-line" href={links.session(sessionId)}>
              <span class="row-text">
                <strong>{name}</strong>
                <span class="muted">
                  {joined(
                    formatDay(date),
                    attendance !== "held" && NOT_HELD_TITLES[attendance],
                    minutesText(minutes),
                    payer,
                  )}
                </span>
              </span>
              <span>
                {amount === undefined
                  ? !unconfirmed && <Badge tone="warn">No amount</Badge>
                  : formatMoney(amount, currency)}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
