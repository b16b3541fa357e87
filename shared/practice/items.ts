import { AppError, hasCode, type Notice } from "../base/errors.ts";
import { ITEM_ID } from "../base/id-patterns.ts";
import { markBriefsOutOfDate } from "../runs/out-of-date.ts";
import { findItem, itemsOf, withItemStatus } from "../students/items.ts";
import { toCandidate } from "../students/match.ts";
import type { ItemStatus, Owner } from "../students/notes/lines.ts";
import type { ReadSessions, StudentRef } from "../students/store.ts";
import { isIncomplete } from "../students/store.ts";
import { type LongRead, type Practice, studentNamed } from "./practice.ts";
import { incompleteWarning, STILL_READING } from "./students.ts";
import { type ItemView, viewOfItem } from "./views.ts";

/** Two changes to different items of one session do not conflict, so the loser just tries again. */
const TRIES = 8;

export type ItemFilter = {
  student?: string;
  owner?: Owner;
  /** Reread every Notion page, and not only those that are known to have changed. */
  refresh?: boolean;
};

/** `names` has the name of each student that was read, by ID. `complete` is false if `until` cut the reading short. */
export type OpenItems = { items: ItemView[]; names: Map<string, string>; complete: boolean; warnings: Notice[] };

export async function listOpenItems(practice: Practice, filter: ItemFilter, read: LongRead = {}): Promise<OpenItems> {
  const { store, services, today } = practice;
  const students = await studentsFor(practice, filter.student);
  const reread = filter.refresh ? "everything" : filter.student === undefined ? "overview" : "working";
  const found: OpenItems = { items: [], names: new Map(), complete: true, warnings: [] };
  for (const [done, student] of students.entries()) {
    read.onProgress?.(done, students.length);
    const isLate = services.clock.now() > (read.until ?? Number.POSITIVE_INFINITY);
    const list = isLate ? undefined : await store.sessions(student, { reread, until: read.until });
    // An unread session may close an item, so a student's items are given only once all are read.
    if (!list || list.unread > 0) return { ...found, complete: false, warnings: [...found.warnings, STILL_READING] };
    if (isIncomplete(list)) found.warnings.push(incompleteWarning(student.name));
    found.names.set(student.id, student.name);
    for (const item of itemsOf(list.sessions, { today })) {
      if (item.status === "open" && (!filter.owner || item.owner === filter.owner))
        found.items.push(viewOfItem(student.id, item));
    }
  }
  return found;
}

const studentsFor = async (practice: Practice, sought: string | undefined): Promise<StudentRef[]> =>
  sought === undefined ? practice.store.roster() : [await studentNamed(practice, sought)];

/** Ticks, drops or reopens items. If any id is unknown, none is changed. `student` narrows the search for them. */
export async function setItemStatus(
  practice: Practice,
  ids: readonly string[],
  status: Exclude<ItemStatus, "replaced">,
  student?: string,
  onProgress?: LongRead["onProgress"],
): Promise<{ items: ItemView[]; warnings: Notice[] }> {
  const owners = await ownersOf(practice, [...new Set(ids)], student, onProgress);
  const items: ItemView[] = [];
  const warnings: Notice[] = [];
  for (const [id, owner] of owners) items.push(await setStatus(practice, owner, id, status));
  for (const id of new Set(items.map(({ studentId }) => studentId))) {
    warnings.push(...(await markBriefsOutOfDate(practice.services, id)));
  }
  return { items, warnings };
}

const itemNotFound = (id: string): AppError =>
  new AppError("item_not_found", `There is no item "${id.slice(0, 60)}". See mentor items for the ids.`);

async function ownersOf(
  practice: Practice,
  ids: string[],
  sought: string | undefined,
  onProgress: LongRead["onProgress"],
): Promise<[string, StudentRef][]> {
  const malformed = ids.find((id) => !ITEM_ID.test(id));
  if (malformed !== undefined) throw itemNotFound(malformed);
  const found = new Map(ids.map((id): [string, StudentRef[]] => [id, []]));
  const searched = await studentsFor(practice, sought);
  for (const [done, student] of searched.entries()) {
    onProgress?.(done, searched.length);
    const { sessions } = await practice.store.sessions(student, {
      reread: sought === undefined ? "overview" : "working",
    });
    const items = itemsOf(sessions, { today: practice.today });
    for (const id of ids) if (findItem(items, id)) found.get(id)?.push(student);
  }
  return [...found].map(([id, students]) => {
    if (!students[0]) throw itemNotFound(id);
    if (students.length === 1) return [id, students[0]];
    // Duplicating a student's page in Notion duplicates its items' ids.
    throw new AppError(
      "student_ambiguous",
      `${students.length} students have an item ${id}. Say whose it is, with --student.`,
      {
        candidates: students.map(toCandidate),
      },
    );
  });
}

async function setStatus(
  { store, today }: Practice,
  student: StudentRef,
  id: string,
  status: ItemStatus,
): Promise<ItemView> {
  for (let tries = 1; ; tries++) {
    const reread: ReadSessions["reread"] = tries === 1 ? "working" : "everything";
    const { sessions } = await store.sessions(student, { reread });
    const changed = withItemStatus(sessions, id, status, today);
    const item = findItem(itemsOf(changed, { today }), id);
    if (!item) throw itemNotFound(id);
    try {
      for (const [at, current] of sessions.entries()) {
        const next = changed[at];
        if (next && next !== current) await store.changeSession(student, current, next);
      }
      return viewOfItem(student.id, item);
    } catch (error) {
      if (!hasCode(error, "changed_meanwhile") || tries === TRIES) throw error;
    }
  }
}
