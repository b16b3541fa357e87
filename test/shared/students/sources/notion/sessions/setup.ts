import { studentIdOf } from "../../../../../../shared/base/ids.ts";
import type { NoteBlock } from "../../../../../../shared/students/notes/blocks.ts";
import { type ItemLine, itemIdOf, type NoteLine, toBlock } from "../../../../../../shared/students/notes/lines.ts";
import { contentOf, type Session, type SessionContent } from "../../../../../../shared/students/session.ts";
import type { NotionOptions } from "../../../../../../shared/students/sources/notion/store.ts";
import type { ReadSessions, StudentRef } from "../../../../../../shared/students/store.ts";
import type { Draft } from "../../../../../stand-ins/notion-blocks.ts";
import type { Layout } from "../../../../../stand-ins/notion-students.ts";
import { memoryRecords } from "../../../../../support/memory-stores.ts";
import { MARCH, notionSetup, RUN } from "../setup.ts";

export const item = (text: string, more: Partial<ItemLine> = {}): ItemLine => ({
  kind: "item",
  depth: 0,
  id: itemIdOf(text),
  owner: "student",
  text,
  status: "open",
  ...more,
});
export const tasks = (count: number) => Array.from({ length: count }, (_, at) => item(`Task ${at + 1}.`));
export const prose = (text: string): NoteLine => ({ kind: "paragraph", text });
export const heading = (text: string, level = 2): NoteLine => ({ kind: "heading", level, text });

export const content = (lines: NoteLine[], more: Partial<SessionContent> = {}): SessionContent => ({
  when: MARCH,
  attendance: "held",
  lines,
  savedBy: [RUN],
  ...more,
});

export const DETAILS = {
  minutes: 45,
  rate: "£35",
  currency: "GBP",
  payer: "Northwind College",
  charge: 17.5,
  report: [{ id: "summary", question: "How did it go?", answer: "Splendidly.\nNo blockers." }],
  reportSentAt: "2026-03-04T10:00:00.000Z",
  legacyUntil: "2026-02-24",
};

export const blocksOf = ({ lines }: Pick<Session, "lines">): NoteBlock[] => lines.map(toBlock);
export const texts = (session: Pick<Session, "lines">) => blocksOf(session).map(({ text }) => text);

/** The real store and the real client, on the stand-in, with Maya as a student. Every `open` is a new request. */
export function storeSetup(layout: Layout = "page") {
  const { clock, notion, root, opener: machine } = notionSetup(layout);
  const records = memoryRecords(clock);

  const opener = (overrides: Partial<NotionOptions> = {}) =>
    machine({ mentorNames: ["Sam Reyes"], records, ...overrides });
  const open = opener();

  function addStudent(name: string, body: Draft[] = []): StudentRef {
    const recordId = root.addStudent(name, {}, body);
    return { recordId, id: studentIdOf(recordId), name };
  }
  const maya = addStudent("Maya Okafor");

  const list = async (reread: ReadSessions["reread"] = "everything", student = maya) =>
    (await open()).sessions(student, { reread });

  /** The student's only session. */
  async function read(student = maya) {
    const { sessions } = await list("everything", student);
    if (sessions.length !== 1 || !sessions[0]) throw new Error(`Expected one session, found ${sessions.length}`);
    return sessions[0];
  }

  /** The requests that `work` makes. */
  async function requestsOf(work: () => Promise<unknown>) {
    const before = notion.requests.length;
    await work();
    return notion.requests.slice(before);
  }

  return {
    ...{ clock, notion, root, records, open, opener, addStudent, maya, list, read, requestsOf },
    page: (student = maya) => notion.pagesIn(student.recordId)[0]?.id ?? "",
    write: (...body: Draft[]) => notion.addPage(maya.recordId, MARCH.date, body),
    save: async (saved: SessionContent, signal?: AbortSignal) => (await open(signal)).saveSession(maya, saved),

    async change(edit: (current: SessionContent) => Partial<SessionContent>, signal?: AbortSignal) {
      const current = await read();
      return (await open(signal)).changeSession(maya, current, { ...contentOf(current), ...edit(current) });
    },

    writesOf: async (work: () => Promise<unknown>) =>
      (await requestsOf(work)).filter(({ isWrite }) => isWrite).map(({ operation }) => operation),

    /** The process dies as its write number `skip + 1` commits. */
    killAtWrite(skip: number) {
      const kill = new AbortController();
      notion.fail({ on: "write", skip, commits: true, answer: "hang", onFire: () => kill.abort() });
      return kill.signal;
    },
  };
}
