import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../../../../shared/base/clock.ts";
import { addDays } from "../../../../../../shared/base/dates.ts";
import { AppError } from "../../../../../../shared/base/errors.ts";
import { contentOf } from "../../../../../../shared/students/session.ts";
import * as b from "../../../../../stand-ins/notion-blocks.ts";
import { LAYOUTS } from "../../../../../stand-ins/notion-students.ts";
import { OTHER_RUN } from "../setup.ts";
import { content, DETAILS, item, prose, storeSetup, tasks, texts } from "./setup.ts";

const weeksAgo = (weeks: number) => addDays("2026-04-19", -7 * weeks);
const weekly = (count: number) => Array.from({ length: count }, (_, at) => b.page(weeksAgo(at), b.todo(`Task ${at}`)));

/** One saved session, which has been indexed. */
async function indexed() {
  const setup = storeSetup();
  await setup.save(content([prose("Joins"), ...tasks(1)], DETAILS));
  setup.clock.advance(HOUR);
  await setup.list("overview");
  const overview = async () => (await setup.list("overview")).sessions[0];
  const stored = async () => JSON.stringify(await setup.records.list(`notion-index.${setup.maya.id}`, { limit: 9 }));
  return { ...setup, overview, stored };
}

/** Holds back the answer to the next listing of a page's blocks, until `release` is called. */
function slowReader({ notion, opener, maya, page }) {
  const pageId = page();
  let [reached, release] = [() => {}, () => {}];
  const hasRead = new Promise<void>((resolve) => (reached = resolve));
  const released = new Promise<void>((resolve) => (release = resolve));
  async function slowFetch(url, init) {
    const response = await notion.fetch(url, init);
    if (String(url).includes(pageId)) await Promise.all([reached(), released]);
    return response;
  }
  const done = opener({ fetch: slowFetch })().then((store) => store.sessions(maya, { reread: "everything" }));
  return { hasRead, finish: () => Promise.all([release(), done]) };
}

describe.each(LAYOUTS)("in a %s of students", (layout) => {
  test("a second overview of 12 students with 40 sessions each takes one request for each student", async () => {
    const { clock, addStudent, open, requestsOf } = storeSetup(layout);
    for (let at = 0; at < 12; at++) {
      addStudent(`Student ${at}`, [...weekly(39), b.page([b.dateMention("2025-01-07", { shown: "@Today" })])]);
    }
    clock.advance(HOUR);
    const listings = [];
    async function everyone() {
      const store = await open();
      const roster = await store.roster();
      listings.push(await Promise.all(roster.map((student) => store.sessions(student, { reread: "overview" }))));
    }
    expect((await requestsOf(everyone)).length).toBeGreaterThan(480);
    const { length } = await requestsOf(everyone);
    expect(length).toBeLessThanOrEqual(40);
    expect(length).toBe(13 + { page: 2, database: 3 }[layout]);
    expect(listings[1]).toEqual(listings[0]);
    expect(listings[1].flatMap(({ sessions }) => sessions)).toHaveLength(480);
  });

  test("a usual draft rereads only the recent pages and those with open items", async () => {
    const { clock, notion, maya, save, list, open, requestsOf } = storeSetup(layout);
    for (let at = 0; at < 10; at++) {
      const lines = [item(`Task ${at}`, { status: at === 0 || at === 7 ? "open" : "done" })];
      await save(content(lines, { ...DETAILS, when: { date: weeksAgo(at) }, savedBy: [`run_${at}`] }));
    }
    clock.advance(HOUR);
    const { sessions } = await list("overview");
    const requests = await requestsOf(async () => {
      const store = await open();
      await store.roster();
      const [, working] = await Promise.all([store.student(maya), store.sessions(maya, { reread: "working" })]);
      expect(working.sessions).toEqual(sessions);
    });
    const reread = notion.pagesIn(maya.recordId).filter((page) => requests.some(({ id }) => id === page.id));
    expect(reread.map(({ title }) => title)).toEqual([0, 1, 7].map(weeksAgo));
    expect(requests).toHaveLength(3 + { page: 3, database: 4 }[layout]);
  });
});

