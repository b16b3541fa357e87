import { MINUTE } from "../../../../base/clock.ts";
import { formatWhen } from "../../../../base/dates.ts";
import type { Notice } from "../../../../base/errors.ts";
import { plural } from "../../../../base/text.ts";
import { attendanceBlock } from "../../../notes/attendance.ts";
import type { SavedAnswer, SessionContent } from "../../../session.ts";
import { isDuringChange } from "../authorship.ts";
import { runsIn } from "../markers.ts";
import { everyItem, type OutlineItem } from "../outline.ts";
import type { Block } from "../reader.ts";
import { richText, toRequests, toTrees } from "../write-blocks.ts";
import type { Context } from "./context.ts";
import { type Bookkeeping, DETAIL_FIELDS, detailsBlock, keysFor, readDetails } from "./details.ts";
import { insertBlocks, type Position, removeBlocks, requireUpdateCapability, updateBlock } from "./edit-blocks.ts";
import { toTagged } from "./lines.ts";
import { type Insertion, planLines } from "./plan-lines.ts";
import type { OpenedPage } from "./read-page.ts";
import { reportTree } from "./report.ts";
import { partsOf } from "./save.ts";
import { answerTag } from "./tags.ts";
import { titleWith } from "./title.ts";

/**
 * Makes the page say `next`. The first write always needs Update content, blocks are added before any is removed, and
 * `savedBy` is written last. So an interrupted change loses nothing, and does not look finished.
 * `move` names the move that this change is part of.
 */
export async function changePage(
  context: Context,
  page: OpenedPage,
  next: SessionContent,
  move?: string,
): Promise<Notice[]> {
  const { connection, clock, timeZone } = context;
  const { session: current, details, detailsItems, reportItems } = page;
  const differs = (name: keyof SessionContent): boolean => JSON.stringify(current[name]) !== JSON.stringify(next[name]);
  const isReplacing = next.savedBy.some((key) => !current.savedBy.includes(key));
  const { insertions, updates, removals, keptCount } = planLines(page.lines, next.lines, isReplacing);
  const hasNewReport =
    JSON.stringify(current.report?.map(answerValues)) !== JSON.stringify(next.report?.map(answerValues));
  const newReport = hasNewReport && next.report ? reportTree(next.report) : undefined;
  const isRedated = formatWhen(current.when) !== formatWhen(next.when);
  const adds = insertions.length > 0 || newReport !== undefined;
  const hasNewDetails = [...DETAIL_FIELDS, "savedBy" as const, "legacyUntil" as const].some(differs);
  const isMoveWithEdits = move !== undefined && (updates.length + removals.length > 0 || hasNewReport || isRedated);

  const changedAt = [...details.bookkeeping.changedAt];
  const recordChangeAt = (at: number): void => {
    if (!changedAt.some((each) => isDuringChange(at, each))) changedAt.push(at);
  };
  const bookkeepingWith = (savedBy: string[]): Bookkeeping => ({
    ...keysFor(savedBy, runsIn(page.markers)),
    changedAt,
    move,
    legacy: next.legacy && details.bookkeeping.legacy,
    legacyUntil: next.legacyUntil,
  });
  const writer = detailsWriter(context, page, next);

  if (adds) {
    // Recorded before the blocks are added, so that they are known as ours even if this is cut off.
    const minute = clock.now() - (clock.now() % MINUTE);
    if (!changedAt.includes(minute)) changedAt.push(minute);
  }
  if (adds || hasNewDetails || isMoveWithEdits) {
    const belowDetails = await writer.write(bookkeepingWith(current.savedBy));
    const insert = async (position: Position, trees: Parameters<typeof toRequests>[0]): Promise<void> => {
      const made = await insertBlocks(connection, position, toRequests(trees));
      for (const block of made) recordChangeAt(Date.parse(block.created_time));
    };
    const lastReport = reportItems.at(-1);
    for (const { lines, place } of insertions) {
      const trees = toTrees(lines.map(toTagged), { nesting: place?.nesting ?? 0 });
      await insert(place ? positionOf(page, place) : belowReport(page, belowDetails), trees);
    }
    if (newReport) await insert(lastReport ? after(page, lastReport) : belowDetails, [newReport]);
  }

  for (const update of updates) await updateBlock(connection, update);
  for (const { block } of differs("attendance") ? page.attendanceLines : []) {
    await updateBlock(connection, { block, content: { rich_text: richText(attendanceBlock(next.attendance).text) } });
  }
  const oldDetails = writer.hasWritten() ? detailsItems.slice(0, -1) : [];
  await removeBlocks(connection, [...removals, ...(hasNewReport ? reportItems : []), ...oldDetails]);
  if (isRedated) {
    const properties = { title: { title: richText(titleWith(page.listed, next.when, timeZone)) } };
    await connection.send("update_page", (api) => api.pages.update({ page_id: page.id, properties }));
  }
  if (writer.hasWritten()) await writer.write(bookkeepingWith(next.savedBy));
  // A value that the mentor typed in a block inside the callout cannot be cleared from here.
  const typedInside = readDetails(linesInside(detailsItems.at(-1)).join("\n")).values;
  const kept = keptCount + DETAIL_FIELDS.filter((name) => name in typedInside && next[name] === undefined).length;
  return kept > 0 ? [handWrittenKept(kept)] : [];
}

