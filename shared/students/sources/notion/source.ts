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
import { createPacer } from "./pacer.ts";
import { notesIn } from "./read-notes.ts";
import { readProperties, recordOf, type WrittenRecord } from "./read-record.ts";
import { readLayout, readStudents, rosterEntry } from "./read-roster.ts";
import { readSessions, type SkippedPage, type StudentPages } from "./read-sessions.ts";
import { createReader, once, type Page, type Reader } from "./reader.ts";
import { parseNotionRoot } from "./root.ts";
import { richText, toParts } from "./write-blocks.ts";
import { cannotLook, writeParts } from "./write-parts.ts";

export type NotionOptions = {
  token: () => Promise<string>;
  root: string;
  baseUrl?: string;
  timeZone: string;
  clock: Clock;
  fetch?: typeof fetch;
};

/** What stands in Notion and is passed over. */
export type Unused = { pages: SkippedPage[]; databases: string[]; sessionLength?: string };

export type NotionSource = StudentSource & {
  /** On a student's page, or without one on the root. */
  unused(recordId?: string): Promise<Unused>;
};

export const isNotionSource = (source: StudentSource): source is NotionSource => "unused" in source;

/** Call once per process: every run that is opened from it shares the pace of requests, and nothing else. */
export function notionSource({ token, root, timeZone, ...transport }: NotionOptions): OpenSource {
  const rootId = parseNotionRoot(root);
  const pacer = createPacer(transport.clock);
  return async (use) => openSource(connect({ ...transport, ...use, pacer, token: await token() }), rootId, timeZone);
}

function openSource(connection: Connection, rootId: string, timeZone: string): NotionSource {
  const layoutOf = once((id) => readLayout(connection, id));
  const rows = new Map<string, Page | undefined>();
  const sessionPages = new Map<string, ChildPage>();
  let reader = createReader(connection);
  let hasWritten = false;

  /** A student on this run's roster is known to exist; a pinned one may have gone to the trash since. */
  async function studentPage(recordId: string): Promise<Page | undefined> {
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

  const pagesOf = (through: Reader, recordId: string): Promise<StudentPages> =>
    ofStudent(recordId, readSessions(through, recordId, timeZone));

  async function pageForNotes(through: Reader, recordId: string, notes: NotesToSave): Promise<string | undefined> {
    const { sessions, incomplete } = await pagesOf(through, recordId);
    const matching = sessions.map(({ session }) => session).filter(({ when }) => isSameSession(when, notes.when));
    const begun = await begunBy(through, notes.runId, matching, ({ key }) => key);
    const page = begun ?? matching.find(({ when }) => when.time === notes.when.time) ?? matching[0];
    if (!page && incomplete) throw cannotLook();
    return page?.key;
  }

  async function addedBy(through: Reader, runId: string, name: string): Promise<RosterEntry | undefined> {
    const roster = (await readStudents(through, await layoutOf(rootId))).map(({ entry }) => entry);
    return begunBy(through, runId, mayOnceHaveBeen(roster, name), ({ recordId }) => recordId);
  }

  /** Whatever a write left behind, reads after it must see. */
  const forgetReads = (): void => {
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
      const someUnplaced = skipped.some(({ reason }) => reason === "ambiguous_date");
      return { sessions: sessions.map(({ session }) => session), incomplete: incomplete || someUnplaced };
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
      }).finally(forgetReads);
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
      }).finally(forgetReads);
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
function mayOnceHaveBeen(roster: RosterEntry[], name: string): RosterEntry[] {
  const words = foldedWords(name);
  const similar = roster.filter((student) => foldedWords(student.name).some((word) => words.includes(word)));
  return [...new Set([...namesakes(roster, name), ...similar.slice(-3)])];
}

/** The candidate whose page holds some of what this run saves. */
async function begunBy<Candidate>(
  reader: Reader,
  runId: string,
  candidates: Candidate[],
  pageIdOf: (candidate: Candidate) => string,
): Promise<Candidate | undefined> {
  const bodies = await Promise.all(candidates.map((candidate) => reader.children(pageIdOf(candidate))));
  return candidates[bodies.findIndex(({ items }) => progressOf(items, runId).partsSaved > 0)];
}
