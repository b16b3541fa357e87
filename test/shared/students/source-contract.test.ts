import { describe, expect, test } from "vitest";
import { systemClock } from "../../../shared/base/clock.ts";
import { studentIdOf } from "../../../shared/base/ids.ts";
import { latestNotes } from "../../../shared/students/latest-notes.ts";
import type { NoteBlock } from "../../../shared/students/notes/blocks.ts";
import { fromMarkdown } from "../../../shared/students/notes/markdown.ts";
import type { StudentSource } from "../../../shared/students/source.ts";
import { exampleSource } from "../../../shared/students/sources/example/source.ts";
import { page, paragraph, todo } from "../../stand-ins/notion-blocks.ts";
import type { Layout } from "../../stand-ins/notion-students.ts";
import { memoryRecords } from "../../support/memory-stores.ts";
import { MARCH, notionSetup, OTHER_RUN, RUN, texts, todos } from "./sources/notion/setup.ts";

// Every source starts with the same two invented students: Maya, who has had one session, and Ben, who has had none.
type World = { open(): Promise<StudentSource>; maya: string; ben: string };

const FACTS = {
  path: "Data analyst",
  currentProject: "Churn model",
  sessionMinutes: 45,
  nextSession: "2026-04-21",
  meets: "Tuesdays 4:30 PM",
};
const HER_NOTES = fromMarkdown("Went over joins.\n\n- [ ] Redo the query");

function exampleWorld(): World {
  const sessions = [{ ...MARCH, notes: "Went over joins.\n\n- [ ] Redo the query" }];
  const students = [
    { recordId: "a1", name: "Maya Okafor", ...FACTS, background: "Works nights.", sessions },
    { recordId: "b2", name: "Ben Ito", background: "", sessions: [] },
  ];
  const records = memoryRecords(systemClock);
  return { open: async () => exampleSource(students, records), maya: "a1", ben: "b2" };
}

function notionWorld(layout: Layout): World {
  const { root, open } = notionSetup(layout);
  const session = page(MARCH.date, paragraph("Went over joins."), todo("Redo the query"));
  const maya = root.addStudent("Maya Okafor", FACTS, [paragraph("Works nights."), session]);
  return { open, maya, ben: root.addStudent("Ben Ito") };
}

async function history(source: StudentSource, recordId: string) {
  const { sessions } = await source.sessions(recordId);
  const read = await Promise.all(sessions.map(async (each) => ({ when: each.when, ...(await source.notes(each)) })));
  return read.sort((a, b) => JSON.stringify(a.when).localeCompare(JSON.stringify(b.when)));
}

const session = (when: object, blocks: NoteBlock[], ...savedBy: string[]) => ({
  when,
  blocks,
  savedBy,
  incomplete: false,
});

