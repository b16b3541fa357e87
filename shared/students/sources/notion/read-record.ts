import { collapseSpace, fold } from "../../../base/text.ts";
import { factInLine, factNamed, type WrittenFacts } from "../../facts.ts";
import type { NoteBlock } from "../../notes/blocks.ts";
import { toMarkdown } from "../../notes/markdown.ts";
import { unlessHidden } from "./errors.ts";
import type { Outline, OutlineItem } from "./outline.ts";
import { toNoteBlocks } from "./read-notes.ts";
import type { NotionPage, Reader } from "./reader.ts";
import { isoStart, plainText, titleOf } from "./rich-text.ts";

/** Other properties, such as an address or a rate, must not reach the model. */
const BACKGROUND_PROPERTY = /^(?:background|goals?|preferences)$/;

export type WrittenRecord = { facts: WrittenFacts; background: string; incomplete: boolean };
type Properties = { facts: WrittenFacts; background: NoteBlock[]; incomplete: boolean };

/** A property wins over a line, and an earlier line over a later one. */
export function recordOf(properties: Properties, body: Outline): WrittenRecord {
  const facts = { ...properties.facts };

  const isTaken = (line: string): boolean => {
    const fact = factInLine(line);
    if (fact?.value) facts[fact.name] ??= fact.value;
    return fact !== undefined && (fact.value === "" || facts[fact.name] === fact.value);
  };

  const withoutFacts = (items: readonly OutlineItem[]): OutlineItem[] =>
    items.map((item) => {
      if (item.section === "transcript" || !mayStateFacts(item)) return item;
      const lines = item.text.split("\n").filter((line) => !isTaken(line));
      return { ...item, text: lines.join("\n"), under: withoutFacts(item.under) };
    });

  const background = toMarkdown([...properties.background, ...toNoteBlocks(withoutFacts(body.items))]);
  return { facts, background, incomplete: properties.incomplete || body.incomplete };
}

/** Approval saves background that looks like a fact as a quote. */
const mayStateFacts = ({ block }: OutlineItem): boolean =>
  !["quote", "code", "meeting_notes", "child_page", "child_database", "template"].includes(block.type);

type Property = NotionPage["properties"][string];
type RolledUp = Extract<Extract<Property, { type: "rollup" }>["rollup"], { type: "array" }>["array"][number];

export async function readProperties(reader: Reader, page: NotionPage | undefined): Promise<Properties> {
  const read: Properties = { facts: {}, background: [], incomplete: false };

  async function relatedTitle({ id }: { id: string }): Promise<string> {
    const related = await unlessHidden(reader.page(id));
    read.incomplete ||= !related;
    return related ? plainText(titleOf(related)) : "";
  }

  async function textIn(property: Property | RolledUp): Promise<string> {
    switch (property.type) {
      case "title":
        return plainText(property.title);
      case "rich_text":
        return plainText(property.rich_text);
      case "select":
        return property.select?.name ?? "";
      case "status":
        return property.status?.name ?? "";
      case "multi_select":
        return listed(property.multi_select.map(({ name }) => name));
      case "number":
      case "date":
        return simpleText(property);
      case "formula":
        return simpleText(property.formula);
      case "rollup":
        if (property.rollup.type !== "array") return simpleText(property.rollup);
        return listed(await Promise.all(property.rollup.array.map(textIn)));
      case "relation":
        read.incomplete ||= "has_more" in property && property.has_more === true;
        return listed(await Promise.all(property.relation.map(relatedTitle)));
      default:
        return "";
    }
  }

  const wanted = Object.entries(page?.properties ?? {}).filter(
    ([label, { type }]) => type !== "title" && (factNamed(label) || BACKGROUND_PROPERTY.test(fold(label))),
  );
  const texts = await Promise.all(wanted.map(async ([label, property]) => ({ label, text: await textIn(property) })));
  for (const { label, text } of texts.filter((each) => each.text.trim() !== "")) {
    const name = factNamed(label);
    if (name) read.facts[name] ??= collapseSpace(text);
    else read.background.push({ kind: "paragraph", text: `${label}: ${text}` });
  }
  return read;
}

const listed = (texts: string[]): string => texts.filter(Boolean).join(", ");

function simpleText(value: {
  type: string;
  string?: string | null;
  number?: number | null;
  date?: Parameters<typeof isoStart>[0] | null;
}): string {
  return value.date ? isoStart(value.date) : String(value.string ?? value.number ?? "");
}
