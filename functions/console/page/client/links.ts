import type { WorkflowName } from "./api.ts";

// URLs hold IDs, never names, because they stay in the browser's history.
export const links = {
  today: "#/",
  form: (workflow: WorkflowName, studentId?: string): string => `#/${workflow}${studentId ? `/${studentId}` : ""}`,
  run: (id: string): string => `#/runs/${id}`,
  traces: (studentId?: string): string => `#/traces${studentId ? `/${studentId}` : ""}`,
  trace: (runId: string): string => `#/trace/${runId}`,
  compare: (runId: string, otherId: string): string => `#/compare/${runId}/${otherId}`,
};

export const go = (link: string): void => location.assign(link);
