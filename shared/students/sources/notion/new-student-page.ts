import type { CreatePageParameters, DataSourceObjectResponse } from "@notionhq/client";
import { collapseSpace, fold } from "../../../base/text.ts";
import { FACT_NAMES, factLine, factNamed } from "../../facts.ts";
import type { NoteBlock } from "../../notes/blocks.ts";
import type { StudentToAdd } from "../../source.ts";
import type { Connection } from "./connection.ts";
import type { Layout } from "./read-roster.ts";
import { richText } from "./write-blocks.ts";

type Properties = NonNullable<CreatePageParameters["properties"]>;
type Schema = DataSourceObjectResponse["properties"];
type NewPage = { parent: CreatePageParameters["parent"]; properties: Properties; lines: NoteBlock[] };

const MAX_OPTION_LENGTH = 100;

/** Each fact goes into the database's property of that name if it can hold it, and otherwise on a labelled line. */
export async function newStudentPage(connection: Connection, layout: Layout, student: StudentToAdd): Promise<NewPage> {
  const columns = Object.entries(layout.kind === "database" ? await schemaOf(connection, layout.sources[0]) : {});
  const titleColumn = columns.find(([, { type }]) => type === "title")?.[0] ?? "title";
  const properties: Properties = { [titleColumn]: { title: richText(collapseSpace(student.name)) } };
  const lines: NoteBlock[] = [];
  for (const name of FACT_NAMES) {
    const text = collapseSpace(String(student.facts[name] ?? ""));
    if (text === "") continue;
    const [label, column] = columns.find(([each]) => factNamed(each) === name) ?? [];
    const value = column && propertyValue(column, text);
    const unit = name === "sessionMinutes" ? " minutes" : "";
    if (label && value) properties[label] = value;
    else lines.push({ kind: "paragraph", text: factLine(name, text + unit) });
  }
  const parent = layout.kind === "page" ? { page_id: layout.id } : { data_source_id: layout.sources[0] };
  return { parent, properties, lines };
}

async function schemaOf(connection: Connection, data_source_id: string): Promise<Schema> {
  const source = await connection.send("retrieve_data_source", (api) => api.dataSources.retrieve({ data_source_id }));
  return source.properties;
}

function propertyValue(column: Schema[string], text: string): Properties[string] | undefined {
  const among = (options: { name: string }[]): string | undefined =>
    options.find(({ name }) => fold(name) === fold(text))?.name;
  const asNewOption = text.includes(",") || text.length > MAX_OPTION_LENGTH ? undefined : text;
  switch (column.type) {
    case "rich_text":
      return { rich_text: richText(text) };
    case "number":
      return /^\d+$/.test(text) ? { number: Number(text) } : undefined;
    case "date":
      return /^\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-]\d\d:\d\d))?$/.test(text) ? { date: { start: text } } : undefined;
    case "select": {
      const name = among(column.select.options) ?? asNewOption;
      return name ? { select: { name } } : undefined;
    }
    case "multi_select": {
      const name = among(column.multi_select.options) ?? asNewOption;
      return name ? { multi_select: [{ name }] } : undefined;
    }
    case "status": {
      const name = among(column.status.options);
      return name ? { status: { name } } : undefined;
    }
    default:
      return undefined;
  }
}
