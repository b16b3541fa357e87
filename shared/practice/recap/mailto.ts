/** Some mail programs cut a longer link short without saying so. */
const MAX_LINK_LENGTH = 2000;

/** One address and nothing else. An email that was typed in Notion can hold any text. */
const ONE_ADDRESS = /^[^\s@,;:<>()"]+@[^\s@,;:<>()"]+\.[^\s@,;:<>()"]+$/;

export const isOneAddress = (text: string): boolean => ONE_ADDRESS.test(text);

/** Going through UTF-8 replaces half a surrogate pair, on which `encodeURIComponent` would throw. */
const encoded = (text: string): string => encodeURIComponent(Buffer.from(text).toString());

/** A `mailto:` link (RFC 6068). If the text does not fit, the link has only the address and the subject. */
export function mailtoLink(mail: { to?: string; subject: string; text: string }): {
  mailto: string;
  mailtoHasText: boolean;
} {
  const head = `mailto:${encoded(mail.to ?? "").replace("%40", "@")}?subject=${encoded(mail.subject)}`;
  const whole = `${head}&body=${encoded(mail.text.replaceAll("\n", "\r\n"))}`;
  const mailtoHasText = whole.length <= MAX_LINK_LENGTH;
  return { mailto: mailtoHasText ? whole : head, mailtoHasText };
}
