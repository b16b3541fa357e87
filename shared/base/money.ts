// Money is counted in whole minor units, such as pence. It imports nothing, so that a browser can load it.

const MILLIONTHS = 1_000_000n;

const formatOf = (currency: string): Intl.NumberFormat => new Intl.NumberFormat("en", { style: "currency", currency });
const decimalsByCurrency = new Map<string, number>();

/** 0 for JPY and 3 for KWD. 2 if the currency is not known. */
export function decimalsOf(currency = ""): number {
  if (!/^[A-Z]{3}$/.test(currency)) return 2;
  const decimals = decimalsByCurrency.get(currency) ?? formatOf(currency).resolvedOptions().maximumFractionDigits ?? 2;
  decimalsByCurrency.set(currency, decimals);
  return decimals;
}

/** `amount × times ÷ per`, rounded once to the nearest minor unit. A half goes away from zero. */
export function toMinorUnits(amount: number, currency: string | undefined, times = 1, per = 1): bigint {
  const millionths = (value: number): bigint => BigInt(Math.round(Math.abs(value) * Number(MILLIONTHS)));
  const dividend = millionths(amount) * millionths(times) * 10n ** BigInt(decimalsOf(currency));
  const divisor = MILLIONTHS * millionths(per);
  return BigInt(Math.sign(amount * times)) * ((2n * dividend + divisor) / (2n * divisor));
}

export const fromMinorUnits = (units: bigint, currency: string | undefined): number =>
  Number(units) / 10 ** decimalsOf(currency);

/** With all of the currency's decimals, and no symbol: `17.50`. */
export const amountText = (amount: number, currency: string | undefined): string =>
  amount.toFixed(decimalsOf(currency));
