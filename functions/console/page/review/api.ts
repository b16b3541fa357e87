import type { RunEdits } from "../../../../shared/runs/edits/schema.ts";
import type { Turns } from "../../../../shared/runs/turns.ts";
import { call, type Run, runPath } from "../client/api.ts";

export const putEdits = (id: string, edits: RunEdits, revision: string): Promise<Run> =>
  call(`${runPath(id)}/edits`, { method: "PUT", body: { ...edits, revision } });

export const getLatest = (id: string): Promise<Run> => call(runPath(id));

export const getTurns = (id: string, turn: number, around: number, signal: AbortSignal): Promise<Turns> =>
  call(`${runPath(id)}/turns/${turn}`, { query: { around: String(around) }, signal });

export const hasWarning = ({ warnings }: Run, code: string): boolean => warnings.some((each) => each.code === code);

/** Once saving has begun, the notes and the report cannot change. */
export const isFrozen = (run: Run): boolean => run.approvedAt !== undefined || hasWarning(run, "approval_unfinished");
