import { AppError } from "../../../shared/base/errors.ts";
import { indexRun } from "../../../shared/runs/run-index.ts";
import { deleteInput, deleteRun, findReadableRun, listRuns } from "../../../shared/runs/run-store.ts";
import { sessionsOf } from "../../../shared/students/sources/own/records.ts";
import type { LocalServices } from "../../../shared/wiring/local-services.ts";
import { type BadRecord, findBadRecords } from "./records.ts";

/** Removes one record that cannot be read, and never a sound one. Returns what to tell the mentor. */
export async function removeRecord(services: LocalServices, name: string, signal: AbortSignal): Promise<string> {
  const bad = (await findBadRecords(services, signal)).find((each) => each.name === name);
  if (!bad) {
    throw new AppError(
      "invalid_request",
      `"${name}" is not a record that cannot be read, so nothing was removed. Run mentor doctor for their names.`,
    );
  }
  const { collection, key, store } = bad;
  if (collection === "runs") await deleteRun(services, key);
  else if (collection === "inputs") await deleteInput(services, key, { asked: true });
  else if (collection === "students") return removeStudent(services, bad, signal);
  else await store.delete(collection, key);

  const indexed = collection.startsWith("runs.") && (await findReadableRun(services, key.replace(/\..*/, "")));
  if (indexed) await indexRun(store, indexed);
  return `Removed ${name}.`;
}

/** Their sessions and drafts are sound, and could not be read or approved without a student to hold them. */
async function removeStudent(services: LocalServices, bad: BadRecord, signal: AbortSignal): Promise<string> {
  const { key: id, store } = bad;
  if (services.profile === "notion") {
    throw new AppError(
      "invalid_request",
      "That student is not kept in Notion. Add --profile own to remove the record.",
    );
  }
  const { items, unreadable = [] } = await store.list(sessionsOf(id), { limit: 1 });
  const { items: runs } = await listRuns(services, { studentId: id }, { limit: 1 });
  const students = await services.openStore({ signal });
  await store.delete("students", id);
  const isListed = (await students.roster()).some((each) => each.id === id);
  if (isListed || items.length + unreadable.length + runs.length === 0) return `Removed ${bad.name}.`;
  await students.addStudent({ key: id, id, name: `Unnamed ${id}`, facts: {}, background: "" });
  return `Removed ${bad.name}. Their sessions and drafts are kept. Give their name back with: mentor students set ${id} name=NAME`;
}