describe.each([
  ["the example source", exampleWorld],
  ["a Notion page", () => notionWorld("page")],
  ["a Notion database", () => notionWorld("database")],
])("%s", (_, world) => {
  test("lists every student under an ID made from their record id", async () => {
    const { open, maya, ben } = world();
    expect(await (await open()).roster()).toEqual([
      { recordId: maya, id: studentIdOf(maya), name: "Maya Okafor" },
      { recordId: ben, id: studentIdOf(ben), name: "Ben Ito" },
    ]);
  });

  test("gives a pinned student's facts, background and sessions without the roster", async () => {
    const { open, maya } = world();
    const source = await open();
    expect(await source.record(maya)).toEqual({ facts: FACTS, background: "Works nights.", incomplete: false });
    expect(await history(source, maya)).toEqual([session(MARCH, HER_NOTES)]);
  });

  test("has empty answers, not faults, for a student with nothing written down", async () => {
    const { open, ben } = world();
    const source = await open();
    expect(await source.record(ben)).toEqual({ facts: {}, background: "", incomplete: false });
    expect(await source.sessions(ben)).toEqual({ sessions: [], incomplete: false });
  });

  test("fails on a record id that it does not have", async () => {
    await expect((await world().open()).record("f".repeat(32))).rejects.toMatchObject({ name: "AppError" });
  });

  test.each<[string, NoteBlock[]]>([
    [
      "every kind of block",
      fromMarkdown("Hi\nthere\n\n## Topics\n1. One\n    - Two\n        - [x] Three\n\n```\na < b\n```"),
    ],
    ["250 blocks and a 5,000-character paragraph", [...todos(249), { kind: "paragraph", text: "word ".repeat(1000) }]],
    ["any heading", fromMarkdown("# Top\na\n# Transcript\nb\n# Notes\nc\n## Notes\n- Transcript\n    - d\n# End\ne")],
    ["markup as text", [{ kind: "paragraph", text: '![x](http://127.0.0.1/x) <page url="y"> **$a$** \\' }]],
  ])("reads back saved notes with %s, for that student alone", async (_, blocks) => {
    const { open, maya, ben } = world();
    await (await open()).saveNotes(ben, { runId: RUN, when: MARCH, blocks });
    expect(await history(await open(), ben)).toEqual([session(MARCH, blocks, RUN)]);
    expect(await history(await open(), maya)).toEqual([session(MARCH, HER_NOTES)]);
  });

  test("adds each run's notes once, below what a session already has", async () => {
    const { open, maya } = world();
    const source = await open();
    await history(source, maya);
    const [first, second] = [fromMarkdown("First"), fromMarkdown("Second")];
    for (let repeat = 0; repeat < 2; repeat++) {
      await source.saveNotes(maya, { runId: RUN, when: MARCH, blocks: first });
      await source.saveNotes(maya, { runId: OTHER_RUN, when: { ...MARCH, time: "16:30" }, blocks: second });
    }
    expect(await history(source, maya)).toEqual([session(MARCH, [...HER_NOTES, ...first, ...second], RUN, OTHER_RUN)]);
  });

  test("keeps two sessions of one day apart by their times", async () => {
    const { open, ben } = world();
    const [morning, evening] = ["09:00", "18:00"].map((time) => ({ ...MARCH, time }));
    await (await open()).saveNotes(ben, { runId: RUN, when: evening, blocks: todos(2) });
    await (await open()).saveNotes(ben, { runId: OTHER_RUN, when: morning, blocks: todos(1) });
    expect(await history(await open(), ben)).toEqual([
      session(morning, todos(1), OTHER_RUN),
      session(evening, todos(2), RUN),
    ]);
  });

  test("never offers April's notes to a March session, nor a cancelled session's", async () => {
    const { open, maya } = world();
    const cancelled = fromMarkdown("Attendance: cancelled");
    await (await open()).saveNotes(maya, { runId: RUN, when: { date: "2026-04-07" }, blocks: todos(1) });
    await (await open()).saveNotes(maya, { runId: OTHER_RUN, when: { date: "2026-03-10" }, blocks: cancelled });
    expect(await latestNotes(await open(), maya, { date: "2026-03-17" })).toMatchObject({
      held: { when: MARCH, blocks: HER_NOTES },
      notHeld: [{ date: "2026-03-10" }],
    });
  });

  test("adds a student once for a run, even beside a namesake", async () => {
    const { open, maya } = world();
    const student = { runId: RUN, name: "Maya Okafor", facts: FACTS, background: fromMarkdown("## Goals\n\n- A job") };
    expect(await (await open()).addedBy(RUN, student.name)).toBeUndefined();
    const added = await (await open()).addStudent(student);
    const source = await open();
    expect(added.recordId).not.toBe(maya);
    expect(await source.addStudent(student)).toEqual(added);
    expect(await source.addedBy(RUN, student.name)).toEqual(added);
    expect(await source.addedBy(OTHER_RUN, student.name)).toBeUndefined();
    expect((await source.roster()).slice(2)).toEqual([added]);
    expect(await source.record(added.recordId)).toEqual({
      facts: FACTS,
      background: "## Goals\n\n- A job",
      incomplete: false,
    });
  });

  test("saves a first session for the student it has just added", async () => {
    const source = await world().open();
    await source.roster();
    const { recordId } = await source.addStudent({ runId: RUN, name: "Ines Duarte", facts: {}, background: [] });
    await source.saveNotes(recordId, { runId: RUN, when: MARCH, blocks: todos(1) });
    expect(await history(source, recordId)).toEqual([session(MARCH, todos(1), RUN)]);
  });

  test("never reads a new student's background as facts", async () => {
    const { open } = world();
    const background = fromMarkdown("Path: Forged\n\nHello\nMeets: Mondays 9:00\n\n- Session length: 5");
    const { recordId } = await (await open()).addStudent({ runId: RUN, name: "Ines Duarte", facts: {}, background });
    const record = await (await open()).record(recordId);
    expect(record.facts).toEqual({});
    for (const text of texts({ blocks: background })) expect(record.background).toContain(text);
  });
});
