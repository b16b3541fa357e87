import type { Clock } from "../../../base/clock.ts";
import { formatWhen, isSameSession } from "../../../base/dates.ts";
import { toMarkdown } from "../../notes/markdown.ts";
import type { NotesToSave, OpenSource, StudentSource } from "../../source.ts";
import { type Connection, connect } from "./connection.ts";
import { progressOf } from "./markers.ts";
import { type ChildPage, readOutline } from "./outline.ts";
import { createRateLimiter } from "./rate-limiter.ts";
import { notesIn } from "./read-notes.ts";
import { readSessions, type StudentPages } from "./read-sessions.ts";
import { createReader, type Reader } from "./reader.ts";
import { parseNotionRoot } from "./root.ts";
import { notionStudents, type Unused } from "./students/index.ts";
import { richText, toParts } from "./write-blocks.ts";
import { pageTooLongToCheck, writeParts } from "./write-parts.ts";

export type NotionOptions = {
  token: () => Promise<string>;
  root: string;
  baseUrl?: string;
  timeZone: string;
  clock: Clock;
  fetch?: typeof fetch;
};

export type { Unused };

export type NotionSource = StudentSource & {
  /** On a student's page, or without one on the root. */
  unused(recordId?: string): Promise<Unused>;
};

export const isNotionSource = (source: StudentSource): source is NotionSource => "unused" in source;

/** Call once per process, so that all its runs share one rate limit. */
export function notionSource({ token, root, timeZone, ...transport }: NotionOptions): OpenSource {
  const rootId = parseNotionRoot(root);
  const rateLimiter = createRateLimiter(transport.clock);
  return async (use) =>
    openSource(connect({ ...transport, ...use, rateLimiter, token: await token() }), rootId, timeZone, transport.clock);
}

function openSource(connection: Connection, rootId: string, timeZone: string, clock: Clock): NotionSource {
  const sessionPages = new Map<string, ChildPage>();
  let reader = createReader(connection);
  let hasWritten = false;

  const pagesOf = (pageReader: Reader, recordId: string): Promise<StudentPages> =>
    students.ofStudent(recordId, readSessions(pageReader, recordId, timeZone));

  async function pageForNotes(pageReader: Reader, recordId: string, notes: NotesToSave): Promise<string | undefined> {
    const { sessions, incomplete } = await pagesOf(pageReader, recordId);
    const matching = sessions.map(({ session }) => session).filter(({ when }) => isSameSession(when, notes.when));
    const begun = await findPartlySaved(pageReader, notes.runId, matching, ({ key }) => key);
    const page = begun ?? matching.find(({ when }) => when.time === notes.when.time) ?? matching[0];
    if (!page && incomplete) throw pageTooLongToCheck();
    return page?.key;
  }

  /** Called after every write, even a failed one, so that later reads see what it changed. */
  const clearCache = (): void => {
    reader = createReader(connection);
    hasWritten = true;
  };

  const students = notionStudents({
    connection,
    rootId,
    timeZone,
    clock,
    reader: () => reader,
    afterWrite: clearCache,
  });

  return {
    roster: async () => (await students.roster()).map(({ facts, ...entry }) => entry),

    async record(recordId) {
      const { facts, background, incomplete } = await students.student({ recordId, id: "", name: "" });
      return { facts, background, incomplete };
    },

    async sessions(recordId) {
      const { sessions, skipped, incomplete } = await pagesOf(reader, recordId);
      for (const { session, page } of sessions) sessionPages.set(session.key, page);
      // A page with an ambiguous date is a session, and may be the latest.
      const hasUnclearDate = skipped.some(({ reason }) => reason === "ambiguous_date");
      return { sessions: sessions.map(({ session }) => session), incomplete: incomplete || hasUnclearDate };
    },

    async notes({ key }) {
      const page = sessionPages.get(key);
      if (page?.block.has_children === false && !hasWritten) return { blocks: [], savedBy: [], incomplete: false };
      const { placed, ...notes } = notesIn(await readOutline(reader, key, "text"), page?.underTranscript ?? false);
      return { ...notes, blocks: placed.map(({ block }) => block) };
    },

    async saveNotes(recordId, notes) {
      const { runId, when, blocks } = notes;
      await writeParts(connection, {
        runId,
        parts: toParts({ runId, above: [{ kind: "heading", level: 1, text: "Notes" }], blocks }),
        findPage: (fresh) => pageForNotes(fresh, recordId, notes),
        newPage: { parent: { page_id: recordId }, properties: { title: { title: richText(formatWhen(when)) } } },
      }).finally(clearCache);
    },

    addStudent: ({ runId, background, ...student }) =>
      students.addStudent({ ...student, key: runId, background: toMarkdown(background) }),
    addedBy: students.addedBy,
    unused: students.unused,
  };
}

/** The candidate whose page holds some of what this run saves. */
async function findPartlySaved<Candidate>(
  reader: Reader,
  runId: string,
  candidates: Candidate[],
  pageIdOf: (candidate: Candidate) => string,
): Promise<Candidate | undefined> {
  const bodies = await Promise.all(candidates.map((candidate) => reader.children(pageIdOf(candidate))));
  return candidates[bodies.findIndex(({ items }) => progressOf(items, runId).partsSaved > 0)];
}
