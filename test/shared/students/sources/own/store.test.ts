import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { systemClock as clock } from "../../../../../shared/base/clock.ts";
import { AppError } from "../../../../../shared/base/errors.ts";
import { fileRecords } from "../../../../../shared/storage/file-records.ts";
import { exampleStudent } from "../../../../../shared/students/sources/example/file.ts";
import { ownStore } from "../../../../../shared/students/sources/own/store.ts";
import { memoryRecords } from "../../../../support/memory-stores.ts";
import { tempFolder } from "../../../../support/temp.ts";

const content = (key, date = "2026-03-03") => ({
  when: { date },
  attendance: "held",
  lines: [{ kind: "paragraph", text: "SECRET" }],
  savedBy: [key],
});

/** `through` opens the same store with some of the record store's methods replaced. */
async function setUp() {
  const records = memoryRecords(clock);
  const through = (methods = {}) => ownStore({ records: { ...records, ...methods }, clock });
  const store = await through();
  const add = (name) => store.addStudent({ key: name, name, facts: {}, background: "" });
  const [ana, ben] = [await add("Ana"), await add("Ben")];
  const id = await store.saveSession(ana, content("run_1"));
  const countOf = async (student) => (await store.sessions(student, {})).sessions.length;
  return { records, through, store, ana, ben, id, countOf };
}

describe("the own store", () => {
  it("reads one student's sessions without reading another's", async () => {
    const { records, through, store, ana, ben } = await setUp();
    await store.saveSession(ben, content("run_2"));
    const listed = [];
    const counting = await through({
      list: (collection, page) => listed.push(collection) && records.list(collection, page),
    });
    listed.length = 0;
    await counting.sessions(ana, {});
    expect(listed).toEqual([`sessions.${ana.id}`]);
  });

  it.each([0, 1, 2, 3])("has a session with exactly one student when a move stops after %i writes", async (writes) => {
    const { records, through, store, ana, ben, id, countOf } = await setUp();
    let left = writes;
    const put = (...args) =>
      left-- > 0 ? records.put(...args) : Promise.reject(new AppError("storage_unavailable", ""));
    const session = await store.session(ana, id);
    await expect((await through({ put })).moveSession(ana, ben, session, session)).rejects.toThrow();
    expect([await countOf(ana), await countOf(ben)]).toEqual(writes < 3 ? [1, 0] : [0, 1]);

    const [from, to] = writes < 3 ? [ana, ben] : [ben, ana];
    await store.moveSession(from, to, await store.session(from, id), session);
    expect([await countOf(from), await countOf(to)]).toEqual([0, 1]);
  });

  it("lets one of a move and an amendment from the same revision through", async () => {
    const { store, ana, ben, id, countOf } = await setUp();
    const session = await store.session(ana, id);
    const outcomes = await Promise.allSettled([
      store.moveSession(ana, ben, session, session),
      store.changeSession(ana, session, { ...session, minutes: 5 }),
    ]);
    expect(outcomes.map(({ reason }) => reason?.code).sort()).toEqual(["changed_meanwhile", undefined]);
    expect((await countOf(ana)) + (await countOf(ben))).toBe(1);
  });

  it("says that a student's sessions are incomplete when a file is damaged", async () => {
    const home = tempFolder();
    const store = await ownStore({ records: fileRecords(home, clock), clock });
    const ana = await store.addStudent({ key: "Ana", name: "Ana", facts: {}, background: "" });
    const id = await store.saveSession(ana, content("run_1"));
    writeFileSync(join(home, "records", `sessions.${ana.id}`, `${id}.json`), "{");
    expect(await store.sessions(ana, { reread: "overview" })).toMatchObject({ sessions: [], incomplete: true });
  });

  it("does not bring back a withdrawn session when its save is repeated", async () => {
    const { store, ana, id, countOf } = await setUp();
    await store.withdrawSession(ana, await store.session(ana, id));
    await store.saveSession(ana, content("run_1"));
    expect(await countOf(ana)).toBe(0);
  });

  it("undoes a write that lands after its student was erased", async () => {
    const { records, through, store, ana } = await setUp();
    let isFirst = true;
    const late = await through({
      async put(...args) {
        if (isFirst) await store.eraseStudent(ana);
        isFirst = false;
        return records.put(...args);
      },
    });
    await expect(late.saveSession(ana, content("run_2", "2026-03-10"))).rejects.toMatchObject({
      code: "student_not_found",
    });
    await expect(store.addStudent({ key: "Ana", name: "Ana", facts: {}, background: "" })).rejects.toThrow(/erased/);
    expect(JSON.stringify(await records.list(`sessions.${ana.id}`, { limit: 10 }))).not.toContain("SECRET");
  });

  it.each([0, 1])(
    "keeps no notes of an erased student when the erase comes before write %i of a save that then dies",
    async (at) => {
      const { records, through, store, ana } = await setUp();
      let writes = 0;
      const dying = await through({
        async put(...args) {
          if (writes++ < at) return records.put(...args);
          await store.eraseStudent(ana);
          await records.put(...args);
          throw new Error("Killed");
        },
      });
      await expect(dying.saveSession(ana, content("run_2", "2026-03-10"))).rejects.toThrow("Killed");
      expect(JSON.stringify(await records.list(`sessions.${ana.id}`, { limit: 10 }))).not.toContain("SECRET");
    },
  );

  it("shows students who were added under the example profile under own, and not the file's, even if changed", async () => {
    const { records } = await setUp();
    const fileStudents = [
      exampleStudent.parse({ recordId: "x", name: "Invented", path: "UX Design", meets: "Mondays" }),
    ];
    const example = await ownStore({ records, clock, fileStudents });
    await example.changeStudent((await example.roster())[0], { facts: { status: "paused", meets: null } });
    expect((await example.roster())[0].facts).toEqual({ path: "UX Design", status: "paused" });
    const own = await ownStore({ records, clock, fileStudents, hideFileStudents: true });
    expect((await own.roster()).map(({ name }) => name).sort()).toEqual(["Ana", "Ben"]);
  });
});
