import type { VNode } from "preact";
import { AddStudentScreen } from "./add-screen.tsx";
import { ImportScreen } from "./import-screen.tsx";
import { StudentsScreen } from "./list-screen.tsx";
import { StudentScreen } from "./student-screen.tsx";

/** The screen for `#/students` and for what follows it. */
export function studentsRoute(part: string | undefined): VNode {
  if (!part) return <StudentsScreen />;
  if (part === "add") return <AddStudentScreen />;
  if (part === "import") return <ImportScreen />;
  return <StudentScreen id={part} />;
}
