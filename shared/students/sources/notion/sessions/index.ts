import { AppError } from "../../../../base/errors.ts";
import { sha256 } from "../../../../base/text.ts";
import type { Session, SessionContent } from "../../../session.ts";
import { changedMeanwhile, type Moved, type StudentRef, type StudentStore } from "../../../store.ts";
import { NEWEST_FORMAT } from "../markers.ts";
import { readSessions, type SessionPage } from "../read-sessions.ts";
import { createReader, requireStudentPage } from "../reader.ts";
import { trashPage } from "../trash.ts";
import { changePage } from "./change.ts";
import { type Cache, type Context, peopleOf } from "./context.ts";
import { removeBlocks, requireUpdateCapability } from "./edit-blocks.ts";
import { createLister } from "./list.ts";
import { type OpenedPage, openPage, sessionIdOfPage } from "./read-page.ts";
import { blocksToRemove, moveKeyOf, pageInTrash, pageKept, withoutHandWritten } from "./remove.ts";
import { hasSave, pagesAt, saveSession } from "./save.ts";

export type SessionMethods = Pick<
  StudentStore,
  "sessions" | "session" | "saveSession" | "changeSession" | "moveSession" | "withdrawSession"
>;

export function notionSessions(context: Context, cache: Cache): SessionMethods {
  const { connection, index, timeZone } = context;

  async function findFresh(student: StudentRef, id: string): Promise<SessionPage | undefined> {
    const reader = createReader(connection);
    await requireStudentPage(reader, student.recordId);
    const { sessions } = await readSessions(reader, student.recordId, timeZone);
    return sessions.find(({ session }) => sessionIdOfPage(session.key) === id);
  }

  /** Reads the page afresh for `write`. The index forgets it even if `write` refuses, since it may be why. */
  async function writing<Result>(
    student: StudentRef,
    listed: SessionPage | undefined,
    write: (page: OpenedPage) => Promise<Result>,
  ): Promise<Result> {
    if (!listed) throw changedMeanwhile("session");
    await index.forget(student.id, listed.session.key, "before");
    try {
      const page = await openPage(createReader(connection), listed, peopleOf(context, student));
      requireKnownFormat(page);
      return await write(page);
    } finally {
      await index.forget(student.id, listed.session.key, "after");
    }
  }

  async function move(from: StudentRef, to: StudentRef, current: Session, next: SessionContent): Promise<Moved> {
    const hasArrived = await findFresh(to, current.id);
    if (hasArrived) return { id: current.id, warnings: [] };
    return writing(from, await findFresh(from, current.id), async (page) => {
      const blocks = blocksToRemove(page);
      if (!blocks) return movePage(page, to, current, next);
      const key = moveKeyOf(blocks);
      const { pages } = await pagesAt(context, createReader(connection), to, next.when);
      if (!pages.some((each) => hasSave(each, key))) requireUnchanged(page, current);
      await requireUpdateCapability(connection, page.id);
      const id = await saveSession(context, to, withoutHandWritten(page, next), key);
      await removeBlocks(connection, blocks);
      return { id, warnings: [pageKept(page)] };
    });
  }

  /** The page moves last, so until it has, the session is found where it was and the move can be repeated. */
  async function movePage(page: OpenedPage, to: StudentRef, current: Session, next: SessionContent): Promise<Moved> {
    const name = sha256(`${current.revision} ${to.id}`).slice(0, 8);
    if (page.details.bookkeeping.move !== name) requireUnchanged(page, current);
    const warnings = await changePage(context, page, next, name);
    await index.forget(to.id, page.id, "after");
    await connection.send("move_page", (api) => api.pages.move({ page_id: page.id, parent: { page_id: to.recordId } }));
    return { id: current.id, warnings };
  }

  async function withdraw(page: OpenedPage): ReturnType<StudentStore["withdrawSession"]> {
    const blocks = blocksToRemove(page);
    if (blocks) await removeBlocks(connection, blocks);
    else await trashPage(connection, page.id);
    return [blocks ? pageKept(page) : pageInTrash(page)];
  }

  const ifUnchanged = async <Result>(
    student: StudentRef,
    current: Session,
    write: (page: OpenedPage) => Promise<Result>,
  ): Promise<Result> =>
    writing(student, await findFresh(student, current.id), (page) => {
      requireUnchanged(page, current);
      return write(page);
    });

  return {
    ...createLister(context, cache),
    saveSession: async (student, content, options) =>
      saveSession(context, student, content, keyOf(content), options).finally(cache.clear),
    changeSession: (student, current, next) =>
      ifUnchanged(student, current, (page) => changePage(context, page, next)).finally(cache.clear),
    moveSession: (from, to, current, next) => move(from, to, current, next).finally(cache.clear),
    withdrawSession: (student, current) => ifUnchanged(student, current, withdraw).finally(cache.clear),
  };
}

function requireUnchanged({ session }: OpenedPage, current: Session): void {
  if (session.revision !== current.revision) throw changedMeanwhile("session");
}

/** A key that the grey lines could not be read back with would let every repeat save again. */
function keyOf({ savedBy }: SessionContent): string {
  const key = savedBy.at(-1);
  if (key && /^\w+$/.test(key)) return key;
  throw new AppError("internal", "mentor-desk tried to save a session without a usable key. Report this.");
}

function requireKnownFormat({ markers }: OpenedPage): void {
  if (markers.every(({ format }) => format <= NEWEST_FORMAT)) return;
  throw new AppError("unreadable_record", "This session was saved by a newer mentor-desk. Upgrade to change it.");
}
