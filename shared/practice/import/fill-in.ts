import { AppError, isTransient, type Notice } from "../../base/errors.ts";
import { fold } from "../../base/text.ts";
import { FACT_NAMES, factText } from "../../students/facts.ts";
import { type StudentChanges, type StudentRef, studentRevision } from "../../students/store.ts";
import type { Practice } from "../practice.ts";
import type { STUDENT_FIELDS } from "../students.ts";
import { withLocalTime } from "./local-time.ts";
import type { StudentInFile } from "./read-export.ts";

type Field = (typeof STUDENT_FIELDS)[number];

/** Gives a stored student the facts and the background that they lack. A value that they have is never replaced. */
export async function fillIn(
  { store, at }: Practice,
  stored: StudentRef,
  student: StudentInFile,
  dryRun: boolean,
): Promise<{ fields: Field[]; warnings: Notice[] }> {
  const record = await store.student(stored);
  const isSameId = stored.id === student.id;
  // With no status they are active, perhaps because a pause has ended since the export.
  const has = {
    ...withLocalTime(record.facts, at.timeZone),
    status: record.facts.status ?? (isSameId ? "active" : undefined),
  };
  const differing = FACT_NAMES.filter((fact) => ![factText(has, fact), ""].includes(factText(student.facts, fact)));
  const missing = differing.filter((fact) => has[fact] === undefined && !record.incomplete);
  const lacksBackground = !` ${fold(record.background)} `.includes(` ${fold(student.background)} `);
  const hasOtherBackground = fold(student.background) !== "" && lacksBackground;
  // Under the same ID, a background that differs was rewritten. Under another, it was written separately.
  const addsBackground = hasOtherBackground && !record.incomplete && (!isSameId || record.background === "");

  const fields: Field[] = [...missing, ...(addsBackground ? (["background"] as const) : [])];
  const kept = [
    ...(isSameId && record.name !== student.name ? ["name"] : []),
    ...differing.filter((fact) => !missing.includes(fact)),
    ...(hasOtherBackground && !addsBackground ? ["background"] : []),
  ];
  const message = `These fields of ${record.name} differ from the export, and were left as they are: ${kept.join(", ")}. To change them, edit the student's facts.`;
  const warnings = kept.length > 0 ? [{ code: "fields_left", message }] : [];
  if (dryRun || fields.length === 0) return { fields, warnings };

  const changes: StudentChanges = {
    facts: Object.fromEntries(missing.map((fact) => [fact, student.facts[fact]])),
    ...(addsBackground && { background: `${record.background}\n\n${student.background}`.trim() }),
  };
  try {
    await store.changeStudent(stored, changes, studentRevision(record));
    return { fields, warnings };
  } catch (error) {
    // A Notion connection that may not update can still take the sessions.
    if (!(error instanceof AppError) || isTransient(error.code) || error.code === "student_not_found") throw error;
    const message = `These fields of ${record.name} were not filled in: ${fields.join(", ")}. ${error.message}`;
    return { fields: [], warnings: [...warnings, { code: "facts_not_changed", message }] };
  }
}
