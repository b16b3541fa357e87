import { AppError } from "../../base/errors.ts";
import type { Guard } from "../../base/names.ts";
import { traceRetrieval } from "../../drafting/context/retrieval-trace.ts";
import { findOnRoster } from "../../students/find-on-roster.ts";
import { namesakes, toCandidate } from "../../students/match.ts";
import type { RosterEntry, StudentStore } from "../../students/store.ts";
import type { Tracer } from "../../trace/tracer.ts";

type Lookup = { store: StudentStore; tracer: Tracer };

export function resolveStudent(sought: string, { store, tracer }: Lookup): Promise<RosterEntry> {
  const find = (): Promise<RosterEntry> => findOnRoster(store, sought);
  return traceRetrieval(tracer, "student", find, () => ({ outcome: "found" }));
}

export async function guardNewName(name: string, allow: readonly Guard[], { store, tracer }: Lookup): Promise<void> {
  const find = async (): Promise<RosterEntry[]> => namesakes(await store.roster(), name);
  const taken = await traceRetrieval(tracer, "student", find, (found) => ({
    outcome: found[0] ? "found" : "not_found",
  }));
  if (taken[0] && !allow.includes("student_exists")) {
    throw new AppError(
      "student_exists",
      `${taken[0].name} is already a student. Use post-session for them, or allow student_exists if this is someone else.`,
      { candidates: taken.map(toCandidate) },
    );
  }
}
