import type { Notice } from "../../../../base/errors.ts";
import { derivedRunId } from "../../../../base/ids.ts";
import { isItem, type NoteLine } from "../../../notes/lines.ts";
import type { SessionContent } from "../../../session.ts";
import type { OutlineItem } from "../outline.ts";
import { isBlank } from "./edit-blocks.ts";
import { matchLines } from "./match-lines.ts";
import type { OpenedPage } from "./read-page.ts";

// What leaves a page when its session is withdrawn or moved.

/**
 * Our blocks, if the page also holds the mentor's, in the order in which to remove them. Undefined if the page goes as
 * a whole: it is all ours, or it is the mentor's and at most amended.
 */
export function blocksToRemove(page: OpenedPage): OutlineItem[] | undefined {
  const { items, lines, markers, session, hasUnseenBlocks } = page;
  const retyped = new Set(lines.flatMap(({ item, ours }) => (ours || item.marker ? [] : item.block.id)));
  const isOurs = ({ ours, block }: OutlineItem): boolean => ours && !retyped.has(block.id);
  const isInDetails = ({ parent }: OutlineItem): boolean =>
    parent !== undefined && (!!parent.holds || isInDetails(parent));
  const isMentors = (item: OutlineItem): boolean =>
    Boolean(item.marker?.typed) || !(isOurs(item) || isBlank(item) || isInDetails(item));
  const ours = items.filter(isOurs);
  const isOnlyAmended = markers.length > 0 && session.savedBy.length === 0 && markers.every(({ runId }) => !runId);
  if (ours.length === 0 || isOnlyAmended || !(hasUnseenBlocks || items.some(isMentors))) return undefined;
  // What shows that the other blocks are ours goes last, so that a repeat after an interruption finds them again.
  const rank = ({ marker, holds }: OutlineItem): number => {
    if (holds === "details") return 3;
    return marker ? (marker.runId ? 2 : 1) : 0;
  };
  return ours.toSorted((a, b) => rank(a) - rank(b));
}

/** Names the save that copies these blocks to another student. It is the same until the last of them has been removed. */
export const moveKeyOf = (blocks: readonly OutlineItem[]): string => derivedRunId(`move ${blocks.at(-1)?.block.id}`);

/** `next` without the lines that stay on the page. A hand-written heading goes with our lines, which it may make private. */
export function withoutHandWritten(page: OpenedPage, next: SessionContent): SessionContent {
  const lines: NoteLine[] = [];
  let heading: NoteLine | undefined;
  for (const { line, placed } of matchLines(page.lines, next.lines, true).wanted) {
    const stays = placed !== undefined && !placed.ours;
    if (line.kind === "heading") heading = stays ? line : undefined;
    if (stays) continue;
    lines.push(...(heading ? [heading] : []), line);
    heading = undefined;
  }
  const hasLegacy =
    page.markers.some(({ format }) => format === 1) || lines.some((line) => isItem(line) && line.legacy);
  return { ...next, lines, legacy: hasLegacy ? next.legacy : undefined };
}

export const pageKept = ({ listed }: OpenedPage): Notice => ({
  code: "hand_written_kept",
  message: `The Notion page "${listed.title}" also holds what you added by hand. That is still there, and still counts as a session. Edit, move or delete it in Notion.`,
});

export const pageInTrash = ({ listed }: OpenedPage): Notice => ({
  code: "in_notion_trash",
  message: `The page "${listed.title}" is in Notion's trash, where you can restore it or delete it for good.`,
});
