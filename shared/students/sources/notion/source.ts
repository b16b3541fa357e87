import type { Clock } from "../../../base/clock.ts";
import { formatWhen, isSameSession } from "../../../base/dates.ts";
import { AppError } from "../../../base/errors.ts";
import { foldedWords } from "../../../base/text.ts";
import { factInLine, toFacts } from "../../facts.ts";
import { namesakes } from "../../match.ts";
import type { NotesToSave, OpenSource, RosterEntry, StudentSource } from "../../source.ts";
import { type Connection, connect } from "./connection.ts";
import { progressOf } from "./markers.ts";
import { newStudentPage } from "./new-student-page.ts";
import { type ChildPage, everyItem, readOutline } from "./outline.ts";
import { createRateLimiter } from "./rate-limiter.ts";
import { notesIn } from "./read-notes.ts";
import { readProperties, recordOf, type WrittenRecord } from "./read-record.ts";
import { readLayout, readStudents, rosterEntry } from "./read-roster.ts";
import { readSessions, type SkippedPage, type StudentPages } from "./read-sessions.ts";
import { cachedById, createReader, type NotionPage, type Reader } from "./reader.ts";
import { parseNotionRoot } from "./root.ts";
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

/** What is in Notion and is not read. `mentor doctor` lists it. */
export type Unused = { pages: SkippedPage[]; databases: string[]; sessionLength?: string };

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
    openSource(connect({ ...transport, ...use, rateLimiter, token: await token() }), rootId, timeZone);
}

function openSource(connection: Connection, rootId: string, timeZone: string): NotionSource {
  const layoutOf = cachedById((id) => readLayout(connection, id));
  const rows = new Map<string, NotionPage | undefined>();
  const sessionPages = new Map<string, ChildPage>();
  let reader = createReader(connection);
  let hasWritten = false;

  /**
   * A student from this run's roster is known to exist. One from a stored run may have been moved to the trash since.
   */
  async function studentPage(recordId: string): Promise<NotionPage | undefined> {
    if (rows.has(recordId)) return rows.get(recordId);
    const page = await reader.page(recordId);
    if (page) return page;
    throw new AppError(
      "student_not_found",
      "This student's page is in Notion's trash or archived. Restore it, then try again.",
    );
  }

  /** Notion may refuse to list a trashed page, and the trash is the better explanation. */
  async function ofStudent<Value>(recordId: string, reading: Promise<Value>): Promise<Value> {
    const [student] = await Promise.allSettled([studentPage(recordId), reading]);
    if (student.status === "rejected") throw student.reason;
    return reading;
  }

  async function writtenRecord(recordId: string): Promise<WrittenRecord> {
    const properties = studentPage(recordId).then((page) => readProperties(reader, page));
    return recordOf(...(await ofStudent(recordId, Promise.all([properties, readOutline(reader, recordId, "text")]))));
  }

  const pagesOf = (pageReader: Reader, recordId: string): Promise<StudentPages> =>
    ofStudent(recordId, readSessions(pageReader, recordId, timeZone));

  async function pageForNotes(pageReader: Reader, recordId: string, notes: NotesToSave): Promise<string | undefined> {
    const { sessions, incomplete } = await pagesOf(pageReader, recordId);
    const matching = sessions.map(({ session }) => session).filter(({ when }) => isSameSession(when, notes.when));
    const begun = await findPartlySaved(pageReader, notes.runId, matching, ({ key }) => key);
    const page = begun ?? matching.find(({ when }) => when.time === notes.when.time) ?? matching[0];
    if (!page && incomplete) throw pageTooLongToCheck();
    return page?.key;
  }

  async function addedBy(pageReader: Reader, runId: string, name: string): Promise<RosterEntry | undefined> {
    const roster = (await readStudents(pageReader, await layoutOf(rootId))).map(({ entry }) => entry);
    return findPartlySaved(pageReader, runId, similarlyNamed(roster, name), ({ recordId }) => recordId);
  }

  /** Called after every write, even a failed one, so that later reads see what it changed. */
  const clearCache = (): void => {
    reader = createReader(connection);
    hasWritten = true;
  };

  return {
    async roster() {
      const students = await readStudents(reader, await layoutOf(rootId));
      for (const { entry, row } of students) rows.set(entry.recordId, row);
      return students.map(({ entry }) => entry);
    },

    async record(recordId) {
      const record = await writtenRecord(recordId);
      return { ...record, facts: toFacts(record.facts) };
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
      return notesIn(await readOutline(reader, key, "text"), page?.underTranscript ?? false);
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

    async addStudent(student) {
      const { runId, name, background } = student;
      const { lines, ...newPage } = await newStudentPage(connection, await layoutOf(rootId), student);
      const mustQuote = (text: string): boolean => text.split("\n").some(factInLine);
      const pageId = await writeParts(connection, {
        runId,
        parts: toParts({ runId, above: lines, blocks: background, mustQuote }),
        findPage: async (fresh) => (await addedBy(fresh, runId, name))?.recordId,
        newPage,
      }).finally(clearCache);
      return rosterEntry(pageId, name);
    },

    addedBy: (runId, name) => addedBy(reader, runId, name),

    async unused(recordId) {
      if (!recordId && (await layoutOf(rootId)).kind === "database") return { pages: [], databases: [] };
      const { items } = await readOutline(reader, recordId ?? rootId, "pages");
      const databases = everyItem(items).flatMap(({ block, text }) => (block.type === "child_database" ? text : []));
      if (!recordId) return { pages: [], databases };
      const [{ skipped }, { facts }] = await Promise.all([pagesOf(reader, recordId), writtenRecord(recordId)]);
      const sessionLength = toFacts(facts).sessionMinutes ? undefined : facts.sessionMinutes;
      return { pages: skipped, databases, sessionLength };
    },
  };
}

/** The mentor may have corrected the name on a half-saved page, so the newest similar names are looked at too. */
function similarlyNamed(roster: RosterEntry[], name: string): RosterEntry[] {
  const words = foldedWords(name);
  const similar = roster.filter((student) => foldedWords(student.name).some((word) => words.includes(word)));
  return [...new Set([...namesakes(roster, name), ...similar.slice(-3)])];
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
