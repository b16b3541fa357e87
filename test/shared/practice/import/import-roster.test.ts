import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { systemClock } from "../../../../shared/base/clock.ts";
import { AppError } from "../../../../shared/base/errors.ts";
import { importRoster, rosterImport } from "../../../../shared/practice/import/import-roster.ts";
import { readRoster } from "../../../../shared/practice/import/read-roster.ts";
import { ownStore } from "../../../../shared/students/sources/own/store.ts";
import { memoryRecords } from "../../../support/memory-stores.ts";

const AT = { now: Date.parse("2026-12-22T12:00:00Z"), timeZone: "Europe/London" };
const ROSTER = readFileSync(new URL("roster.csv", import.meta.url), "utf8");

const emptyStore = () => ownStore({ records: memoryRecords(systemClock), clock: systemClock });
const run = async (store, csv, options) =>
  rosterImport.parse(await importRoster(store, readRoster(Buffer.from(csv), AT), options));
const counts = ({ added, updated, unchanged, left }) => [added.length, updated.length, unchanged.length, left];
const named = async (store, name) => (await store.roster()).find((student) => student.name === name);

/** As when students are Notion pages: the list tells only their names. */
const withBareRoster = (store) => ({
  ...store,
  roster: async () => (await store.roster()).map((student) => ({ ...student, facts: {} })),
});

describe.each([
  ["lists facts", emptyStore],
  ["lists only names", async () => withBareRoster(await emptyStore())],
])("into a store that %s", (_, open) => {
  async function storeWith(csv) {
    const store = await open();
    await run(store, csv);
    return store;
  }
  const factsOf = async (store, name) => (await store.student(await named(store, name))).facts;

  it("adds everyone once", async () => {
    const store = await open();
    expect(counts(await run(store, ROSTER))).toEqual([14, 0, 0, 0]);
    expect(counts(await run(store, ROSTER.replace("17.5", '"17,50"')))).toEqual([0, 0, 14, 0]);
    expect(await store.roster()).toHaveLength(14);
    expect(await factsOf(store, "Grace Kim")).toMatchObject({ meets: "Wed 10:00", rate: "30", payer: "funded" });
  });

  it("changes what differs, and leaves what an empty cell does not give", async () => {
    const store = await storeWith("Name,Rate,Path\nBen Carter,35,Ops");
    const { updated } = await run(store, "Name,Rate,Path,Status,Minutes\nBen Carter,40,,active,30");
    expect(updated).toMatchObject([{ line: 2, fields: ["sessionMinutes", "rate"] }]);
    expect(await factsOf(store, "Ben Carter")).toEqual({ rate: "40", path: "Ops", sessionMinutes: 30 });
  });

  it("writes nothing in a dry run", async () => {
    const store = await storeWith("Name,Rate\nBen Carter,35");
    const result = await run(store, ROSTER, { dryRun: true });
    expect(counts(result)).toEqual([13, 1, 0, 0]);
    expect(await store.roster()).toHaveLength(1);
    expect(await factsOf(store, "Ben Carter")).toEqual({ rate: "35" });
  });

  it("follows an email to a new name, and a name to a new email, and says so", async () => {
    const store = await storeWith("Name,Email\nAnn Lee,ann@example.com\nBen,ben@example.com");
    const result = await run(store, "Name,Email\nAnn Park,ANN@example.com\nBen,b2@example.com");
    expect(result.updated.map(({ fields }) => fields)).toEqual([["name"], ["email"]]);
    expect(result.warnings.map(({ message }) => message)).toEqual([
      expect.stringContaining('"Ann Lee"'),
      expect.stringContaining("ben@example.com"),
    ]);
    expect((await store.roster()).map(({ name }) => name).sort()).toEqual(["Ann Park", "Ben"]);
  });

  it("goes by the ID before anything else", async () => {
    const store = await storeWith("Name\nSam Lee");
    const { id } = await named(store, "Sam Lee");
    const result = await run(store, `ID,Name,Rate\n,Sam Lee,30\n${id},Sam Lee,40`);
    expect(result).toMatchObject({ added: [{ line: 2 }], updated: [{ line: 3, id }] });
  });

  it("keeps two students of one name apart by email", async () => {
    const store = await storeWith("Name,Email,Rate\nSam Lee,a@example.com,30");
    const both = "Name,Email,Rate\nSam Lee,b@example.com,40\nSam Lee,a@example.com,30";
    expect(await run(store, both)).toMatchObject({ added: [{ line: 2 }], unchanged: [{ line: 3 }] });
    expect(counts(await run(store, both))).toEqual([0, 0, 2, 0]);
    await expect(run(store, "Name\nAnn\nSam Lee")).rejects.toThrow("Line 3 fits 2 of your students");
    expect(await store.roster()).toHaveLength(2);
  });

  it("keeps a brother and a sister apart, though they share an email", async () => {
    const store = await storeWith("Name,Email\nAnn Lee,mum@example.com");
    const both = "Name,Email\nBen Lee,mum@example.com\nAnn Lee,mum@example.com";
    expect(counts(await run(store, both))).toEqual([1, 0, 1, 0]);
    expect(counts(await run(store, both))).toEqual([0, 0, 2, 0]);
  });

  it.each([
    ["Name,Email\nAnn,\nSam Lee,a@example.com\nSam Lee,b@example.com", "Line 3 and line 4 could each be"],
    [`Name,ID\nAnn,\nSam Lee,stu_${"0".repeat(16)}`, "Line 3 has the ID stu_0000000000000000, which no student has"],
  ])("changes nothing when a row is unclear: %j", async (csv, message) => {
    const store = await storeWith("Name\nSam Lee");
    await expect(run(store, csv)).rejects.toThrow(message);
    expect(await store.roster()).toHaveLength(1);
  });

  it("adds to a background once, and replaces none of it", async () => {
    const store = await storeWith("Name,Background\nBen,A nurse.");
    const csv = "Name,Background\nBen,Likes SQL.";
    await Promise.all([run(store, csv), run(store, csv)]);
    expect((await store.student(await named(store, "Ben"))).background).toBe("A nurse.\n\nLikes SQL.");
  });
});

