import { formatWhen, isSameSession, type When } from "../../../base/dates.ts";
import { AppError } from "../../../base/errors.ts";
import { withoutPrivate } from "../../notes/sections.ts";
import type { KeptTranscript, StudentRef } from "../../store.ts";
import { everyItem, MAX_LISTS, type OutlineItem, readOutline, sectionOf } from "./outline.ts";
import { readSessions } from "./read-sessions.ts";
import { type Block, type Reader, requireStudentPage } from "./reader.ts";
import { headingLevel, textOf } from "./rich-text.ts";

/** Their text is a caption or an address, and not speech. */
const NOT_TEXT = ["file", "pdf", "audio", "video", "image", "embed", "bookmark", "link_preview", "child_database"];

const missing = (message: string): AppError => new AppError("transcript_not_found", message);

/** From the session's `Transcript` section or, if that is empty, its meeting-notes block. */
export async function readKeptTranscript(
  reader: Reader,
  student: StudentRef,
  { when, orEarlier, timeZone }: { when: When; orEarlier: boolean; timeZone: string },
): Promise<KeptTranscript> {
  await requireStudentPage(reader, student.recordId);
  const listed = (await readSessions(reader, student.recordId, timeZone)).sessions.map(({ session }) => session);
  const latest = listed
    .map((page) => page.when.date)
    .filter((date) => date <= when.date)
    .sort()
    .at(-1);
  const sought = orEarlier && latest ? { date: latest } : when;
  const pages = listed.filter((page) => isSameSession(page.when, sought));
  const [page, another] = pages;
  if (!page) {
    throw missing(
      `${student.name} has no page in Notion for ${formatWhen(sought)}. Check the date, and that the page's title holds it.`,
    );
  }
  if (another) {
    const times = [...new Set(pages.flatMap((each) => (each.when.time ? formatWhen(each.when) : [])))];
    const message = `${student.name} has ${pages.length} pages in Notion for ${formatWhen(sought)}. Give the time too, and put it in each page's title.`;
    throw new AppError("ambiguous_date", message, { dates: times.length === pages.length ? times : undefined });
  }

  const name = `${student.name}'s page for ${formatWhen(page.when)}`;
  const outline = await readOutline(reader, page.key, "text");
  const items = everyItem(outline.items);
  const lines = lineReader(reader, name);
  const sections = items.filter(
    ({ section, text, block }) =>
      section === "transcript" || (block.type === "child_page" && /\btranscript/i.test(text)),
  );
  const meetings = items.flatMap(({ block }) => (block.type === "meeting_notes" ? block.meeting_notes : []));
  const textFrom = async (parts: Promise<string[]>[]): Promise<string> =>
    (await Promise.all(parts)).flat().join("\n").trim();

  const pasted = await textFrom(sections.map(lines.ofItem));
  if (pasted) return { when: page.when, text: pasted };
  if (
    meetings.some(({ status = "notes_ready" }) => status !== "notes_ready" && status !== "transcription_not_started")
  ) {
    throw new AppError(
      "transcript_not_ready",
      `Notion has not finished the meeting notes on ${name}. Stop the recording, wait for its summary, and try again.`,
    );
  }
  const text = await textFrom(
    meetings.flatMap(({ children }) => children?.transcript_block_id ?? []).map(lines.inside),
  );
  if (text) return { when: page.when, text };
  if (sections.length + meetings.length === 0) {
    throw missing(`${name} has no transcript. Paste it under a heading called Transcript, or upload the file.`);
  }
  throw new AppError(
    "no_speech",
    `The transcript on ${name} is empty. Paste its text there; an attached file is not read, so upload that.`,
  );
}

const isPrivate = (text: string): boolean => withoutPrivate([{ kind: "paragraph", text }]).length === 0;

function lineReader(reader: Reader, name: string) {
  let listsLeft = MAX_LISTS;

  async function inside(id: string): Promise<string[]> {
    const list = listsLeft-- > 0 ? await reader.children(id) : undefined;
    if (!list || list.incomplete) {
      throw new AppError("too_large", `Only part of the transcript on ${name} can be read. Upload it as a file.`);
    }
    return (await Promise.all(list.items.map((block) => ofBlock(block, false)))).flat();
  }

  async function ofBlock(block: Block, isLabel: boolean): Promise<string[]> {
    const text = textOf(block);
    if (NOT_TEXT.includes(block.type) || (block.has_children && isPrivate(text))) return [];
    const original = block.type === "synced_block" ? block.synced_block.synced_from?.block_id : undefined;
    const own = isLabel || block.type === "child_page" ? [] : [text];
    return [...own, ...(original || block.has_children ? await inside(original ?? block.id) : [])];
  }

  async function ofItem(item: OutlineItem): Promise<string[]> {
    const { block, text, section, saved, added, holds, under } = item;
    // The mentor's own notes may sit under a lower heading inside the section.
    if (section === "notes" || saved || added || holds || (headingLevel(block) && isPrivate(text))) return [];
    return (await Promise.all([ofBlock(block, sectionOf(item) === "transcript"), ...under.map(ofItem)])).flat();
  }

  return { inside, ofItem };
}
