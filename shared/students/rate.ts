import { decimalsOf } from "../base/money.ts";

export type Rate = { amount: number; currency?: string; per: "session" | "hour" };

const CURRENCY_OF_SYMBOL: Record<string, string | undefined> = { "£": "GBP", "€": "EUR", "₹": "INR", US$: "USD" };
const CURRENCY = String.raw`[A-Z]{0,2}\p{Sc}|[A-Z]{3}`;
const RATE = new RegExp(
  String.raw`^(?<before>${CURRENCY})? ?(?<amount>\d[\d.,' ]*?) ?(?<after>${CURRENCY})?(?: ?(?:/|per |an? ) ?(?<unit>h|hr|hour|session|lesson))?$`,
  "iu",
);

/**
 * `35`, `£35`, `17,50 €` or `40 EUR/hour`. Several currencies use `$` and `¥`, so those name none.
 * `defaultCurrency` only says how to read `12.500`: most currencies cannot have three decimals.
 */
export function readRate(text: string, defaultCurrency?: string): Rate | undefined {
  const { before, after, amount: written = "", unit = "" } = RATE.exec(text.normalize("NFKC").trim())?.groups ?? {};
  const marks = [before, after].flatMap((mark) => mark?.toUpperCase() ?? []);
  const code = marks.find((mark) => /^[A-Z]{3}$/.test(mark));
  if (code && !Intl.supportedValuesOf("currency").includes(code)) return undefined;
  const currency = code ?? CURRENCY_OF_SYMBOL[marks[0] ?? ""];
  const hasThreeDecimals = decimalsOf(currency ?? defaultCurrency) === 3 && /^[\d,]+\.\d{3}$/.test(written);
  const amount = hasThreeDecimals ? Number(written.replaceAll(",", "")) : readAmount(written);
  if (amount === undefined) return undefined;
  return { amount, ...(currency && { currency }), per: /^h/i.test(unit) ? "hour" : "session" };
}

/** `17.5`, `17,50` or `1,200.00`. Three digits after a mark are thousands. */
export function readAmount(text: string): number | undefined {
  const [, whole, decimals = "0"] = /^(\d+|[1-9]\d{0,2}(?:[.,' ]\d{3})+)(?:[.,](\d{1,2}))?$/.exec(text.trim()) ?? [];
  return whole ? Number(`${whole.replace(/\D/g, "")}.${decimals}`) : undefined;
}

/** What a session is stamped with, so that a later change of rate or payer does not change its bill. */
export const billingOf = (
  { rate, payer }: { rate?: string; payer?: string },
  defaultCurrency: string | undefined,
): { rate?: string; currency?: string; payer?: string } => ({
  rate,
  currency: readRate(rate ?? "")?.currency ?? defaultCurrency,
  payer,
});