it("refuses a row with one student's name and another's email", async () => {
  const store = await emptyStore();
  await run(store, "Name,Email\nAnn,ann@example.com\nBen,");
  await expect(run(store, "Name,Email\nBen,ann@example.com")).rejects.toThrow(
    "Line 2 has the name of one student and the email of another",
  );
});

describe("repeating an import", () => {
  it("finishes one that failed just after a write", async () => {
    const store = await emptyStore();
    const addStudent = async (student) => {
      const added = await store.addStudent(student);
      if (student.name === "Dev Patel") throw new AppError("storage_unavailable", "Try again.");
      return added;
    };
    await expect(run({ ...store, addStudent }, ROSTER)).rejects.toThrow("Try again.");
    expect(counts(await run(store, ROSTER))).toEqual([9, 0, 5, 0]);
  });

  it("adds nobody twice when two run at once, and adds an erased student anew", async () => {
    const store = await emptyStore();
    const twice = () => Promise.all([run(store, ROSTER), run(store, ROSTER)]);
    await twice();
    const erased = await named(store, "Rob Ellis");
    await store.eraseStudent(erased);
    await twice();
    expect(await store.roster()).toHaveLength(14);
    expect((await named(store, "Rob Ellis")).id).not.toBe(erased.id);
  });

  it("adds a student under a name that another once had", async () => {
    const store = await emptyStore();
    await run(store, "Name\nSam");
    await store.changeStudent(await named(store, "Sam"), { name: "Sam Lee" });
    await run(store, "Name\nSam\nSam Lee");
    expect((await store.roster()).map(({ name }) => name).sort()).toEqual(["Sam", "Sam Lee"]);
  });

  it("stops at its time limit, and goes on from that line", async () => {
    const store = await emptyStore();
    const progress = [];
    const onProgress = (done, total) => progress.push(`${done}/${total}`);
    const first = await run(store, ROSTER, { until: 2, clock: { now: () => progress.length }, onProgress });
    expect([counts(first), first.nextLine, progress]).toEqual([[3, 0, 0, 11], 5, ["1/14", "2/14", "3/14"]]);
    expect(counts(await run(store, ROSTER, { fromLine: first.nextLine }))).toEqual([11, 0, 0, 0]);
  });
});

it("gives IDs that cannot be worked out from the roster", async () => {
  const [one, other] = await Promise.all([1, 2].map(async () => run(await emptyStore(), "Name\nBen")));
  expect(one.added[0].id).not.toBe(other.added[0].id);
});
