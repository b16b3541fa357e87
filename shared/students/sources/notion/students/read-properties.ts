import type { DataSourceObjectResponse } from "@notionhq/client";
import type { Notice } from "../../../../base/errors.ts";
import { collapseSpace, fold } from "../../../../base/text.ts";
import { type FactName, factNamed, type WrittenFacts } from "../../../facts.ts";
import type { Connection } from "../connection.ts";
import { HOW_TO_SHARE, unlessHidden } from "../errors.ts";
import { cachedById, type NotionPage, type Reader } from "../reader.ts";
import { isoStart, plainText, titleOf } from "../rich-text.ts";
import { isUnknownStatus } from "./fact-lines.ts";

/** Other properties, such as an address, must not reach the model. */
const BACKGROUND_PROPERTY = /^(?:background|goals?|preferences)$/;

type Property = NotionPage["properties"][string];
type RolledUp = Extract<Extract<Property, { type: "rollup" }>["rollup"], { type: "array" }>["array"][number];
type Value = Property | RolledUp;

export type Schema = DataSourceObjectResponse["properties"];
export type Schemas = (dataSourceId: string) => Promise<Schema>;

export const createSchemas = (connection: Connection): Schemas =>
  cachedById(async (data_source_id) => {
    const source = await connection.send("retrieve_data_source", (api) => api.dataSources.retrieve({ data_source_id }));
    return source.properties;
  });

export const schemaOf = async (schemas: Schemas, { parent }: NotionPage): Promise<Schema> =>
  parent.type === "data_source_id" ? schemas(parent.data_source_id) : {};

/** `name` is the fact that the label names. A property without one is background. */
export type WrittenProperty = { label: string; name?: FactName; type: Property["type"]; text: string };
export type Properties = { written: WrittenProperty[]; incomplete: boolean; warnings: Notice[] };

export const givesFact = ({ name, text }: WrittenProperty): boolean =>
  name !== undefined && text.trim() !== "" && !isUnknownStatus(name, text);

export function factsIn(properties: readonly WrittenProperty[]): WrittenFacts {
  const facts: WrittenFacts = {};
  for (const { name, text } of properties.filter(givesFact)) if (name) facts[name] ??= collapseSpace(text);
  return facts;
}

/** What a row tells without another request, which leaves out relations. */
export const factsOfRow = (row: NotionPage): WrittenFacts =>
  factsIn(wantedIn(row).map((each) => toWritten(each, new Map())));

export async function readProperties(reader: Reader, schemas: Schemas, page?: NotionPage): Promise<Properties> {
  const read: Properties = { written: [], incomplete: false, warnings: [] };
  if (!page) return read;
  const titles = new Map<string, string>();

  async function readRelated({ id }: { id: string }): Promise<"unshared" | undefined> {
    const found = await unlessHidden(reader.page(id).then((related) => ({ related })));
    if (found?.related) titles.set(id, plainText(titleOf(found.related)));
    else read.incomplete = true;
    return found ? undefined : "unshared";
  }

  const warningFor = async ([label, property]: [string, Property]): Promise<Notice[]> => {
    const values = valuesIn(property);
    if (values.some(isUnsupported)) return [unsupportedFormula(label)];
    const relations = values.filter((value) => value.type === "relation");
    read.incomplete ||= relations.some((relation) => "has_more" in relation && relation.has_more === true);
    const related = await Promise.all(relations.flatMap(({ relation }) => relation).map(readRelated));
    const mayBeHidden = /^(?:relation|rollup)$/.test(property.type) && !related.length && !textIn(property, titles);
    const isUnshared = mayBeHidden
      ? await leadsToUnshared(schemas, await schemaOf(schemas, page), label)
      : related.includes("unshared");
    return isUnshared ? [unsharedRelation(label)] : [];
  };

  const wanted = wantedIn(page);
  read.warnings = (await Promise.all(wanted.map(warningFor))).flat();
  read.written = wanted.map((each) => toWritten(each, titles));
  return read;
}

/** In a row, a relation to an unshared database looks like an empty one. But the schema leaves such a relation out. */
async function leadsToUnshared(schemas: Schemas, schema: Schema, label: string): Promise<boolean> {
  const column = schema[label];
  if (column?.type === "rollup") return leadsToUnshared(schemas, schema, column.rollup.relation_property_name);
  if (column?.type !== "relation") return column === undefined;
  return !(await unlessHidden(schemas(column.relation.data_source_id)));
}

const unsupportedFormula = (label: string): Notice => ({
  code: "unsupported_formula",
  message: `Notion does not work out the property "${label}" for connections, so it was not read. Simplify its formula or rollup, or write "${label}: ..." as a line on the student's page.`,
});

const unsharedRelation = (label: string): Notice => ({
  code: "unshared_relation",
  message: `The property "${label}" was not read, because the database that it relates to is not shared. ${HOW_TO_SHARE}`,
});

const wantedIn = (page: NotionPage): [string, Property][] =>
  Object.entries(page.properties).filter(
    ([label, { type }]) => type !== "title" && (factNamed(label) || BACKGROUND_PROPERTY.test(fold(label))),
  );

const toWritten = ([label, property]: [string, Property], titles: Map<string, string>): WrittenProperty => ({
  label,
  name: factNamed(label),
  type: property.type,
  text: textIn(property, titles),
});

const valuesIn = (property: Property): Value[] =>
  property.type === "rollup" && property.rollup.type === "array" ? property.rollup.array : [property];

const isUnsupported = (value: Value): boolean =>
  (value.type === "formula" && value.formula.type === "unsupported") ||
  (value.type === "rollup" && value.rollup.type === "unsupported");

/** `titles` has those of related pages, by id. */
function textIn(value: Value, titles: Map<string, string>): string {
  switch (value.type) {
    case "title":
      return plainText(value.title);
    case "rich_text":
      return plainText(value.rich_text);
    case "select":
      return value.select?.name ?? "";
    case "status":
      return value.status?.name ?? "";
    case "multi_select":
      return listed(value.multi_select.map(({ name }) => name));
    case "email":
      return value.email ?? "";
    case "url":
      return value.url ?? "";
    case "number":
    case "date":
      return simpleText(value);
    case "formula":
      return simpleText(value.formula);
    case "rollup":
      if (value.rollup.type !== "array") return simpleText(value.rollup);
      return listed(value.rollup.array.map((each) => textIn(each, titles)));
    case "relation":
      return listed(value.relation.map(({ id }) => titles.get(id) ?? ""));
    default:
      return "";
  }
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
