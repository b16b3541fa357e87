import type { Clock } from "../../../../base/clock.ts";
import { studentIdOf } from "../../../../base/ids.ts";
import { collapseSpace, foldedWords } from "../../../../base/text.ts";
import type { RecordStore } from "../../../../storage/records.ts";
import { toFacts } from "../../../facts.ts";
import { namesakes } from "../../../match.ts";
import { changedMeanwhile, type StudentRef, type StudentStore, studentRevision } from "../../../store.ts";
import type { Connection } from "../connection.ts";
import { unlessHidden } from "../errors.ts";
import { progressOf } from "../markers.ts";
import { everyItem, readOutline } from "../outline.ts";
import { readSessions, type SkippedPage } from "../read-sessions.ts";
import { cachedById, createReader, type NotionPage, type Reader, requireStudentPage } from "../reader.ts";
import { plainText, titleOf } from "../rich-text.ts";
import { plainId } from "../root.ts";
import { trashBlock, trashPage } from "../trash.ts";
import { writeParts } from "../write-parts.ts";
import { appendOnce } from "./append-once.ts";
import { backgroundParts } from "./background.ts";
import { changeStudentPage } from "./change-student.ts";
import { type IdLine, idLine, idLineIn, requireStudentId } from "./id-lines.ts";
import { newStudentPage } from "./new-student-page.ts";
import { createSchemas, readProperties, schemaOf } from "./read-properties.ts";
import { recordOf, type StudentPage, writtenFacts } from "./read-record.ts";
import { type ListedStudent, readLayout, readStudents } from "./read-roster.ts";
import { createRowIds } from "./row-ids.ts";

export type NotionStudentsOptions = {
  connection: Connection;
  rootId: string;
  timeZone: string;
  clock: Clock;
  /** Caches which rows of a database hold an imported ID. */
  records?: RecordStore;
  /** The store's current reader, which its sessions share. */
  reader(): Reader;
  /** Called after every write, even a failed one. It must replace the reader, so that later reads see the change. */
  afterWrite(): void;
};

/** What is in Notion and is not read. `mentor doctor` lists it. */
export type Unused = { pages: SkippedPage[]; databases: string[]; sessionLength?: string };

export type NotionStudents = Pick<
  StudentStore,
  "roster" | "student" | "addStudent" | "addedBy" | "changeStudent" | "eraseStudent"
> & {
  /** On a student's page, or without one on the root. */
  unused(recordId?: string): Promise<Unused>;
  /** Gives what `reading` does, unless the student is in the trash. That costs no request after `roster`. */
  ofStudent<Value>(recordId: string, reading: Promise<Value>): Promise<Value>;
};

const IN_THE_TRASH =
  "Their Notion page and its sessions, in Notion's trash. They stay until you delete them there, or Notion does: usually after 30 days, depending on the workspace's retention settings.";
const NOT_FOUND =
  "Their Notion page, if it still exists. Notion says that it is deleted or not shared with the connection, so look for it there.";

