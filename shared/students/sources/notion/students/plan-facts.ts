import { AppError } from "../../../../base/errors.ts";
import { collapseSpace } from "../../../../base/text.ts";
import {
  FACT_LABELS,
  FACT_NAMES,
  type FactChanges,
  type FactName,
  factLine,
  factText,
  toFacts,
} from "../../../facts.ts";
import { everyItem } from "../outline.ts";
import { type LineEdit, richTextsOf } from "./edit-fact-line.ts";
import type { FactLine } from "./fact-lines.ts";
import { withUnit } from "./new-student-page.ts";
import { givesFact, type Schema, type WrittenProperty } from "./read-properties.ts";
import { factLinesOf, type StudentPage, writtenFacts } from "./read-record.ts";
import { EMPTY_VALUES, type PropertyValues, propertyValue } from "./write-properties.ts";

export type FactWrites = { properties: PropertyValues; edits: LineEdit[]; newLines: string[] };

/** Works out the writes that change these facts, and throws if one cannot be made. It writes nothing itself. */
export function planFacts(page: StudentPage, schema: Schema, changes: FactChanges, timeZone: string): FactWrites {
  const writes: FactWrites = { properties: {}, edits: [], newLines: [] };
  const current = toFacts(writtenFacts(page));
  const allLines = factLinesOf(page.body.items);
  // Editing a synced block would change every page that shows it, which may be other students'.
  const synced = everyItem(page.body.items).filter(({ block }) => block.type === "synced_block");
  const syncedBlocks = new Set(everyItem(synced).map(({ block }) => block));
  const isEditable = ({ block }: FactLine): boolean => !syncedBlocks.has(block) && richTextsOf(block).length > 0;

  function set(name: FactName, text: string, properties: WrittenProperty[], lines: FactLine[]): void {
    const stated = lines.find(({ value }) => value);
    const property = properties.find(givesFact) ?? (stated ? undefined : properties[0]);
    const column = property && schema[property.label];
    const value = column && propertyValue(column, { name, text }, timeZone);
    if (property && value) {
      writes.properties[property.label] = value;
      return;
    }
    // Beside an empty number or date that cannot hold the text, a line does the job, as it does for a new student.
    if (property && (givesFact(property) || property.type === "status" || !EMPTY_VALUES[property.type])) {
      throw cannotWrite(property, text);
    }
    const line = stated ?? lines[0];
    if (line && isEditable(line)) writes.edits.push({ line, text: withUnit(name, text) });
    else writes.newLines.push(factLine(name, withUnit(name, text)));
  }

  function clear(name: FactName, properties: WrittenProperty[], lines: FactLine[]): void {
    const read = (text: string): string => factText(toFacts({ [name]: text }), name) || text;
    const values = [...properties.map(({ text }) => collapseSpace(text)), ...lines.map(({ value }) => value)].map(read);
    const other = values.find((value) => value !== values[0]);
    if (other) {
      throw nothingChanged(
        `The student's page also gives "${factLine(name, other)}", which would then count. Remove that in Notion first.`,
      );
    }
    if (!lines.every(isEditable)) {
      throw nothingChanged(`"${FACT_LABELS[name]}" is in a synced block or a caption. Remove it in Notion.`);
    }
    for (const property of properties) {
      const empty = EMPTY_VALUES[property.type];
      if (!empty) throw cannotWrite(property, "");
      writes.properties[property.label] = empty;
    }
    writes.edits.push(...lines.map((line) => ({ line, text: "" })));
  }

  for (const name of FACT_NAMES.filter((each) => changes[each] !== undefined)) {
    const text = collapseSpace(factText(changes, name));
    const properties = page.properties.written.filter((property) => property.name === name);
    const lines = allLines.filter((line) => line.name === name);
    if (text === "")
      clear(
        name,
        properties.filter(givesFact),
        lines.filter(({ value }) => value),
      );
    else if (text !== factText(current, name)) set(name, text, properties, lines);
  }
  return writes;
}

export const nothingChanged = (why: string): AppError => new AppError("invalid_request", `Nothing was changed. ${why}`);

function cannotWrite({ label, type }: WrittenProperty, text: string): AppError {
  const kind = type.replace("_", "-");
  if (type === "status") {
    return nothingChanged(`The property "${label}" has no option "${text}". Add that option in Notion, and try again.`);
  }
  return nothingChanged(
    EMPTY_VALUES[type]
      ? `The ${kind} property "${label}" cannot hold "${text}". Give a value that it can hold, or make it a text property in Notion.`
      : `"${label}" is a ${kind} property, which mentor-desk cannot write. Change it in Notion.`,
  );
}
