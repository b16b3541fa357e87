import type { People } from "../../../notes/lines.ts";
import { contentOf, revisionOf, type Session, type SessionContent, sessionIdOf } from "../../../session.ts";
import type { Marker } from "../markers.ts";
import { everyItem, type OutlineItem, readOutline } from "../outline.ts";
import { notesIn } from "../read-notes.ts";
import type { ListedSession, SessionPage } from "../read-sessions.ts";
import type { Reader } from "../reader.ts";
import { type Details, mergeDetails, readDetails } from "./details.ts";
import { type PageLines, readLines } from "./lines.ts";
import { type Report, readReport } from "./report.ts";

/** A session, and the blocks that each part of it came from. */
export type OpenedPage = Pick<PageLines, "lines" | "attendanceLines"> & {
  id: string;
  listed: ListedSession;
  session: Session;
  /** Every block in reading order, without what is in a transcript or a report. */
  items: OutlineItem[];
  /** Some of its blocks could not be listed. */
  hasUnseenBlocks: boolean;
  markers: Marker[];
  details: Details;
  detailsItems: OutlineItem[];
  reportItems: OutlineItem[];
};

export const sessionIdOfPage = (pageId: string): string => sessionIdOf(`notion ${pageId}`);

/** Give `knownReport` to save the request that opens the report's toggle. */
export async function openPage(
  reader: Reader,
  { session: listed, page }: SessionPage,
  people: People,
  knownReport?: Report,
): Promise<OpenedPage> {
  const outline = await readOutline(reader, listed.key, "text");
  const notes = notesIn(outline, page.underTranscript);
  const items = everyItem(outline.items);
  const markers = items.flatMap(({ marker }) => marker ?? []);
  const wasApproved = markers.some(({ format }) => format === 1);
  const { lines, attendanceLines, ...older } = readLines(notes.placed, { title: listed.title, people, wasApproved });

  const holding = (what: OutlineItem["holds"]): OutlineItem[] =>
    items.filter(({ holds, ours, parent }) => holds === what && ours && !parent?.holds);
  const [detailsItems, reportItems] = [holding("details"), holding("report")];
  const details = mergeDetails(detailsItems.map(detailsIn));
  const toggle = reportItems.findLast(({ tags }) => !tags.answer);
  const report = toggle && (knownReport ?? (await reportIn(reader, toggle)));

  const content = withoutUndefined({
    when: listed.when,
    attendance: older.attendance,
    ...details.values,
    lines: lines.map(({ line }) => line),
    report,
    savedBy: savedByOf(items, detailsItems, details),
    legacy: older.legacy ?? details.bookkeeping.legacy,
    legacyUntil: details.bookkeeping.legacyUntil,
  });
  const hasUnreadableValue = details.remarks.some(({ field }) => field && details.values[field] === undefined);
  const session: Session = {
    ...content,
    id: sessionIdOfPage(listed.key),
    revision: revisionOf(content),
    createdAt: listed.createdAt,
    ...((notes.incomplete || hasUnreadableValue) && { incomplete: true }),
  };
  const blocks = { items, lines, attendanceLines, detailsItems, reportItems, hasUnseenBlocks: outline.incomplete };
  return { id: listed.key, listed, session, markers, details, ...blocks };
}

const withoutUndefined = (content: SessionContent): SessionContent =>
  contentOf({
    ...Object.fromEntries(Object.entries(content).filter(([, value]) => value !== undefined)),
  } as SessionContent);

/** Pressing Enter in a callout starts a block inside it. Those are read too, and the callout's own lines win. */
const detailsIn = (item: OutlineItem): Details =>
  readDetails([...everyItem(item.under), item].map(({ text }) => text).join("\n"));

async function reportIn(reader: Reader, { block }: OutlineItem): Promise<Report> {
  return readReport(block.has_children ? (await reader.children(block.id)).items : []);
}

function savedByOf(items: OutlineItem[], detailsItems: OutlineItem[], { bookkeeping }: Details): string[] {
  const overruled = new Set([...bookkeeping.saves, ...bookkeeping.replaced]);
  const keys = items.flatMap((item) => {
    if (detailsItems.includes(item)) return detailsIn(item).bookkeeping.saves;
    const runId = item.marker?.runId;
    return runId && !overruled.has(runId) ? [runId] : [];
  });
  return [...new Set(keys)];
}
