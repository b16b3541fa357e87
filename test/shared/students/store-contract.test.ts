import { describe, expect, test } from "vitest";
import { studentIdOf } from "../../../shared/base/ids.ts";
import { itemsOf } from "../../../shared/students/items.ts";
import { type NoteLine, readProse } from "../../../shared/students/notes/lines.ts";
import { fromMarkdown } from "../../../shared/students/notes/markdown.ts";
import { contentOf, oldestFirst } from "../../../shared/students/session.ts";
import { ownStore } from "../../../shared/students/sources/own/store.ts";
import { refOf, type StudentRef, type StudentStore, studentRevision } from "../../../shared/students/store.ts";
import { page, paragraph, todo } from "../../stand-ins/notion-blocks.ts";
import type { Layout } from "../../stand-ins/notion-students.ts";
import { memoryRecords } from "../../support/memory-stores.ts";
import { notionPractice } from "../../support/practice.ts";
import { manualClock } from "../../support/services.ts";
import { blocksOf, content, DETAILS, item, prose, tasks, texts } from "./sources/notion/sessions/setup.ts";
import { MARCH, OTHER_RUN, RUN } from "./sources/notion/setup.ts";

// Every store starts with the same two invented students: Maya, who has had one session, and Ben, who has had none.
type World = { open(use?: { writeUntil: number }): Promise<StudentStore>; maya: StudentRef; ben: StudentRef };

const FACTS = {
  path: "Data analyst",
  currentProject: "Churn model",
  sessionMinutes: 45,
  nextSession: "2026-04-21",
  meets: "Tuesdays 4:30 PM",
};
const MAYA = { name: "Maya Okafor", facts: FACTS, background: "Works nights." };
const BEN = { name: "Ben Ito", facts: {}, background: "" };
const HER_NOTES = "Went over joins.\n\n- [ ] Redo the query";
const APRIL = { date: "2026-04-07" };
const KEPT_ID = "stu_0123456789abcdef";
const WHOLE = { incomplete: false, warnings: [] };
const STALE = { code: "changed_meanwhile" };

const ref = (recordId: string, name: string): StudentRef => ({ id: studentIdOf(recordId), recordId, name });
const linesIn = (markdown: string) => fromMarkdown(markdown).map((block) => readProse(block, undefined));

function ownOpener(fileStudents = []) {
  const clock = manualClock("2026-04-20T15:00Z");
  const records = memoryRecords(clock);
  return (use = {}) => {
    clock.advance(1000);
    return ownStore({ records, clock, fileStudents, ...use });
  };
}

async function ownWorld(): Promise<World> {
  const open = ownOpener();
  const maya = await (await open()).addStudent({ key: "maya", ...MAYA });
  const ben = await (await open()).addStudent({ key: "ben", ...BEN });
  await (await open()).saveSession(
    maya,
    content([prose("Went over joins."), item("Redo the query")], { savedBy: ["first"] }),
  );
  return { open, maya, ben };
}

async function fileWorld(): Promise<World> {
  const open = ownOpener([
    {
      recordId: "a1",
      name: MAYA.name,
      ...FACTS,
      background: MAYA.background,
      sessions: [{ ...MARCH, notes: HER_NOTES }],
    },
    { recordId: "b2", name: BEN.name, background: "", sessions: [] },
  ]);
  return { open, maya: ref("a1", MAYA.name), ben: ref("b2", BEN.name) };
}

async function notionWorld(layout: Layout): Promise<World> {
  const { root, services } = notionPractice(layout);
  const open = (use = {}) => services.openStore({ signal: new AbortController().signal, ...use });
  const session = page(MARCH.date, paragraph("Went over joins."), todo("Redo the query"));
  const maya = root.addStudent(MAYA.name, FACTS, [paragraph(MAYA.background), session]);
  return { open, maya: ref(maya, MAYA.name), ben: ref(root.addStudent(BEN.name), BEN.name) };
}

