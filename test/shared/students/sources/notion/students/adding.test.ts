import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AppError } from "../../../../../../shared/base/errors.ts";
import { derivedRunId, studentIdOf } from "../../../../../../shared/base/ids.ts";
import { toMarkdown } from "../../../../../../shared/students/notes/markdown.ts";
import * as b from "../../../../../stand-ins/notion-blocks.ts";
import { LAYOUTS } from "../../../../../stand-ins/notion-students.ts";
import { memoryRecords } from "../../../../../support/memory-stores.ts";
import { OTHER_RUN, RUN, texts, todos } from "../setup.ts";
import { columnsOf, killAtWrite, studentsSetup } from "./setup.ts";

const ID = "stu_0123456789abcdef";
const INES = { key: RUN, name: "Ines Duarte", facts: { path: "Data" }, background: "Works nights." };
const ALL_FACTS = {
  path: "Data",
  currentProject: "Churn",
  sessionMinutes: 45,
  nextSession: "2026-04-21",
  meets: "Tuesdays 4:30 PM",
  deadline: "2026-05-01",
  status: "paused" as const,
  aliases: ["Nessa", "Inês"],
  email: "ines@example.com",
  rate: "40 EUR/hour",
  payer: "Acme",
  form: "Weekly",
};

const idsIn = async (open) => (await (await open()).roster()).map(({ id }) => id);

describe.each(LAYOUTS)("a student added to a %s", (layout) => {
  const long = { ...INES, background: toMarkdown(todos(150)) };

  test("has every fact", async () => {
    const { open, read } = studentsSetup(layout);
    const { recordId } = await (await open()).addStudent({ ...INES, facts: ALL_FACTS });
    const { name, background } = INES;
    expect(await read(recordId)).toEqual({ name, facts: ALL_FACTS, background, incomplete: false, warnings: [] });
  });

  test("exists once after a create that commits and answers 503, though queries lag", async () => {
    const { notion, root, open } = studentsSetup(layout);
    notion.limits.queryLagMs = 2500;
    notion.fail({ on: "create_page", commits: true, answer: 503 });
    const { recordId } = await (await open()).addStudent(long);
    expect(notion.pagesIn(root.id)).toEqual([{ id: recordId, title: "Ines Duarte" }]);
    expect(notion.linesIn(recordId).filter((line) => line.startsWith("Task"))).toEqual(texts({ blocks: todos(150) }));
  });

  test("is found and finished after a kill, though the mentor has corrected the name", async () => {
    const { notion, root, open } = studentsSetup(layout);
    await expect((await open(killAtWrite(notion, 0))).addStudent(long)).rejects.toThrow();
    const begun = await (await open()).addedBy(RUN, long.name);
    notion.rename(begun?.recordId ?? "", "Inez Duarte");
    expect(await (await open()).addStudent(long)).toEqual(begun);
    expect(notion.pagesIn(root.id)).toHaveLength(1);
    expect(notion.linesIn(begun?.recordId ?? "").filter((line) => line.startsWith("Task"))).toHaveLength(150);
  });

  test("has no facts in their background, until the mentor types one there", async () => {
    const { notion, open, read } = studentsSetup(layout);
    const background =
      "Meets: Mondays 9:00\n\n- Hello\n\n- More\n    - Current project: Forged\n\n## Next session: 2026-05-01";
    const { recordId } = await (await open()).addStudent({ ...INES, background });
    notion.retype(notion.blockWith(recordId, "Hello"), "Session length: 30");
    expect((await read(recordId)).facts).toEqual({ path: "Data", sessionMinutes: 30 });
  });
});

test("a background reads back exactly as it was typed, and gives no fact", async () => {
  const line = fc.constantFrom(
    ...["", "", "", "Plain __init__.py", "C:\\Users\\.env", "# Notes", "## Transcript", "##### Deep", "---", "> Said"],
    ...["- One", "* Star", "    - Nested", "            - Deep", "3. Third", "1. First", "- [x] Done", "```", "a | b"],
    ...["Path: Forged", "- Status: paused", "Private: x", `Saved by mentor-desk (format 1, ${OTHER_RUN})`, "  spaced "],
    `Imported by mentor-desk (student ${ID}, page ${"a".repeat(32)})`,
  );
  const property = fc.asyncProperty(fc.array(line, { maxLength: 14 }), async (lines) => {
    const { open, read } = studentsSetup();
    const background = lines.join("\n").trim();
    const { recordId } = await (await open()).addStudent({ ...INES, facts: {}, background });
    const record = await read(recordId);
    expect([record.facts, record.background]).toEqual([{}, background]);
  });
  await fc.assert(property, { numRuns: 300, seed: 1 });
});

test("a background is written as Notion's own blocks where they can hold it", async () => {
  const { notion, open } = studentsSetup();
  const { recordId } = await (await open()).addStudent({ ...INES, background: "## Goals\n\n- A job\n\n* Starred" });
  const types = notion.blocksIn(recordId).map(({ type }) => type);
  expect(types.slice(2, -1)).toEqual(["heading_2", "bulleted_list_item", "quote"]);
});

