import { decodeBytes } from "../../../base/decode.ts";
import { AppError } from "../../../base/errors.ts";

// Splits a feed into its components. node-ical is given only a student's rule or a zone's name: on a whole feed, one
// bad event fails them all, and its warnings print other people's events.

export type Property = { params: Record<string, string>; value: string };
export type Component = { type: string; properties: Map<string, Property[]>; children: Component[] };

/** Descriptions, places and links are never read. */
const NEEDED =
  /^(BEGIN|END|UID|SUMMARY|ATTENDEE|ORGANIZER|STATUS|SEQUENCE|DTSTART|DTEND|DURATION|RRULE|RDATE|EXDATE|EXRULE|RECURRENCE-ID|METHOD|TZID|TZOFFSETFROM|TZOFFSETTO|X-WR-CALNAME|X-MICROSOFT-CDO-ALLDAYEVENT)(?=[;:])/i;
const PARAMETER = /;([\w-]+)=((?:"[^"]*"|[^";:])*)/y;

export const all = ({ properties }: Component, name: string): Property[] => properties.get(name) ?? [];
export const first = (component: Component, name: string): Property | undefined => all(component, name)[0];

export const textOf = (component: Component, name: string): string =>
  first(component, name)?.value.replace(/\\(.)/g, (_, escaped: string) => (/n/i.test(escaped) ? " " : escaped)) ?? "";

/** The feed's calendars. There is more than one if files were joined. */
export function readComponents(bytes: Uint8Array): Component[] {
  const text = unfold(bytes);
  if (!/^BEGIN:VCALENDAR\s*$/im.test(text) || /^\s*</.test(text)) throw notACalendar(text);
  const root: Component = { type: "", properties: new Map(), children: [] };
  const open = [root];
  for (const line of text.split(/[\r\n]+/)) {
    const name = NEEDED.exec(line)?.[1]?.toUpperCase();
    const current = open.at(-1) ?? root;
    if (!name) continue;
    const property = readProperty(line, name.length);
    if (name === "BEGIN") {
      const child: Component = { type: property.value.toUpperCase(), properties: new Map(), children: [] };
      current.children.push(child);
      open.push(child);
    } else if (name === "END") {
      if (current === root || current.type !== property.value.toUpperCase()) throw damaged();
      open.pop();
    } else if (!current.properties.get(name)?.push(property)) current.properties.set(name, [property]);
  }
  if (open.length > 1 || root.children.some(({ type }) => type !== "VCALENDAR")) throw damaged();
  return root.children;
}

/** A long line may be folded in the middle of a UTF-8 character, so the bytes are joined before they are decoded. */
function unfold(bytes: Uint8Array): string {
  const FOLD = /(?:\r*\n|\r)[ \t]/g;
  const joined = Buffer.from(Buffer.from(bytes).toString("latin1").replace(FOLD, ""), "latin1");
  // Only UTF-16 still has its folds.
  return decodeBytes(joined).replaceAll("\ufeff", "").replace(FOLD, "");
}

/** If the parameters are malformed, the rest of the line is the value, which then fails to be read as a time. */
function readProperty(line: string, nameLength: number): Property {
  const params: Record<string, string> = {};
  let at = nameLength;
  PARAMETER.lastIndex = at;
  for (let found = PARAMETER.exec(line); found; found = PARAMETER.exec(line)) {
    const [, name = "", value = ""] = found;
    params[name.toUpperCase()] = value.replaceAll('"', "");
    at = PARAMETER.lastIndex;
  }
  return { params, value: line.slice(line[at] === ":" ? at + 1 : at).trim() };
}

function notACalendar(text: string): AppError {
  const what = /^\s*</.test(text)
    ? "a web page"
    : text.startsWith("PK")
      ? "a zip file"
      : text.trim()
        ? "something else"
        : "nothing";
  return new AppError(
    "calendar_unreadable",
    `MENTOR_CALENDAR gave ${what} in place of a calendar. Use the address in iCal format, or an .ics file.`,
  );
}

const damaged = (): AppError =>
  new AppError("calendar_unreadable", "The calendar is cut short or damaged. Try again, or export it again.");