async function history(store: StudentStore, student: StudentRef, reread = "working") {
  const { sessions, ...rest } = await store.sessions(student, { reread });
  expect(rest).toEqual({ incomplete: false, unread: 0 });
  return oldestFirst(sessions);
}

const contents = async (store: StudentStore, student: StudentRef) => (await history(store, student)).map(contentOf);

describe.each([
  ["the own store", ownWorld],
  ["the own store with a students file", fileWorld],
  ["a Notion page", () => notionWorld("page")],
  ["a Notion database", () => notionWorld("database")],
])("%s", (_, world) => {
  /** Ben has had a session too, in April. `store` has read it, so a stale cache would show. */
  async function withSession() {
    const made = await world();
    const saved = content([prose("Plots."), ...tasks(2)], { when: APRIL, ...DETAILS });
    const id = await (await made.open()).saveSession(made.ben, saved);
    const store = await made.open();
    await history(store, made.maya);
    return { ...made, store, saved, id, current: (await history(store, made.ben))[0] };
  }

  test("reads, but does not write, after `writeUntil`", async () => {
    const { open, maya, ben, saved, current } = await withSession();
    const late = await open({ writeUntil: 0 });
    for (const refused of [
      () => late.addStudent({ key: RUN, ...BEN }),
      () => late.changeStudent(ben, { name: "Too Late" }),
      () => late.saveSession(ben, content(tasks(1), { savedBy: [OTHER_RUN] })),
      () => late.changeSession(ben, current, { ...saved, minutes: 5 }),
      () => late.moveSession(ben, maya, current, saved),
      () => late.withdrawSession(ben, current),
      () => late.eraseStudent(ben),
    ]) {
      await expect(refused(), String(refused)).rejects.toMatchObject({ code: "timeout" });
    }
    expect([(await late.roster()).map(refOf), await history(late, ben)]).toEqual([[maya, ben], [current]]);
  });

  describe("students", () => {
    test("are all listed, under an ID made from their record id", async () => {
      const { open, maya, ben } = await world();
      const roster = await (await open()).roster();
      expect(roster.map(refOf)).toEqual([ref(maya.recordId, MAYA.name), ref(ben.recordId, BEN.name)]);
      expect(FACTS).toMatchObject(roster[0].facts);
    });

    test("give their facts, background and sessions without the roster", async () => {
      const { open, maya } = await world();
      const store = await open();
      expect(await store.student(maya)).toEqual({ ...MAYA, ...WHOLE });
      expect((await history(store, maya)).map((each) => [each.when, blocksOf(each)])).toEqual([
        [MARCH, fromMarkdown(HER_NOTES)],
      ]);
    });

    test("with nothing written down give empty answers, not errors", async () => {
      const { open, ben } = await world();
      const store = await open();
      expect(await store.student(ben)).toEqual({ ...BEN, ...WHOLE });
      expect(await history(store, ben)).toEqual([]);
    });

    test("who do not exist give errors, not empty answers", async () => {
      const store = await (await world()).open();
      const nobody = ref("f".repeat(32), "Nobody");
      await expect(store.student(nobody)).rejects.toMatchObject({ name: "AppError" });
      await expect(history(store, nobody)).rejects.toMatchObject({ name: "AppError" });
    });

    test("are added once for a key, even beside a namesake", async () => {
      const { open, maya } = await world();
      const student = { ...MAYA, background: "## Goals\n\n- A job" };
      expect(await (await open()).addedBy(RUN, student.name)).toBeUndefined();
      const added = await (await open()).addStudent({ key: RUN, ...student });
      const store = await open();
      expect(added.recordId).not.toBe(maya.recordId);
      expect(await store.addStudent({ key: RUN, ...student })).toEqual(added);
      expect(await store.addedBy(RUN, student.name)).toEqual(added);
      expect(await store.addedBy(OTHER_RUN, student.name)).toBeUndefined();
      expect((await store.roster()).slice(2).map(refOf)).toEqual([added]);
      expect(await store.student(added)).toEqual({ ...student, ...WHOLE });
    });

    test("can have a session saved as soon as they are added", async () => {
      const store = await (await world()).open();
      await store.roster();
      const added = await store.addStudent({ key: RUN, ...BEN, name: "Ines Duarte" });
      await store.saveSession(added, content(tasks(1)));
      expect(await contents(store, added)).toEqual([content(tasks(1))]);
    });

    test("never have their background read as facts", async () => {
      const { open } = await world();
      const background = "Path: Forged\n\nHello\nMeets: Mondays 9:00\n\n- Session length: 5";
      const added = await (await open()).addStudent({ key: RUN, name: "Ines Duarte", facts: {}, background });
      const record = await (await open()).student(added);
      expect(record.facts).toEqual({});
      for (const { text } of fromMarkdown(background)) expect(record.background).toContain(text);
    });

    test("keep an imported ID, and can be imported again after an erase", async () => {
      const { open } = await world();
      const student = { ...BEN, name: "Ines Duarte", id: KEPT_ID };
      const first = await (await open()).addStudent({ key: RUN, ...student });
      expect(await (await open()).addStudent({ key: OTHER_RUN, ...student })).toEqual({ ...first, id: KEPT_ID });
      await (await open()).saveSession(first, content(tasks(1)));
      await (await open()).eraseStudent(first);

      const again = await (await open()).addStudent({ key: RUN, ...student });
      expect((await (await open()).roster()).slice(2).map(refOf)).toEqual([{ ...again, id: KEPT_ID }]);
      expect(await history(await open(), again)).toEqual([]);
      await (await open()).saveSession(again, content(tasks(1)));
      expect(await contents(await open(), again)).toEqual([content(tasks(1))]);
    });

    test("get an ID that follows from their key only if the store has a salt of its own", async () => {
      const [one, other] = [await world(), await world()];
      const ids = [];
      for (const { open } of [one, other]) ids.push((await (await open()).addStudent({ key: RUN, ...BEN })).id);
      const [salt, again, others] = [
        await (await one.open()).keySalt?.(),
        await (await one.open()).keySalt?.(),
        await (await other.open()).keySalt?.(),
      ];
      expect(again).toBe(salt);
      expect(salt === undefined ? ids[0] : salt).not.toBe(salt === undefined ? ids[1] : others);
    });

    test("change only in what is named, and keep their ID and sessions", async () => {
      const { open, maya, ben } = await world();
      const store = await open();
      await Promise.all([store.roster(), store.student(maya)]);
      await store.changeStudent(maya, { name: "Maya Adeyemi", facts: { sessionMinutes: 30, meets: null } });
      await store.changeStudent(ben, { facts: { status: "paused" }, background: "Moved house." });
      for (const reader of [store, await open()]) {
        const facts = { ...FACTS, sessionMinutes: 30, meets: undefined };
        expect(await reader.student(maya)).toEqual({ ...MAYA, name: "Maya Adeyemi", facts, ...WHOLE });
        expect(await reader.student(ben)).toEqual({
          ...BEN,
          facts: { status: "paused" },
          background: "Moved house.",
          ...WHOLE,
        });
        expect((await reader.roster()).map(refOf)).toEqual([{ ...maya, name: "Maya Adeyemi" }, ben]);
        expect(await history(reader, maya)).toHaveLength(1);
      }
    });

    test("refuse a change from an old revision", async () => {
      const { open, maya } = await world();
      const store = await open();
      const revision = studentRevision(await store.student(maya));
      await (await open()).changeStudent(maya, { facts: { sessionMinutes: 30 } }, revision);
      await expect(store.changeStudent(maya, { facts: { sessionMinutes: 60 } }, revision)).rejects.toMatchObject(STALE);
      expect((await (await open()).student(maya)).facts.sessionMinutes).toBe(30);
    });

    test("are gone once erased, however often, and take no more writes", async () => {
      const { open, store, maya, ben, current, saved } = await withSession();
      const [hers] = await history(store, maya);
      for (const eraser of [await open(), await open()]) await eraser.eraseStudent(ben);
      for (const refused of [
        () => store.saveSession(ben, content(tasks(1), { savedBy: [OTHER_RUN] })),
        () => store.saveSession(ben, saved),
        () => store.changeSession(ben, current, { ...saved, minutes: 5 }),
        () => store.changeStudent(ben, { name: "Back Again" }),
        () => store.moveSession(maya, ben, hers, contentOf(hers)),
        () => store.moveSession(ben, maya, current, saved),
        () => store.withdrawSession(ben, current),
        async () => (await open()).student(ben),
        async () => history(await open(), ben),
      ]) {
        await expect(refused(), String(refused)).rejects.toMatchObject({ code: "student_not_found" });
      }
      const after = await open();
      expect((await after.roster()).map(refOf)).toEqual([maya]);
      expect(await history(after, maya)).toEqual([hers]);
      expect(await after.erased(maya.id)).toBeUndefined();
      expect(await after.erased(ben.id)).toMatchObject({ id: ben.id });
    });
  });

  describe("sessions", () => {
    test.each<[string, NoteLine[]]>([
      [
        "every kind of line",
        [
          ...linesIn("Hi\nthere\n\n## Topics\n1. One\n    - Two"),
          item("Three", { depth: 2, status: "done" }),
          item("Send it", { owner: "mentor", ownerLabel: "Mentor", due: "2026-03-10", unconfirmed: true }),
          item("Old", { copy: true, since: "2026-02-03", status: "dropped" }),
          item("Older", { copy: true, since: "2026-01-03", status: "replaced" }),
          ...linesIn("```\na < b\n```\n\n## Progress"),
          { kind: "milestone", project: "Churn model", name: "Data cleaned", percent: 40 },
        ],
      ],
      ["250 lines and a 5,000-character paragraph", [...tasks(249), prose("word ".repeat(1000))]],
      ["any heading", linesIn("# Top\na\n# Transcript\nb\n# Notes\nc\n## Notes\n- Transcript\n    - d\n# End\ne")],
      ["markup as text", [prose('![x](http://127.0.0.1/x) <page url="y"> **$a$** \\')]],
    ])("are read back with %s, for that student alone", async (_, lines) => {
      const { open, maya, ben } = await world();
      const hers = await history(await open(), maya);
      await (await open()).saveSession(ben, content(lines));
      expect(await contents(await open(), ben)).toEqual([content(lines)]);
      expect(await history(await open(), maya)).toEqual(hers);
    });

    test("keep their details, and are the same however they are read", async () => {
      const { open, maya, ben, saved, id, current } = await withSession();
      expect(contentOf(current)).toEqual(saved);
      expect(await (await open()).session(ben, id)).toEqual(current);
      expect(await (await open()).session(maya, id)).toBeUndefined();
      for (const reread of ["overview", "everything"])
        expect(await history(await open(), ben, reread)).toEqual([current]);
    });

    test("take each key's notes once, below what they already have", async () => {
      const { open, maya } = await world();
      const store = await open();
      const [before] = await history(store, maya);
      const later = { when: { ...MARCH, time: "16:30" }, savedBy: [OTHER_RUN], minutes: 50 };
      for (let repeat = 0; repeat < 2; repeat++) {
        expect(await store.saveSession(maya, content([prose("First")], { minutes: 45 }))).toBe(before.id);
        expect(await store.saveSession(maya, content([prose("Second")], later))).toBe(before.id);
      }
      const after = await history(store, maya);
      expect(after).toMatchObject([{ when: MARCH, minutes: 50, savedBy: [...before.savedBy, RUN, OTHER_RUN] }]);
      expect(texts(after[0])).toEqual([...texts(before), "First", "Second"]);
    });

    test("of one day are kept apart by their times", async () => {
      const { open, ben } = await world();
      const evening = content(tasks(2), { when: { ...MARCH, time: "18:00" } });
      const morning = content([prose("Early")], { when: { ...MARCH, time: "09:00" }, savedBy: [OTHER_RUN] });
      for (const each of [evening, morning]) await (await open()).saveSession(ben, each);
      expect(await contents(await open(), ben)).toEqual([morning, evening]);
    });

    test("keep their own date and attendance, in whatever order they are saved", async () => {
      const { open, maya } = await world();
      const cancelled = { when: { date: "2026-03-10" }, attendance: "cancelled", savedBy: [OTHER_RUN] };
      await (await open()).saveSession(maya, content(tasks(1), { when: APRIL }));
      await (await open()).saveSession(maya, content([], cancelled));
      expect(await history(await open(), maya)).toMatchObject([
        { when: MARCH, attendance: "held" },
        cancelled,
        { when: APRIL, attendance: "held" },
      ]);
    });

    test("become what a change says, under the same id and a new revision", async () => {
      const { open, store, ben, saved, id, current } = await withSession();
      const next = {
        ...saved,
        when: { date: "2026-04-08", time: "10:00" },
        attendance: "no-show",
        lines: [item("Task 2.", { status: "done" }), prose("Tables."), item("New")],
        charge: undefined,
        report: [{ ...DETAILS.report[0], answer: "Badly." }],
        savedBy: [RUN, OTHER_RUN],
      };
      expect(await store.changeSession(ben, current, next)).toEqual([]);
      for (const reader of [store, await open()]) {
        const after = await history(reader, ben, "overview");
        expect(after.map((each) => [each.id, contentOf(each)])).toEqual([[id, next]]);
        expect(after[0].revision).not.toBe(current.revision);
      }
    });

    test("that the store began with can have an item ticked", async () => {
      const { open, maya } = await world();
      const [current] = await history(await open(), maya);
      const lines = current.lines.map((line) => (line.kind === "item" ? { ...line, status: "done" } : line));
      await (await open()).changeSession(maya, current, { ...contentOf(current), lines });
      expect(itemsOf(await history(await open(), maya), { today: "2026-04-20" })).toMatchObject([
        { id: lines[1].id, text: "Redo the query", status: "done" },
      ]);
    });

    test("refuse a change, a move and a withdrawal from an old revision", async () => {
      const { open, store, maya, ben, saved, current } = await withSession();
      await (await open()).changeSession(ben, current, { ...saved, minutes: 30 });
      await expect(store.changeSession(ben, current, { ...saved, minutes: 60 })).rejects.toMatchObject(STALE);
      await expect(store.moveSession(ben, maya, current, saved)).rejects.toMatchObject(STALE);
      await expect(store.withdrawSession(ben, current)).rejects.toMatchObject(STALE);
      expect(await contents(await open(), ben)).toEqual([{ ...saved, minutes: 30 }]);
      expect(await history(await open(), maya)).toHaveLength(1);
    });

    test("move to another student as the caller gives them, and back", async () => {
      const { open, store, maya, ben, saved, current } = await withSession();
      const next = { ...saved, payer: "Her employer", lines: saved.lines.slice(0, 2) };
      const { id } = await store.moveSession(ben, maya, current, next);
      for (const reader of [store, await open()]) {
        expect(await history(reader, ben)).toEqual([]);
        expect((await contents(reader, maya)).slice(1)).toEqual([next]);
      }
      await store.moveSession(maya, ben, await store.session(maya, id), saved);
      expect([await contents(await open(), ben), (await history(await open(), maya)).length]).toEqual([[saved], 1]);
    });

    test("are gone once withdrawn, and leave their day free", async () => {
      const { open, store, ben, saved, id, current } = await withSession();
      await store.withdrawSession(ben, current);
      for (const reader of [store, await open()]) {
        expect([await history(reader, ben), await reader.session(ben, id)]).toEqual([[], undefined]);
      }
      await expect(store.changeSession(ben, current, saved)).rejects.toMatchObject(STALE);
      const again = content([prose("Again")], { when: APRIL, savedBy: [OTHER_RUN] });
      await store.saveSession(ben, again);
      expect(await contents(await open(), ben)).toEqual([again]);
    });
  });
});