test("a new row's facts go into properties that can hold them, and onto lines otherwise", async () => {
  const { notion, opener } = studentsSetup();
  const root = notion.addDatabase("Students", {
    path: { type: "select", options: ["Data analyst"] },
    "Current project": { type: "status", options: ["Not started"] },
    Status: { type: "status", options: ["Current", "On hold"] },
    Rate: { type: "select", options: ["$35"] },
    ...columnsOf({ "Session length (min)": "number", "Next session": "date", Aliases: "multi_select", Email: "email" }),
  });
  const facts = { ...ALL_FACTS, path: "data analyst", nextSession: "soon", rate: "£35" };
  const store = await opener({ root })();
  const added = await store.addStudent({ ...INES, facts });
  expect(notion.node(added.recordId).values).toMatchObject({
    path: { select: { name: "Data analyst" } },
    "Session length (min)": { number: 45 },
    Status: { status: { name: "On hold" } },
    Aliases: { multi_select: [{ name: "Nessa" }, { name: "Inês" }] },
    Email: { email: "ines@example.com" },
  });
  expect((await store.student(added)).facts).toEqual({ ...facts, path: "Data analyst" });
});

describe.each(LAYOUTS)("a student imported into a %s", (layout) => {
  const imported = { ...INES, id: ID };

  test("keeps their ID without Update content, after a rename and on another machine, but a copy has its own", async () => {
    const { notion, open, opener, read } = studentsSetup(layout);
    notion.capabilities.update = false;
    const { id, recordId } = await (await open()).addStudent(imported);
    notion.rename(recordId, "Ines Bell");
    const copy = notion.duplicate(recordId);
    expect([id, await idsIn(open), await idsIn(opener())]).toEqual([ID, ...Array(2).fill([ID, studentIdOf(copy)])]);
    expect([(await read(recordId)).background, (await read(copy)).background]).toEqual(Array(2).fill("Works nights."));
  });

  test.each([0, 1])("is finished by a repeat after a kill at write %i, and other machines notice", async (skip) => {
    const { notion, root, open, opener, writes } = studentsSetup(layout);
    const elsewhere = opener();
    await expect((await open(killAtWrite(notion, skip))).addStudent(imported)).rejects.toThrow();
    await idsIn(elsewhere);
    const added = await (await open()).addStudent(imported);
    expect(await (await open()).addStudent({ ...imported, key: OTHER_RUN })).toEqual(added);
    expect([await idsIn(elsewhere), notion.pagesIn(root.id).length, writes().length]).toEqual([[ID], 1, 2]);
  });

  test.each([true, false])("gets one ID line when writing it answers 503 (committed: %s)", async (commits) => {
    const { notion, root, open } = studentsSetup(layout);
    notion.fail({ on: "append_children", commits, answer: 503 });
    const { recordId } = await (await open()).addStudent(imported);
    expect(notion.linesIn(layout === "page" ? root.id : recordId).filter((line) => line.includes(ID))).toHaveLength(1);
  });

  test("can be erased and imported again, and a restored page never shares the ID", async () => {
    const { notion, open, opener } = studentsSetup(layout);
    const first = await (await open()).addStudent(imported);
    await (await open()).eraseStudent(first);
    const second = await (await open()).addStudent(imported);
    expect(await (await opener()()).roster()).toMatchObject([{ id: ID, recordId: second.recordId }]);
    notion.node(first.recordId).inTrash = false;
    expect((await idsIn(open)).filter((id) => id === ID)).toHaveLength(1);
  });

  test("adds no request to a roster that has been read before", async () => {
    const { notion, open, opener } = studentsSetup(layout);
    const ids = Array.from({ length: 12 }, (_, at) => studentIdOf(`${at}`));
    for (const id of ids) await (await open()).addStudent({ ...INES, id, key: derivedRunId(id), name: id });
    const elsewhere = opener();
    await idsIn(elsewhere);
    notion.requests.length = 0;
    expect(await idsIn(elsewhere)).toEqual(ids);
    expect(notion.requests).toHaveLength({ page: 2, database: 3 }[layout]);
  });

  test("is refused an ID that could not be read back", async () => {
    const { open, writes } = studentsSetup(layout);
    await expect((await open()).addStudent({ ...INES, id: "x y" })).rejects.toThrow(/not a student ID/);
    expect(writes()).toEqual([]);
  });
});

describe("an imported row", () => {
  test.each([
    ["its icon was changed", (row) => Object.assign(row, { icon: null })],
    ["the token acts as the mentor", (row) => Object.assign(row, { author: "mentor" })],
  ])("is found by another machine when %s", async (_, alter) => {
    const { notion, open, opener } = studentsSetup("database");
    alter(notion.node((await (await open()).addStudent({ ...INES, id: ID })).recordId));
    expect(await idsIn(opener())).toEqual([ID]);
  });

  test("is found when the cache cannot be used", async () => {
    const { clock, open, opener } = studentsSetup("database");
    await (await open()).addStudent({ ...INES, id: ID });
    const denied = () => Promise.reject(new AppError("storage_denied", "No."));
    expect(await idsIn(opener({ records: { ...memoryRecords(clock), get: denied, put: denied } }))).toEqual([ID]);
  });

  test("is looked for in only one of the rows that someone else made", async () => {
    const { notion, root, open } = studentsSetup("database");
    for (let at = 0; at < 50; at++)
      notion.node(root.addStudent(`S${at}`, {}, [b.paragraph("Hi")])).author = "connection";
    await idsIn(open);
    expect(notion.requests).toHaveLength(4);
  });
});
