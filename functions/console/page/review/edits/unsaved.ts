import { NO_EDITS } from "../../../../../shared/runs/edits/edits.ts";
import type { RunEdits } from "../../../../../shared/runs/edits/schema.ts";
import type { Run } from "../../client/api.ts";
import { readStored, writeStored } from "../../client/storage.ts";

/** Edits that the server may not have. They were made from `base`, and `sent` are the saves that got no answer. */
export type Unsaved = { base: RunEdits; edits: RunEdits; sent?: RunEdits[] };

/** By the screen that made them, so that two tabs that are offline do not overwrite each other. */
type Stored = Record<string, Unsaved | undefined>;

export function storeUnsaved(runId: string, screenId: string, unsaved: Unsaved | undefined): void {
  // Signing out has cleared the storage, and a save that is still under way must not fill it again.
  if (!readStored("token")) return;
  const all = { ...readStored<Stored>(`${runId}:edits`), [screenId]: unsaved };
  writeStored(`${runId}:edits`, Object.values(all).some(Boolean) ? all : undefined);
}

function take<Value>(key: string): Value | undefined {
  const value = readStored<Value>(key);
  writeStored(key, undefined);
  return value;
}

/** Removes and returns all that this browser holds for a run, including what an earlier version of the page stored. */
export function takeUnsaved({ id, report = [] }: Run): Unsaved[] {
  const answers = report.flatMap((each) => {
    const answer = take<string>(`${id}:answer:${each.id}`);
    return answer === undefined ? [] : { id: each.id, answer };
  });
  const earlier = { base: NO_EDITS, edits: { edits: [], report: answers, notes: take<string>(`${id}:notes`) } };
  return [earlier, ...Object.values(take<Stored>(`${id}:edits`) ?? {}).flatMap((each) => each ?? [])];
}