export function notionStudents(options: NotionStudentsOptions): NotionStudents {
  const { connection, rootId, timeZone, reader } = options;
  const layoutOf = cachedById((id) => readLayout(connection, id));
  const schemas = createSchemas(connection);
  const rowIds = createRowIds(rootId, options.clock, options.records);
  /** The students that a reader has listed. They are known to exist, unlike one from a stored run. */
  const listedBy = new WeakMap<Reader, Map<string, ListedStudent>>();

  async function list(from: Reader): Promise<ListedStudent[]> {
    const students = await readStudents(from, await layoutOf(rootId), rowIds);
    listedBy.set(from, new Map(students.map((student) => [student.entry.recordId, student])));
    return students;
  }

  async function find(from: Reader, recordId: string): Promise<{ name: string; row?: NotionPage }> {
    const listed = listedBy.get(from)?.get(recordId);
    if (listed) return { name: listed.entry.name, row: listed.row };
    const row = await requireStudentPage(from, recordId);
    return { name: collapseSpace(plainText(titleOf(row))), row };
  }

  /** Notion may refuse to list a trashed page, and the trash is the better explanation. */
  async function ofStudent<Value>(from: Reader, recordId: string, reading: Promise<Value>): Promise<Value> {
    const [student] = await Promise.allSettled([find(from, recordId), reading]);
    if (student.status === "rejected") throw student.reason;
    return reading;
  }

  async function readPage(from: Reader, recordId: string): Promise<StudentPage> {
    const head = find(from, recordId).then(async ({ name, row }) => ({
      name,
      properties: await readProperties(from, schemas, row),
    }));
    const reading = Promise.all([head, readOutline(from, recordId, "text")]);
    const [{ name, properties }, body] = await ofStudent(from, recordId, reading);
    return { name, properties, body };
  }

  async function addedBy(from: Reader, key: string, name: string): Promise<StudentRef | undefined> {
    const candidates = similarlyNamed(await refsIn(from), name);
    const bodies = await Promise.all(candidates.map(({ recordId }) => from.children(recordId)));
    return candidates[bodies.findIndex(({ items }) => progressOf(items, key).partsSaved > 0)];
  }

  const refsIn = async (from: Reader): Promise<StudentRef[]> =>
    (await list(from)).map(({ entry: { id, recordId, name } }) => ({ id, recordId, name }));

  async function keepId(line: IdLine): Promise<void> {
    const isDatabase = (await layoutOf(rootId)).kind === "database";
    const block_id = isDatabase ? line.recordId : rootId;
    await appendOnce(connection, { block_id, children: [idLine(line)] }, async (fresh) =>
      (await fresh.children(block_id)).items.some((block) => idLineIn(block)?.recordId === line.recordId),
    );
    if (isDatabase) await rowIds.remember(line);
  }

  async function forgetId(recordId: string): Promise<void> {
    if ((await layoutOf(rootId)).kind === "database") return rowIds.forget(recordId);
    const { items } = await readOutline(createReader(connection), rootId, "pages");
    const lines = everyItem(items).filter(({ block }) => idLineIn(block)?.recordId === recordId && !block.has_children);
    for (const { block } of lines) await trashBlock(connection, block.id);
  }

  /** `write` gets a reader of its own, so that it acts on what is in Notion now. */
  const writing = <Result>(write: (fresh: Reader) => Promise<Result>): Promise<Result> =>
    write(createReader(connection)).finally(options.afterWrite);

  return {
    roster: async () => (await list(reader())).map(({ entry }) => entry),

    student: async ({ recordId }) => recordOf(await readPage(reader(), recordId)),

    addedBy: (key, name) => addedBy(reader(), key, name),

    addStudent: (student) =>
      writing(async (fresh) => {
        const { key, id, name, background } = student;
        if (id !== undefined) requireStudentId(id);
        // The ID line is written last, so a student who has this ID is complete.
        const existing = id && (await refsIn(fresh)).find((each) => each.id === id);
        if (existing) return existing;
        const layout = await layoutOf(rootId);
        const schema = layout.kind === "database" ? await schemas(layout.sources[0]) : {};
        const { lines, ...newPage } = newStudentPage(student, layout, schema, timeZone);
        let begun: StudentRef | undefined;
        const pageId = await writeParts(connection, {
          runId: key,
          parts: backgroundParts(key, background, lines),
          async findPage(from) {
            begun = await addedBy(from, key, name);
            return begun?.recordId;
          },
          newPage,
        });
        const recordId = plainId(pageId);
        if (id) await keepId({ id, recordId });
        return { id: id ?? begun?.id ?? studentIdOf(recordId), recordId, name: collapseSpace(name) };
      }),

    changeStudent: ({ recordId }, changes, revision) =>
      writing(async (fresh) => {
        const page = await readPage(fresh, recordId);
        if (revision !== undefined && revision !== studentRevision(recordOf(page))) throw changedMeanwhile("student");
        const row = await requireStudentPage(fresh, recordId);
        const schema = changes.facts ? await schemaOf(createSchemas(connection), row) : {};
        await changeStudentPage(connection, { row, page, schema, timeZone }, changes);
      }),

    eraseStudent: ({ recordId }) =>
      writing(async () => {
        const remains = await unlessHidden(trashPage(connection, recordId).then(() => IN_THE_TRASH));
        await forgetId(recordId);
        return [remains ?? NOT_FOUND];
      }),

    ofStudent: (recordId, reading) => ofStudent(reader(), recordId, reading),

    async unused(recordId) {
      if (!recordId && (await layoutOf(rootId)).kind === "database") return { pages: [], databases: [] };
      const { items } = await readOutline(reader(), recordId ?? rootId, "pages");
      const databases = everyItem(items).flatMap(({ block, text }) => (block.type === "child_database" ? text : []));
      if (!recordId) return { pages: [], databases };
      const facts = writtenFacts(await readPage(reader(), recordId));
      const { skipped } = await readSessions(reader(), recordId, timeZone);
      const sessionLength = toFacts(facts).sessionMinutes ? undefined : facts.sessionMinutes;
      return { pages: skipped, databases, sessionLength };
    },
  };
}

/** The mentor may have corrected the name on a half-saved page, so the newest similar names are looked at too. */
function similarlyNamed(roster: StudentRef[], name: string): StudentRef[] {
  const words = foldedWords(name);
  const similar = roster.filter((student) => foldedWords(student.name).some((word) => words.includes(word)));
  return [...new Set([...namesakes(roster, name), ...similar.slice(-3)])];
}
