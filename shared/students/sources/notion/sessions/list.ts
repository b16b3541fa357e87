import { addDays, whenAt } from "../../../../base/dates.ts";
import { sha256 } from "../../../../base/text.ts";
import { itemsOf } from "../../../items.ts";
import { isItem } from "../../../notes/lines.ts";
import { contentOf, oldestFirst, revisionOf, type Session } from "../../../session.ts";
import type { ReadSessions, SessionList, StudentRef } from "../../../store.ts";
import { unlessHidden } from "../errors.ts";
import { type ChildPage, readOutline } from "../outline.ts";
import { type MentionTitle, readMention, readSessions, type SessionPage, type StudentPages } from "../read-sessions.ts";
import { createReader, type Reader, requireStudentPage } from "../reader.ts";
import { plainId } from "../root.ts";
import { type Cache, type Context, peopleOf } from "./context.ts";
import { isUpToDate, type LoadedIndex, type Reading, titleKey } from "./page-index.ts";
import { openPage, sessionIdOfPage } from "./read-page.ts";

/** A draft rereads the latest sessions, and any others of the last days. */
const RECENT_SESSIONS = 2;
const RECENT_DAYS = 14;
/** Enough to use the whole rate limit. More would leave more pages half read at a deadline. */
const PAGES_AT_ONCE = 3;

export type Lister = {
  sessions(student: StudentRef, read: ReadSessions): Promise<SessionList>;
  session(student: StudentRef, id: string): Promise<Session | undefined>;
};

/** Thrown in place of a request once `until` has passed. It never leaves this file. */
class OutOfTime extends Error {}

