import { fold } from "../../../base/text.ts";
import { type Authorship, authorshipOf } from "./authorship.ts";
import { unlessHidden } from "./errors.ts";
import type { Block, Reader } from "./reader.ts";
import { headingLevel, textOf } from "./rich-text.ts";

const MAX_DEPTH = 16;
/** Each nested list is a request, so this is about a minute of reading. */
export const MAX_LISTS = 180;

/** A block with all that is under it: its own children or, for a plain heading, its section. */
export type OutlineItem = Authorship & {
  text: string;
  under: OutlineItem[];
  /** The block that it is nested in. A plain heading is nobody's parent. */
  parent?: OutlineItem;
  /** The id of the block before it in that parent. */
  previousId?: string;
  /** `approved` is the `Notes` heading that an approval wrote; `notes` is one of the mentor's own. */
  section?: "notes" | "approved" | "transcript";
};

export type Outline = { items: OutlineItem[]; incomplete: boolean };

/** With `pages`, only blocks that can hold one of this page's own child pages are opened. */
export async function readOutline(reader: Reader, pageId: string, sought: "text" | "pages"): Promise<Outline> {
  const top = await reader.children(pageId);
  const outline: Outline = { items: arrange(top.items), incomplete: top.incomplete };
  let listsLeft = MAX_LISTS;

  async function readList(id: string, parent: OutlineItem, ancestors: readonly string[]): Promise<OutlineItem[]> {
    if (ancestors.includes(id)) return [];
    const mayRead = ancestors.length <= MAX_DEPTH && listsLeft-- > 0;
    const list = mayRead ? await unlessHidden(reader.children(id)) : undefined;
    outline.incomplete ||= list?.incomplete ?? true;
    return fill(arrange(list?.items ?? [], parent), [...ancestors, id]);
  }

  async function fill(items: OutlineItem[], ancestors: readonly string[]): Promise<OutlineItem[]> {
    const readable = items.filter((item) => item.section !== "transcript" && item.holds !== "report");
    await Promise.all(
      readable.map(async (item) => {
        const { ids, missing } = listsIn(item.block, sought);
        outline.incomplete ||= missing;
        const lists = ids.map((id) => readList(id, item, ancestors));
        item.under = (await Promise.all([...lists, fill(item.under, ancestors)])).flat();
      }),
    );
    return items;
  }

  await fill(outline.items, [pageId]);
  return outline;
}

/** The ids to list for a block's content, and whether some of it cannot be had. */
function listsIn(block: Block, sought: "text" | "pages"): { ids: string[]; missing: boolean } {
  const own = { ids: block.has_children ? [block.id] : [], missing: false };
  const none = { ids: [], missing: false };
  const ifText = (lists: ReturnType<typeof listsIn>): ReturnType<typeof listsIn> => (sought === "text" ? lists : none);
  switch (block.type) {
    case "child_page":
    case "child_database":
    case "template":
      return none;
    case "table":
      return ifText(own);
    case "synced_block": {
      // Pages inside a synced copy belong to the page of the original, which may be another student's.
      const original = block.synced_block.synced_from?.block_id;
      return original ? ifText({ ids: [original], missing: false }) : own;
    }
    case "meeting_notes": {
      const { children, status = "notes_ready" } = block.meeting_notes;
      const ids = [children?.summary_block_id, children?.notes_block_id].filter((id) => typeof id === "string");
      const underWay = status !== "notes_ready" && status !== "transcription_not_started";
      return ifText({ ids, missing: underWay || (!children && block.has_children) });
    }
    case "unsupported":
      return ifText({ ids: [], missing: block.has_children && block.unsupported.block_type !== "button" });
    default:
      return own;
  }
}

/** Puts each block under the heading that it follows. */
function arrange(blocks: readonly Block[], parent?: OutlineItem): OutlineItem[] {
  const top: OutlineItem[] = [];
  const open: { item: OutlineItem; level: number }[] = [];
  /**
   * Set below a `Transcript` heading that an approval wrote. Approved blocks there are read, and pasted ones are not.
   */
  let pastingLevel: number | undefined;
  for (const [at, authorship] of authorshipOf(blocks, parent).entries()) {
    const { block, saved, added } = authorship;
    const item: OutlineItem = { ...authorship, text: textOf(block), under: [], parent, previousId: blocks[at - 1]?.id };
    const level = saved || added ? undefined : headingLevel(block);
    if (item.marker || (headingLevel(block) ?? Infinity) <= (pastingLevel ?? 0)) pastingLevel = undefined;
    if (saved && sectionOf(item) === "transcript") pastingLevel ??= headingLevel(block);
    if (saved || item.marker) {
      const [outermost] = open;
      const isOurs = outermost?.level === 1 && fold(outermost.item.text) === "notes";
      if (isOurs) outermost.item.section = "approved";
      open.length = isOurs ? 1 : 0;
    } else if (!added) {
      item.section = pastingLevel ? "transcript" : sectionOf(item, parent);
    }
    while (level && (open.at(-1)?.level ?? 0) >= level) open.pop();
    (open.at(-1)?.item.under ?? top).push(item);
    if (level && !block.has_children) open.push({ item, level });
  }
  return top;
}

const QUALIFIERS = "(?:(?:the|full|raw|auto|session|meeting|call|intake|audio|video|recording|zoom|teams|meet) )*";
const TRANSCRIPT = new RegExp(`^${QUALIFIERS}transcript(?:ion)?s?(?: (?:of |from |for |part |\\d).*)?$`);
const NOTES = /^(?:session )?notes$/;

export function sectionOf({ block, text }: OutlineItem, parent?: OutlineItem): OutlineItem["section"] {
  const isHeading = headingLevel(block) !== undefined;
  if (!isHeading && (!block.has_children || block.type === "child_page")) return undefined;
  // "📝 Transcript (Zoom)" and "Notes: 3 March" are labels too.
  const label = fold(text.split(/[:(\n–—]| - /).find((part) => fold(part)) ?? "");
  if (TRANSCRIPT.test(label)) return "transcript";
  const holdsSection = isHeading || block.type === "toggle" || parent?.block.type === "tab";
  return holdsSection && NOTES.test(label) ? "notes" : undefined;
}

/** Every item in reading order, without entering transcripts. */
export const everyItem = (items: readonly OutlineItem[]): OutlineItem[] =>
  items.flatMap((item) => (item.section === "transcript" ? [item] : [item, ...everyItem(item.under)]));

/** `underTranscript`: the page is right below a `Transcript` heading, so it may be that transcript. */
export type ChildPage = { block: Block; title: string; underTranscript: boolean };

export function childPages(items: readonly OutlineItem[]): ChildPage[] {
  return items.flatMap(({ block, text, under, section }): ChildPage[] => {
    if (block.type === "child_page") return [{ block, title: text, underTranscript: false }];
    // New pages land at the end of their parent, which may well be below a pasted transcript.
    const onlyPages = under.every((item) => item.block.type === "child_page" || item.text.trim() === "");
    const pages = childPages(under);
    return section === "transcript" && onlyPages ? pages.map((page) => ({ ...page, underTranscript: true })) : pages;
  });
}