describe("the index", () => {
  test("shows an edit by hand, and a second one in the same minute", async () => {
    const { clock, notion, page, overview } = await indexed();
    clock.advance(MINUTE - (clock.now() % MINUTE));
    notion.tick(page(), "Task 1.");
    expect((await overview()).lines[1]).toMatchObject({ status: "done" });
    clock.advance(20 * SECOND);
    notion.retype(notion.blockWith(page(), "Joins"), "Windows");
    clock.advance(HOUR);
    expect(texts(await overview())[0]).toBe("Windows");
  });

  test("misses an edit that Notion does not date, until a draft, a refresh or a look at that session", async () => {
    const { notion, maya, open, page, list, overview } = await indexed();
    const { id } = await overview();
    const block = notion.blockWith(page(), "Joins");
    const ways = [() => list("working"), () => list("everything"), async () => (await open()).session(maya, id)];
    for (const [at, reread] of ways.entries()) {
      block.content.rich_text = b.pieces(`Edit ${at}`);
      expect(texts(await overview())[0]).not.toBe(`Edit ${at}`);
      await reread();
      expect(texts(await overview())[0]).toBe(`Edit ${at}`);
    }
  });

  test("follows our own writes, and then serves the page again", async () => {
    const { save, change, overview, requestsOf, page } = await indexed();
    await save(content([prose("Later")], { savedBy: [OTHER_RUN] }));
    expect(texts(await overview())).toContain("Later");
    await change(() => ({ minutes: 5 }));
    expect(await overview()).toMatchObject({ minutes: 5 });
    expect((await requestsOf(overview)).map(({ id }) => id)).not.toContain(page());
  });

  test("is not set back by a reader that was slower than a write", async () => {
    const setup = await indexed();
    const reader = slowReader(setup);
    await reader.hasRead;
    await setup.change(() => ({ minutes: 5 }));
    await reader.finish();
    expect(await setup.overview()).toMatchObject({ minutes: 5 });
  });

  test("loses a session that is withdrawn or deleted, and expires", async () => {
    const [withdrawn, deleted, left] = [await indexed(), await indexed(), await indexed()];
    expect(await left.stored()).toContain("Joins");
    await (await withdrawn.open()).withdrawSession(withdrawn.maya, await withdrawn.read());
    deleted.notion.remove(deleted.notion.node(deleted.page()));
    await deleted.overview();
    left.clock.advance(30 * DAY);
    for (const { stored } of [withdrawn, deleted, left]) expect(await stored()).not.toContain("Joins");
  });

  test("is erased with the student, and a slower reader cannot fill it again", async () => {
    const setup = await indexed();
    const { notion, maya, records, open, overview, stored } = setup;
    records.delete = () => Promise.reject(new AppError("storage_denied", "No."));
    const stale = await open();
    await stale.roster();
    const reader = slowReader(setup);
    await reader.hasRead;
    await (await open()).eraseStudent(maya);
    await reader.finish();
    await expect(stale.sessions(maya, { reread: "overview" })).rejects.toMatchObject({ code: "student_not_found" });
    expect(await stored()).not.toContain("Joins");

    notion.node(maya.recordId).inTrash = false;
    await overview();
    expect(await stored()).toContain("Joins");
  });

  test("is only a miss when it is damaged, unreadable or unwritable", async () => {
    const { maya, records, open, overview } = await indexed();
    const expected = await overview();
    const collection = `notion-index.${maya.id}` as const;
    const [{ key, revision }] = (await records.list(collection, { limit: 1 })).items;
    await records.put(collection, key, { value: { v: 2, entries: 7 }, createdAt: 0 }, revision);
    expect(await overview()).toEqual(expected);

    const refuse = () => Promise.reject(new AppError("storage_unavailable", "Down."));
    records.put = refuse;
    await (await open()).changeSession(maya, expected, { ...contentOf(expected), minutes: 5 });
    expect(await overview()).toMatchObject({ minutes: 5 });
    records.get = refuse;
    expect(await overview()).toMatchObject({ minutes: 5 });
    await expect((await open()).eraseStudent(maya)).rejects.toMatchObject({ code: "storage_unavailable" });
  });

  test("lets listings with a deadline stop on time and carry on", async () => {
    const { clock, notion, addStudent, open } = storeSetup();
    const students = ["Ana", "Ben", "Cy"].map((name) => addStudent(name, weekly(40)));
    clock.advance(HOUR);
    const unread = [];
    while (unread.at(-1) !== 0 && unread.length < 9) {
      const [store, until] = [await open(), clock.now() + 15 * SECOND];
      const lists = await Promise.all(students.map((each) => store.sessions(each, { reread: "overview", until })));
      expect(lists.map((list) => list.sessions.length + list.unread)).toEqual([40, 40, 40]);
      // Those that were already waiting for the rate limit still go.
      expect(notion.requests.filter(({ at }) => at > until).length).toBeLessThanOrEqual(3);
      unread.push(lists.reduce((sum, list) => sum + list.unread, 0));
    }
    expect([unread[0] > 0, unread.at(-1)]).toEqual([true, 0]);
    const late = await (await open()).sessions(students[0], { reread: "overview", until: clock.now() - 1 });
    expect(late).toEqual({ sessions: [], incomplete: false, unread: 40 });
  });
});
