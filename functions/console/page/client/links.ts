import type { WorkflowName } from "./api.ts";

// URLs hold IDs, never names, because they stay in the browser's history.
export const links = {
  today: "#/",
  /** `date` is `2026-12-22`, or `2026-12-22T16:30` to tell two sessions of one day apart. */
  form: (workflow: WorkflowName, studentId?: string, date?: string): string =>
    ["#", workflow, studentId, studentId && date].filter(Boolean).join("/"),
  students: "#/students",
  addStudent: "#/students/add",
  importStudents: "#/students/import",
  student: (id: string): string => `#/students/${id}`,
  session: (id: string): string => `#/sessions/${id}`,
  hours: (month?: string): string => `#/hours${month ? `/${month}` : ""}`,
  run: (id: string): string => `#/runs/${id}`,
  traces: (studentId?: string): string => `#/traces${studentId ? `/${studentId}` : ""}`,
  trace: (runId: string): string => `#/trace/${runId}`,
  compare: (runId: string, otherId: string): string => `#/compare/${runId}/${otherId}`,
};

export const go = (link: string): void => location.assign(link);
