import type { CreatePageParameters } from "@notionhq/client";
import { collapseSpace } from "../../../../base/text.ts";
import { FACT_NAMES, type FactName, factLine, factNamed, factText } from "../../../facts.ts";
import type { NoteBlock } from "../../../notes/blocks.ts";
import type { StudentToAdd } from "../../../store.ts";
import { richText } from "../write-blocks.ts";
import type { Schema } from "./read-properties.ts";
import type { Layout } from "./read-roster.ts";
import { IMPORTED_ICON } from "./row-ids.ts";
import { type PropertyValues, propertyValue } from "./write-properties.ts";

type NewPage = Pick<CreatePageParameters, "parent" | "properties" | "icon"> & { lines: NoteBlock[] };

export const withUnit = (name: FactName, text: string): string =>
  name === "sessionMinutes" && text ? `${text} minutes` : text;

/** Each fact goes into the database's property of that name if it can hold it, and otherwise on a labelled line. */
export function newStudentPage(student: StudentToAdd, layout: Layout, schema: Schema, timeZone: string): NewPage {
  const columns = Object.entries(schema);
  const titleColumn = columns.find(([, { type }]) => type === "title")?.[0] ?? "title";
  const properties: PropertyValues = { [titleColumn]: { title: richText(collapseSpace(student.name)) } };
  const lines: NoteBlock[] = [];
  for (const name of FACT_NAMES) {
    const text = collapseSpace(factText(student.facts, name));
    if (text === "") continue;
    const [label, column] = columns.find(([each, { type }]) => type !== "title" && factNamed(each) === name) ?? [];
    const value = column && propertyValue(column, { name, text }, timeZone);
    if (label && value) properties[label] = value;
    else lines.push({ kind: "paragraph", text: factLine(name, withUnit(name, text)) });
  }
  if (layout.kind === "page") return { parent: { page_id: layout.id }, properties, lines };
  return {
    parent: { data_source_id: layout.sources[0] },
    properties,
    lines,
    ...(student.id && { icon: IMPORTED_ICON }),
  };
}
