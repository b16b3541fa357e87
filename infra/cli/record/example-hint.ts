import { studentIdOf } from "../../../shared/base/ids.ts";
import { shippedPath } from "../../../shared/base/package-root.ts";
import type { Practice } from "../../../shared/practice/practice.ts";
import { readExampleStudents } from "../../../shared/students/sources/example/file.ts";
import type { CommandContext } from "../context.ts";

export const EXAMPLE_HINT =
  "\nThis is the example profile, which also lists invented students. To see only your own, run: mentor init";

export function showsInventedStudents(context: CommandContext): boolean {
  const { profile, exampleData } = context.settings();
  return profile === "example" && !exampleData;
}

/** True until the mentor has added someone, so that adding students gives the hint only the first time. */
export async function hasOnlyInventedStudents(context: CommandContext, { store }: Practice): Promise<boolean> {
  if (!showsInventedStudents(context)) return false;
  const invented = readExampleStudents(shippedPath("example-data", "students.json"));
  const ids = new Set(invented.map(({ recordId }) => studentIdOf(recordId)));
  return (await store.roster()).every(({ id }) => ids.has(id));
}