const answerValues = (saved: SavedAnswer): string[] => [answerTag(saved), saved.question, saved.answer];

const handWrittenKept = (count: number): Notice => ({
  code: "hand_written_kept",
  message: `mentor-desk does not change what you wrote by hand, so it left ${plural(count, "line")} of this session unchanged. Edit ${count === 1 ? "it" : "them"} in Notion.`,
});

/** Writes the details into the page's last callout, or adds one. `write` gives the position below it. */
function detailsWriter({ connection }: Context, page: OpenedPage, values: SessionContent) {
  const last = page.detailsItems.at(-1);
  let callout: { block: Pick<Block, "id" | "type">; below: Position } | undefined = last && {
    block: last.block,
    below: after(page, last),
  };
  // Lines in blocks inside the last callout stay there.
  const inside = new Set(linesInside(last));
  const remarks = page.details.remarks.filter(({ text }) => !inside.has(text));
  let written: string | undefined;

  async function write(bookkeeping: Bookkeeping): Promise<Position> {
    const details = { values, bookkeeping, remarks };
    const { rich_text } = detailsBlock(details).content;
    if (!callout) {
      await requireUpdateCapability(connection, page.id);
      const [children = []] = partsOf(undefined, details);
      const { results } = await connection.send("append_children", (api) =>
        api.blocks.children.append({ block_id: page.id, children }),
      );
      const id = results[children.findIndex(({ type }) => type === "callout")]?.id ?? "";
      callout = { block: { id, type: "callout" }, below: { parentId: page.id, afterId: id } };
    } else if (written !== JSON.stringify(rich_text)) {
      await updateBlock(connection, { block: callout.block, content: { rich_text } });
    }
    written = JSON.stringify(rich_text);
    return callout.below;
  }

  return { write, hasWritten: () => written !== undefined };
}

const linesInside = (callout: OutlineItem | undefined): string[] =>
  everyItem(callout?.under ?? []).flatMap(({ text }) => text.split("\n"));

const after = (page: OpenedPage, { block, parent }: OutlineItem): Position => ({
  parentId: parent?.block.id ?? page.id,
  afterId: block.id,
});

/** Notes go below the report where that follows the details. */
function belowReport(page: OpenedPage, belowDetails: Position): Position {
  const report = page.reportItems.find(({ previousId }) => previousId === belowDetails.afterId);
  return report ? after(page, report) : belowDetails;
}

function positionOf(page: OpenedPage, { side, item }: NonNullable<Insertion["place"]>): Position {
  if (side === "inside") return { parentId: item.block.id };
  return { ...after(page, item), ...(side === "before" && { afterId: item.previousId }) };
}
