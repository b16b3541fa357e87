import type { CreatePageParameters } from "@notionhq/client";
import { instantOf } from "../../../../base/dates.ts";
import { type FactName, toFacts } from "../../../facts.ts";
import { richText } from "../write-blocks.ts";
import type { Schema } from "./read-properties.ts";

export type PropertyValues = NonNullable<CreatePageParameters["properties"]>;
type PropertyValue = PropertyValues[string];

const MAX_OPTION_LENGTH = 100;

/** Undefined if the property cannot hold this text. */
export function propertyValue(
  column: Schema[string],
  { name, text }: { name: FactName; text: string },
  timeZone: string,
): PropertyValue | undefined {
  const means = (option: string, wanted: string): boolean =>
    option.toLowerCase() === wanted.toLowerCase() ||
    (name === "status" && toFacts({ status: option }).status === wanted);
  const among = (options: { name: string }[], wanted: string): string | undefined =>
    options.find((option) => means(option.name, wanted))?.name;
  const orNew = (options: { name: string }[], wanted: string): string | undefined =>
    among(options, wanted) ?? (wanted.includes(",") || wanted.length > MAX_OPTION_LENGTH ? undefined : wanted);

  switch (column.type) {
    case "rich_text":
      return { rich_text: richText(text) };
    case "email":
      return { email: text };
    case "url":
      return { url: text };
    case "number":
      // Three decimals would be read back as thousands.
      return /^\d{1,15}(?:\.\d\d?)?$/.test(text) ? { number: Number(text) } : undefined;
    case "date": {
      const start = dateStart(text, timeZone);
      return start ? { date: { start } } : undefined;
    }
    case "select": {
      const option = orNew(column.select.options, text);
      return option ? { select: { name: option } } : undefined;
    }
    case "multi_select": {
      const wanted = name === "aliases" ? (toFacts({ aliases: text }).aliases ?? []) : [text];
      const options = wanted.flatMap((each) => orNew(column.multi_select.options, each) ?? []);
      return options.length === wanted.length ? { multi_select: options.map((each) => ({ name: each })) } : undefined;
    }
    case "status": {
      const option = among(column.status.options, text);
      return option ? { status: { name: option } } : undefined;
    }
    default:
      return undefined;
  }
}

/** Notion would take a time without an offset as UTC. */
function dateStart(text: string, timeZone: string): string | undefined {
  const [, date, time, offset] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)[\d:.]*(Z|[+-]\d\d:\d\d)?)?$/.exec(text) ?? [];
  if (!date || Number.isNaN(Date.parse(text))) return undefined;
  return time && !offset ? new Date(instantOf({ date, time }, timeZone)).toISOString() : text.replace(" ", "T");
}

/** The types of property that can be written, each with its empty value. */
export const EMPTY_VALUES: Record<string, PropertyValue | undefined> = {
  rich_text: { rich_text: [] },
  email: { email: null },
  url: { url: null },
  number: { number: null },
  date: { date: null },
  select: { select: null },
  multi_select: { multi_select: [] },
  status: { status: null },
};
