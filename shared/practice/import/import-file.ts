import * as z from "zod";
import type { Notice } from "../../base/errors.ts";
import { assertKnownForm } from "../../drafting/forms/forms.ts";
import { markBriefsOutOfDate } from "../../runs/out-of-date.ts";
import type { StudentStore } from "../../students/store.ts";
import type { Practice } from "../practice.ts";
import { inCell } from "./errors.ts";
import { exportImport, type FileOptions, importExport } from "./import-export.ts";
import { importRoster, rosterImport } from "./import-roster.ts";
import { readExport, seemsToBeExport } from "./read-export.ts";
import { readRoster } from "./read-roster.ts";

export { MAX_IMPORT_BYTES, MAX_IMPORT_MB } from "./read-export.ts";

/** A form or a flag gives the number as text. */
export const fromLineField = z
  .preprocess(
    (value) => (typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value),
    z.int().min(1, "give a line's number, from 1"),
  )
  .describe("The `nextLine` of an import that ran out of time.")
  .optional();

/** Both kinds have `dryRun`, `added`, `updated`, `unchanged`, `left`, `nextLine` and `warnings`. */
export const importResult = z.discriminatedUnion("kind", [
  rosterImport.extend({ kind: z.literal("roster") }),
  exportImport.extend({ kind: z.literal("export") }),
]);
export type ImportResult = z.output<typeof importResult>;

/**
 * Imports a roster or an export, whichever the bytes are. The whole file is checked before the first write.
 * If `until` cuts it short, call it again with the answer's `nextLine` as `fromLine`.
 */
export async function importFile(
  practice: Practice,
  bytes: Uint8Array,
  options: FileOptions = {},
): Promise<ImportResult> {
  const { store, services, at } = practice;
  if (seemsToBeExport(bytes))
    return { kind: "export", ...(await importExport(practice, readExport(bytes, at.timeZone), options)) };

  const warnings: Notice[] = [];
  // Each student's briefs are marked at once: after an interruption, the repeat would find that student unchanged.
  const changeStudent: StudentStore["changeStudent"] = (student, ...change) =>
    store.changeStudent(student, ...change).finally(async () => {
      warnings.push(...(await markBriefsOutOfDate(services, student.id)));
    });
  const roster = readRoster(bytes, at);
  const formHeading = roster.columns.find(({ field }) => field === "form")?.heading ?? "";
  for (const { line, facts } of roster.rows)
    inCell(line, formHeading, () => assertKnownForm(services.prompts, facts.form));
  const result = await importRoster({ ...store, changeStudent }, roster, {
    ...options,
    clock: services.clock,
    timeZone: at.timeZone,
  });
  return { kind: "roster", ...result, warnings: [...result.warnings, ...warnings] };
}
