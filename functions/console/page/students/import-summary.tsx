import type { VNode } from "preact";
import { plural } from "../client/format.ts";
import { Badge } from "../components/notices.tsx";
import type { ImportResult } from "./api.ts";
import { FACT_FIELDS } from "./fact-fields.ts";
import { TextList, Warnings } from "./parts.tsx";

export const isChange = ({ added, updated }: ImportResult): boolean => added.length + updated.length > 0;

/** A roster also has fields that a student does not, such as `firstName`. */
function fieldName(field: string): string {
  const known: Record<string, { label: string } | undefined> = FACT_FIELDS;
  return (known[field]?.label ?? field.replace(/[A-Z]/g, " $&")).toLowerCase();
}

export function ImportSummary({
  name,
  parts,
  dryRun,
}: {
  name: string;
  parts: ImportResult[];
  dryRun: boolean;
}): VNode {
  const added = parts.flatMap((part) => part.added.map((student) => student.name));
  const updated = parts.flatMap((part) =>
    part.updated.map((student) => `${student.name}: ${student.fields.map(fieldName).join(", ")}`),
  );
  const unchanged = parts.flatMap((part) => part.unchanged).length;
  const sessions = parts.reduce((sum, part) => sum + (part.kind === "export" ? part.sessions.added : 0), 0);
  // Every part describes the whole file's columns and skipped rows.
  const roster = parts.find((part) => part.kind === "roster");
  const columns = roster?.columns.map((column) => ({
    ...column,
    heading: column.heading || `Column ${column.number}`,
  }));
  const [wasAdded, wasUpdated] = dryRun ? ["to add", "to update"] : ["added", "updated"];

  return (
    <section class="card panel" aria-label={dryRun ? "Preview" : "Result"}>
      <header>
        <h2>{name}</h2>
        {dryRun && <Badge>Nothing is saved yet</Badge>}
      </header>
      <p role="status">
        <strong>
          {plural(added.length, "student")} {wasAdded}, {updated.length} {wasUpdated}, {unchanged} unchanged.
          {!roster && ` ${plural(sessions, "session")} ${wasAdded}.`}
        </strong>
      </p>
      <Warnings of={parts.flatMap(({ warnings }) => warnings)} />
      <TextList
        title="Columns that are read"
        texts={columns?.flatMap(({ heading, field }) => (field ? `“${heading}” as ${fieldName(field)}` : [])) ?? []}
      />
      <TextList
        title="Left out"
        texts={[
          ...(columns?.flatMap(({ heading, field, reason }) => (field ? [] : `“${heading}”. ${reason}`)) ?? []),
          ...(roster?.skipped.map(({ line, text }) => `Line ${line} is not a student: ${text}`) ?? []),
        ]}
      />
      <TextList title={dryRun ? "To update" : "Updated"} texts={updated} />
      <TextList title={dryRun ? "To add" : "Added"} texts={added} />
    </section>
  );
}
