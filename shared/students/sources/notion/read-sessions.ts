import { type When, whenAt } from "../../../base/dates.ts";
import { fold } from "../../../base/text.ts";
import { findWhen } from "../../../base/typed-date.ts";
import { unlessHidden } from "./errors.ts";
import { type ChildPage, childPages, readOutline } from "./outline.ts";
import type { Reader } from "./reader.ts";
import { mentionedDate, plainText, titleOf } from "./rich-text.ts";
import { plainId } from "./root.ts";

/** What a student's page tells of a session without opening it. `key` is the id of the session's page. */
export type ListedSession = { key: string; when: When; createdAt: number; title: string };
export type SessionPage = { session: ListedSession; page: ChildPage };
/** A title that holds a date mention, with that date written out in it. */
export type MentionTitle = { title: string; mention: string };
type ReadMention = (page: ChildPage) => Promise<MentionTitle | undefined>;
export type SkippedPage = { title: string; reason: "no_date" | "ambiguous_date" };
export type StudentPages = { sessions: SessionPage[]; skipped: SkippedPage[]; incomplete: boolean };

/** A listing gives titles as flat text, where a date mention may appear as `@Today`, a symbol or a gap. */
const MAY_HIDE_MENTION = /^$|^\s|\s$|\s\s|[‣→]|untitled|session|day\b|tomorrow/i;
const DAY_OR_MONTH_FIRST =
  /(?<![\d./-])(?:0?[1-9]|1[0-2])(?:\/(?:0?[1-9]|1[0-2])\b|[-.] ?(?:0?[1-9]|1[0-2])[-.] ?\d\d)/;

export async function readSessions(
  reader: Reader,
  recordId: string,
  timeZone: string,
  mentionIn: ReadMention = (page) => readMention(reader, page),
): Promise<StudentPages> {
  const { items, incomplete } = await readOutline(reader, recordId, "pages");
  const pages = childPages(items).filter(({ title }) => !namesTranscript(title));
  const read = await Promise.all(pages.map((page) => toSession(mentionIn, page, timeZone)));
  const skipped = read.filter((each) => "reason" in each);
  return { sessions: read.filter((each) => "session" in each), skipped, incomplete };
}

const namesTranscript = (title: string): boolean => /\btranscripts?\b/.test(fold(title)) && !/\bnotes\b/i.test(title);

export async function readMention(reader: Reader, page: ChildPage): Promise<MentionTitle | undefined> {
  const whole = await unlessHidden(reader.page(page.block.id));
  const pieces = whole ? titleOf(whole) : [];
  const mention = pieces.map(mentionedDate).find(Boolean);
  return mention ? { title: plainText(pieces), mention } : undefined;
}

async function toSession(
  mentionIn: ReadMention,
  page: ChildPage,
  timeZone: string,
): Promise<SessionPage | SkippedPage> {
  const at = { now: Date.parse(page.block.created_time), timeZone };
  let { title } = page;
  let when = whenIn(title, at);
  if (title.includes("@") || (when === "no_date" && MAY_HIDE_MENTION.test(title))) {
    const found = await mentionIn(page);
    if (found) {
      title = found.title;
      when = whenMentioned(found.mention, whenIn(title, at), timeZone);
    }
  }
  if (typeof when === "string") return { title, reason: when };
  return { page, session: { key: plainId(page.block.id), when, createdAt: at.now, title } };
}

function whenIn(title: string, at: { now: number; timeZone: string }): When | SkippedPage["reason"] {
  return findWhen(title, at) ?? (DAY_OR_MONTH_FIRST.test(title) ? "ambiguous_date" : "no_date");
}

/** The mention decides the day; a time may be typed beside it. */
function whenMentioned(mention: string, typed: ReturnType<typeof whenIn>, timeZone: string): When {
  if (mention.includes("T")) return whenAt(Date.parse(mention), timeZone);
  return typeof typed !== "string" && typed.date === mention ? typed : { date: mention };
}
