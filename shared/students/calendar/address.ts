/** Secrets Manager cannot hold an empty value, so this word switches the calendar off. */
export const isCalendarOff = (value: string): boolean => value.toLowerCase() === "off";

/** A feed's address as `fetch` takes it, or undefined if this is none. `webcal://` is Apple's name for HTTPS. */
export function feedAddress(value: string): string | undefined {
  const address = value.replace(/^webcals?:\/\//i, "https://");
  return /^https?:\/\/\S+$/i.test(address) && URL.canParse(address) ? address : undefined;
}
