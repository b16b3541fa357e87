import type { BlockObjectRequest } from "@notionhq/client";
import { formatWhen, isSameSession, type When } from "../../../../base/dates.ts";
import { fold } from "../../../../base/text.ts";
import { type NoteLine, toBlock } from "../../../notes/lines.ts";
import { mergeSessions, type SessionContent } from "../../../session.ts";
import type { SaveOptions, StudentRef } from "../../../store.ts";
import { runsIn, unfinishedRuns } from "../markers.ts";
import { readSessions } from "../read-sessions.ts";
import type { Reader } from "../reader.ts";
import { requireStudentPage } from "../reader.ts";
import { plainId } from "../root.ts";
import { betweenMarkers, type Group, richText, toTrees } from "../write-blocks.ts";
import { pageTooLongToCheck, writeParts } from "../write-parts.ts";
import { type Context, peopleOf } from "./context.ts";
import { type Details, detailsBlock, keysFor, NO_BOOKKEEPING } from "./details.ts";
import { toTagged } from "./lines.ts";
import { type OpenedPage, openPage, sessionIdOfPage } from "./read-page.ts";
import { reportTree } from "./report.ts";

/** The requests that add a `Notes` heading, the grey lines, the details and `trees` to a page. */
export function partsOf(key: string | undefined, details: Details, trees: Group[] = []): BlockObjectRequest[][] {
  const detailsTree = { top: [detailsBlock(details)], blocks: 1, bytes: 0 };
  return betweenMarkers(2, key, [{ kind: "heading", level: 1, text: "Notes" }], [detailsTree, ...trees]);
}

/** Needs only Read and Insert. `key` goes into the grey lines, and is how a repeat knows what has been saved. */
export async function saveSession(
  context: Context,
  student: StudentRef,
  content: SessionContent,
  key: string,
  { separate }: SaveOptions = {},
): Promise<string> {
  let page: OpenedPage | undefined;
  const writtenTo = new Set<string>();

  async function findPage(reader: Reader): Promise<string | undefined> {
    const { pages, incomplete } = await pagesAt(context, reader, student, content.when);
    const sameTime = pages.find(({ listed }) => listed.when.time === content.when.time);
    page = pages.find((each) => hasSave(each, key)) ?? (separate ? undefined : (sameTime ?? pages[0]));
    if (!page && incomplete) throw pageTooLongToCheck();
    if (page) {
      writtenTo.add(page.id);
      await context.index.forget(student.id, page.id, "before");
    }
    return page?.id;
  }

  try {
    const pageId = await writeParts(context.connection, {
      runId: key,
      format: 2,
      findPage,
      parts: async () => partsFor(page, content, key),
      newPage: {
        parent: { page_id: student.recordId },
        properties: { title: { title: richText(formatWhen(content.when)) } },
      },
    });
    return sessionIdOfPage(plainId(pageId));
  } finally {
    for (const pageId of writtenTo) await context.index.forget(student.id, pageId, "after");
  }
}

export const hasSave = ({ session, markers }: OpenedPage, key: string): boolean =>
  session.savedBy.includes(key) || runsIn(markers).includes(key);

/** The student's pages that `isSameSession` matches. */
export async function pagesAt(
  context: Context,
  reader: Reader,
  student: StudentRef,
  when: When,
): Promise<{ pages: OpenedPage[]; incomplete: boolean }> {
  await requireStudentPage(reader, student.recordId);
  const { sessions, incomplete } = await readSessions(reader, student.recordId, context.timeZone);
  const matching = sessions.filter(({ session }) => isSameSession(session.when, when));
  const pages = await Promise.all(matching.map((listed) => openPage(reader, listed, peopleOf(context, student))));
  return { pages, incomplete };
}

/** All the parts of the save, including those that format 2 has already written. None if it is finished. */
function partsFor(page: OpenedPage | undefined, content: SessionContent, key: string): BlockObjectRequest[][] {
  const isBegun = page !== undefined && hasSave(page, key);
  if (isBegun && !unfinishedRuns(page.markers).has(key)) return [];
  const { attendance } = page && !isBegun ? mergeSessions(page.session, content) : content;
  const { legacy, legacyUntil, report, savedBy } = content;
  const bookkeeping = { ...NO_BOOKKEEPING, ...keysFor(savedBy, [key]), legacy, legacyUntil };
  const lines = isBegun ? withoutFormat1Part(page, content.lines, key) : content.lines;
  return partsOf(key, { values: { ...content, attendance }, bookkeeping, remarks: [] }, [
    ...(report ? [reportTree(report)] : []),
    ...toTrees(lines.map(toTagged), { nesting: 0 }),
  ]);
}

/** The lines after the last one that format 1 saved under this key before it was cut off. */
function withoutFormat1Part({ items, lines: onPage }: OpenedPage, lines: NoteLine[], key: string): NoteLine[] {
  const end = items.findLastIndex(({ marker }) => marker?.format === 1 && marker.runId === key);
  const start = items.findLastIndex(({ marker }, at) => at < end && marker && marker.runId !== key) + 1;
  const inSave = new Set(items.slice(start, end + 1).flatMap(({ block, saved }) => (saved ? block.id : [])));
  const wordsOf = (line: NoteLine): string => fold(toBlock(line).text);
  const saved = onPage.filter(({ item }) => inSave.has(item.block.id)).map(({ line }) => wordsOf(line));
  let savedCount = 0;
  for (const [at, line] of lines.entries()) {
    const found = saved.indexOf(wordsOf(line));
    if (found < 0) continue;
    saved.splice(found, 1);
    savedCount = at + 1;
  }
  return lines.slice(savedCount);
}
