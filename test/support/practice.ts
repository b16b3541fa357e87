import { listOpenItems } from "../../shared/practice/items.ts";
import { openPractice } from "../../shared/practice/practice.ts";
import { addStudent, showStudent } from "../../shared/practice/students.ts";
import { approveRun } from "../../shared/runs/approve/approve.ts";
import { notionStore } from "../../shared/students/sources/notion/store.ts";
import { notionStandIn } from "../stand-ins/notion.ts";
import { studentsRoot } from "../stand-ins/notion-students.ts";
import { deadlineOf, manualClock, runOnce, testServices } from "./services.ts";

/** Rough notes that name nobody and agree on nothing, for sessions whose saved notes the test gives. */
export const QUIET_SESSION =
  "We went through the last exercises together and talked about how the weekly reading was going. " +
  "The examples in the book were clear enough, and there were no open questions at the end.";

/** A mentor with no students yet, on 22 December 2026, and short ways to do what a mentor does. */
export function testPractice(services = testServices({ clock: manualClock("2026-12-22T17:00Z"), students: [] })) {
  const open = () => openPractice(services, deadlineOf(services));
  const draft = (student, date, more = {}) =>
    runOnce(services, "post-session", { student, date, transcript: QUIET_SESSION, ...more });
  const approve = (run, options = {}) => approveRun(services, run.id, options, deadlineOf(services));
  return {
    services,
    open,
    draft,
    approve,
    add: async (name, fields = {}) => addStudent(await open(), { name, ...fields }),
    show: async (student) => showStudent(await open(), student),
    /** Returns the session's id. */
    writeUp: async (student, date, notes) => (await approve(await draft(student, date), { notes })).sessionId,
    brief: (student, more = {}) => runOnce(services, "pre-session", { student, ...more }),
    openItems: async (student) => (await listOpenItems(await open(), { student })).items.map(({ text }) => text).sort(),
  };
}

export const todoList = (...texts) => texts.map((text) => `- [ ] ${text}`).join("\n");

/** The same, with the real Notion store on the stand-in. `notion` and `root` are the workspace. */
export function notionPractice(layout = "page") {
  const clock = manualClock("2026-12-22T17:00Z");
  const notion = notionStandIn({ now: clock.now });
  const root = studentsRoot(notion, layout);
  const services = testServices({ clock, profile: "notion" });
  services.openStore = notionStore({
    token: async () => notion.token,
    root: root.url,
    baseUrl: "http://127.0.0.1:9",
    fetch: notion.fetch,
    timeZone: services.timeZone,
    records: services.records,
    mentorNames: [],
    clock,
  });
  return { ...testPractice(services), notion, root };
}

/** The same mentor on each kind of store. */
export const PRACTICES = [
  ["their own store", () => testPractice()],
  ["a Notion page", () => notionPractice("page")],
  ["a Notion database", () => notionPractice("database")],
];