export function createLister(context: Context, cache: Cache): Lister {
  const { connection, clock, timeZone } = context;
  const inTurn = queue(PAGES_AT_ONCE);

  /** Runs `read` with the student's index, and keeps what it has read even if it fails. */
  async function withIndex<Result>(
    student: StudentRef,
    until: number | undefined,
    read: (visit: Visit) => Promise<Result>,
  ): Promise<Result> {
    const visit = visitTo(student, await context.index.load(student.id), until ?? Number.POSITIVE_INFINITY);
    try {
      return await read(visit);
    } finally {
      await visit.index.save();
    }
  }

  type Visit = ReturnType<typeof visitTo>;

  function visitTo(student: StudentRef, index: LoadedIndex, until: number) {
    const people = peopleOf(context, student);
    const basis = sha256(JSON.stringify(people)).slice(0, 16);
    let failure: { error: unknown } | undefined;

    function inTime<Result>(request: (id: string) => Promise<Result>): (id: string) => Promise<Result> {
      return async (id) => (clock.now() > until ? Promise.reject(new OutOfTime()) : request(id));
    }
    const timed = (reader: Reader): Reader => ({
      ...reader,
      children: inTime(reader.children),
      page: inTime(reader.page),
    });

    /** After a failure, the pages that are still waiting send nothing. */
    const queued = <Result>(task: () => Promise<Result>): Promise<Result> =>
      inTurn(() =>
        (failure ? Promise.reject(failure.error) : task()).catch((error: unknown) => {
          failure ??= { error };
          throw error;
        }),
      );

    const readingOf = ({ block }: ChildPage): Reading => ({
      kind: "read",
      readAt: clock.now(),
      editedAt: block.last_edited_time,
      basis,
    });

    function upToDate(key: string, { block }: ChildPage): Reading | undefined {
      const entry = index.get(key);
      return entry && isUpToDate(entry, block, basis) ? entry : undefined;
    }

    async function mentionIn(page: ChildPage, useIndex: boolean): Promise<MentionTitle | undefined> {
      const key = titleKey(plainId(page.block.id));
      const known = useIndex ? upToDate(key, page) : undefined;
      if (known) return known.mention;
      return queued(async () => {
        const reading = readingOf(page);
        const mention = await readMention(timed(createReader(connection)), page);
        index.set(key, { ...reading, mention });
        return mention;
      });
    }

    return {
      index,
      upToDate: ({ session, page }: SessionPage) => upToDate(session.key, page),

      async list(useIndex: (pageId: string) => boolean): Promise<StudentPages> {
        const reader = cache.reader();
        await queued(async () => {
          if (index.erased) await requireStudentPage(timed(createReader(connection)), student.recordId);
          await inTime((id) => cache.ofStudent(id, readOutline(timed(reader), id, "pages")))(student.recordId);
        });
        const seen = new Set<string>();
        const pages = await readSessions(reader, student.recordId, timeZone, (page) => {
          const pageId = plainId(page.block.id);
          seen.add(titleKey(pageId));
          return mentionIn(page, useIndex(pageId));
        });
        for (const { session } of pages.sessions) seen.add(session.key);
        if (!pages.incomplete) for (const key of index.keys) if (!seen.has(key)) index.set(key, undefined);
        return pages;
      },

      /** Undefined if the page has been unshared or deleted since it was listed. */
      read: (listed: SessionPage, known?: Reading): Promise<Session | undefined> =>
        queued(async () => {
          const reading = readingOf(listed.page);
          const opening = openPage(timed(createReader(connection)), listed, people, known?.content?.report);
          const session = (await unlessHidden(opening))?.session;
          index.set(
            listed.session.key,
            session && { ...reading, content: contentOf(session), incomplete: session.incomplete },
          );
          return session;
        }),
    };
  }

  async function listWith(visit: Visit, { reread, alsoReread }: ReadSessions): Promise<SessionList> {
    const pages = await visit.list(() => reread !== "everything").catch(unlessOutOfTime);
    if (!pages) {
      const indexed = visit.index.keys.filter((key) => visit.index.get(key)?.content);
      return { sessions: [], incomplete: false, unread: Math.max(indexed.length, 1) };
    }
    const indexed = pages.sessions.map((listed) => indexedSession(listed, visit.index.get(listed.session.key)));
    const today = whenAt(clock.now(), timeZone).date;
    const needed =
      reread === "working"
        ? neededForWork(
            indexed.flatMap((each) => each ?? []),
            today,
          )
        : new Set();

    const found = new Map<SessionPage, Session | undefined>();
    const due: { listed: SessionPage; known?: Reading }[] = [];
    for (const [at, listed] of pages.sessions.entries()) {
      const known = reread === "everything" ? undefined : visit.upToDate(listed);
      const isAskedFor =
        alsoReread &&
        listed.session.when.date.startsWith(alsoReread.month) &&
        (known?.readAt ?? 0) < alsoReread.unlessReadSince;
      if (known && !known.incomplete && !isAskedFor && !needed.has(indexed[at]?.id)) found.set(listed, indexed[at]);
      else due.push({ listed, known });
      // A refresh that runs out of time is then finished by the next overview.
      if (reread === "everything") visit.index.set(listed.session.key, undefined);
    }
    // Pages that are not in the index go first, so that calls with a deadline get further each time.
    due.sort((a, b) => Number(a.known !== undefined) - Number(b.known !== undefined));
    const reads = await Promise.allSettled(
      due.map(async ({ listed, known }) => found.set(listed, await visit.read(listed, known))),
    );
    for (const read of reads) if (read.status === "rejected") unlessOutOfTime(read.reason);

    const sessions = pages.sessions.flatMap((listed) => found.get(listed) ?? []);
    // A page with an ambiguous date is a session, and may be the latest.
    const hasUnclearDate = pages.skipped.some(({ reason }) => reason === "ambiguous_date");
    const incomplete = pages.incomplete || hasUnclearDate || sessions.length < found.size;
    return { sessions, incomplete, unread: pages.sessions.length - found.size };
  }

  return {
    sessions: (student, read) => withIndex(student, read.until, (visit) => listWith(visit, read)),

    session: (student, id) =>
      withIndex(student, undefined, async (visit) => {
        const { sessions } = await visit.list((pageId) => sessionIdOfPage(pageId) !== id);
        const listed = sessions.find(({ session }) => sessionIdOfPage(session.key) === id);
        return listed && visit.read(listed);
      }),
  };
}

function unlessOutOfTime(error: unknown): undefined {
  if (error instanceof OutOfTime) return undefined;
  throw error;
}

function indexedSession({ session: listed }: SessionPage, entry: Reading | undefined): Session | undefined {
  if (!entry?.content) return undefined;
  const content = { ...entry.content, when: listed.when };
  return { ...content, id: sessionIdOfPage(listed.key), revision: revisionOf(content), createdAt: listed.createdAt };
}

/** The ids of the sessions that are recent, or have a line about an open item: a tick on any copy closes it. */
function neededForWork(sessions: readonly Session[], today: string): Set<string | undefined> {
  const open = new Set(itemsOf(sessions, { today }).flatMap((item) => (item.status === "open" ? item.lineIds : [])));
  const past = oldestFirst(sessions).filter(({ when }) => when.date <= today);
  const needed = [
    ...past.slice(-RECENT_SESSIONS),
    ...past.filter(({ when }) => when.date >= addDays(today, -RECENT_DAYS)),
    ...sessions.filter(({ lines }) => lines.some((line) => isItem(line) && open.has(line.id))),
  ];
  return new Set(needed.map(({ id }) => id));
}

/** Runs at most `max` tasks at once, in the order in which they were given. */
function queue(max: number): <Result>(task: () => Promise<Result>) => Promise<Result> {
  const waiting: (() => void)[] = [];
  let running = 0;
  return async (task) => {
    if (running < max) running++;
    else await new Promise<void>((start) => waiting.push(start));
    try {
      return await task();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else running--;
    }
  };
}
