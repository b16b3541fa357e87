import { everyItem, type OutlineItem } from "../outline.ts";
import type { Block } from "../reader.ts";
import { plainId } from "../root.ts";
import { nothingChanged } from "./plan-facts.ts";
import { backgroundOf, factLinesOf, type StudentPage } from "./read-record.ts";

/** `text` is to be added at the end of the page, and the `old` blocks are then to be trashed in their order. */
export type BackgroundWrites = { text: string; old: Block[] };

/** Only what mentor-desk saved can be replaced. So the new background must begin with all that the mentor wrote. */
export function planBackground(page: StudentPage, recordId: string, background?: string): BackgroundWrites {
  const wanted = background?.trim();
  if (wanted === undefined || wanted === backgroundOf(page).trim()) return { text: "", old: [] };
  const onPage = everyItem(page.body.items).filter(
    ({ block: { parent } }) => parent.type === "page_id" && plainId(parent.page_id) === recordId,
  );
  const ours = onPage.filter(isOnlyOurs);
  const theirs = backgroundOf(page, ours).trim();
  if (theirs !== "" && wanted !== theirs && !wanted.startsWith(`${theirs}\n`)) {
    throw nothingChanged(
      "Some of this background was written in Notion, and mentor-desk replaces only what it wrote itself. Edit it on the student's page.",
    );
  }
  // The first save's grey lines stay, because they tell which write added the student. The others go last, because
  // until then they show which blocks are ours.
  const markers = onPage.filter(({ marker, under }) => marker?.typed === "" && under.length === 0);
  const later = markers.filter(({ marker }) => marker?.runId !== markers[0]?.marker?.runId);
  return { text: wanted.slice(theirs.length).trim(), old: [...ours, ...later].map(({ block }) => block) };
}

/** False once the mentor has nested something of their own in it, or typed a fact into it. */
const isOnlyOurs = (item: OutlineItem): boolean =>
  everyItem([item]).every(({ saved, block }) => saved && block.created_by?.id === item.block.created_by?.id) &&
  factLinesOf([item]).length === 0;
