import { describe, expect, test } from "vitest";
import { studentIdOf } from "../../../../../../shared/base/ids.ts";
import { findStudent } from "../../../../../../shared/students/match.ts";
import * as b from "../../../../../stand-ins/notion-blocks.ts";
import { LAYOUTS } from "../../../../../stand-ins/notion-students.ts";
import { columnsOf, ref, studentsSetup } from "./setup.ts";

const names = async (open) => (await (await open()).roster()).map(({ name }) => name);

describe.each(LAYOUTS)("a %s of students", (layout) => {
  test("lists all of 500 students, though pages of results come short", async () => {
    const { notion, root, open } = studentsSetup(layout);
    const all = Array.from({ length: 500 }, (_, at) => `Student ${at}`);
    for (const name of all) root.addStudent(name);
    notion.limits.pageSize = 73;
    expect(await names(open)).toEqual(all);
  });

  test("joins a name that is split over two pieces, and keeps two Mayas apart", async () => {
    const { root, open } = studentsSetup(layout);
    const okafor = root.addStudent(["Maya Oka", "for"]);
    root.addStudent("Maya Lindqvist");
    const roster = await (await open()).roster();
    expect(findStudent(roster, "maya okafor").recordId).toBe(okafor);
    expect(() => findStudent(roster, "Maya")).toThrow(expect.objectContaining({ code: "student_ambiguous" }));
  });

  test("a renamed student keeps their ID, and the next run sees the new name", async () => {
    const { notion, root, open } = studentsSetup(layout);
    const recordId = root.addStudent("Maya Okafor");
    const id = studentIdOf(recordId);
    expect(await (await open()).roster()).toEqual([{ recordId, id, name: "Maya Okafor", facts: {} }]);
    notion.rename(recordId, "Maya Bell");
    expect(await (await open()).roster()).toEqual([{ recordId, id, name: "Maya Bell", facts: {} }]);
  });

  test("leaves out students in the trash and pages with no name", async () => {
    const { notion, root, open } = studentsSetup(layout);
    root.addStudent("Kept");
    root.addStudent("");
    const gone = root.addStudent("Gone");
    notion.node(gone).inTrash = true;
    expect(await names(open)).toEqual(["Kept"]);
    await expect((await open()).student(ref(gone))).rejects.toMatchObject({ code: "student_not_found" });
  });

  test.each([
    ["unshared", "notion_not_shared", /NOTION_ROOT is not shared.*Connections/],
    ["inTrash", "invalid_setting", /NOTION_ROOT is in Notion's trash/],
  ])("says so when the root is %s", async (state, code, message) => {
    const { notion, root, open } = studentsSetup(layout);
    notion.node(root.id)[state] = true;
    await expect(names(open)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });
});

test("finds students in the root's toggles and columns, but not in a synced copy of another page", async () => {
  const { notion, root, open } = studentsSetup();
  const [elsewhere = ""] = notion.add(notion.addPage(undefined, "Home"), b.synced(b.page("Recipes")));
  notion.add(root.id, b.toggle("Active", b.page("Ana")), b.columns([b.page("Ben")], [b.page("Cy")]));
  notion.add(root.id, b.syncedCopy(elsewhere));
  expect(await names(open)).toEqual(["Ana", "Ben", "Cy"]);
});

test("reads every data source of a database, without archived rows", async () => {
  const { notion, root, open } = studentsSetup("database");
  root.addStudent("Ana");
  notion.node(root.addStudent("Archived")).archived = true;
  notion.addPage(notion.addSource(root.id), "Ben");
  expect(await names(open)).toEqual(["Ana", "Ben"]);
});

test("a query that Notion cut short is no roster", async () => {
  const { notion, root, open } = studentsSetup("database");
  for (const name of ["Ana", "Ben", "Cy"]) root.addStudent(name);
  notion.limits.queryRows = 2;
  await expect(names(open)).rejects.toMatchObject({ code: "roster_incomplete" });
});

test("names a root that is a linked view or a mere block", async () => {
  const { notion, root, open, opener } = studentsSetup("database");
  notion.node(root.id).children = [];
  await expect(names(open)).rejects.toThrow(/linked view/);
  const [block] = notion.add(notion.addPage(undefined, "Home"), b.paragraph("Students"));
  await expect(names(opener({ root: block }))).rejects.toThrow(/names a block/);
});

describe("facts", () => {
  async function recordWith(...body: b.Draft[]) {
    const { root, open } = studentsSetup();
    return (await open()).student(ref(root.addStudent("Maya Okafor", {}, body)));
  }

  test("come from labelled lines in any case and container, and the rest is background", async () => {
    const record = await recordWith(
      b.paragraph(["**PA", "TH**: Data\nWorks nights."]),
      b.callout("📁 current project: Churn model"),
      b.table(["Session length", "45 min"], ["Employer", "A bakery"]),
      b.toggle("Schedule", b.bullet("Meets: Tuesdays 4:30 PM")),
      b.paragraph([
        "Next session: ",
        b.dateMention("2026-04-21T16:30:00.000", { shown: "@Tomorrow", zone: "Europe/Paris" }),
      ]),
      b.paragraph("Path: a later thought"),
    );
    expect(record.facts).toEqual({
      path: "Data",
      currentProject: "Churn model",
      sessionMinutes: 45,
      meets: "Tuesdays 4:30 PM",
      nextSession: "2026-04-21T14:30:00.000Z",
    });
    expect(record.background).toBe("Works nights.\n\nEmployer | A bakery\n\nSchedule\n\nPath: a later thought");
  });

  test.each([
    ["60", 60],
    ["1 hour", 60],
    ["1.5h", 90],
    ["1h 15", 75],
    ["1 hour and 30 minutes", 90],
    ["1:30", 90],
    ["half an hour", 30],
    ["about 50 minutes", 50],
    ["long", undefined],
    ["9000", undefined],
  ])("a session length of %j is %s minutes", async (written, minutes) => {
    expect((await recordWith(b.paragraph(`Session length: ${written}`))).facts.sessionMinutes).toBe(minutes);
  });

  test("a transcript on the student's page gives neither facts nor background", async () => {
    const record = await recordWith(
      b.heading(2, "Intake transcript"),
      b.paragraph("Path: SPOKEN"),
      b.heading(2, "Goals"),
      b.paragraph("A first job"),
    );
    expect(record).toEqual({
      name: "Maya Okafor",
      facts: {},
      background: "## Goals\n\nA first job",
      incomplete: false,
      warnings: [],
    });
  });

  test.each([
    ["rich_text", b.pieces(["Da", "ta"])],
    ["select", { name: "Data" }],
    ["status", { name: "Data" }],
    ["multi_select", [{ name: "Data" }]],
    ["formula", { type: "string", string: "Data" }],
    ["rollup", { type: "array", array: [{ type: "select", select: { name: "Data" } }] }],
  ])("come from a %s property, which wins over a line", async (type, value) => {
    const { notion, opener } = studentsSetup();
    const root = notion.addDatabase("Students", { "learning PATH": { type } });
    const student = notion.addPage(root, "Ana", [b.paragraph("Path: Old")], { "learning PATH": { [type]: value } });
    expect((await (await opener({ root })()).student(ref(student))).facts).toEqual({ path: "Data" });
  });

  test("follow a relation, keep other properties from the model, and admit a relation they cannot see", async () => {
    const { notion, opener } = studentsSetup();
    const columns = { Path: { type: "relation" }, Goals: { type: "rich_text" }, Address: { type: "rich_text" } };
    const root = notion.addDatabase("Students", columns);
    const path = notion.addPage(notion.addDatabase("Paths"), "Data");
    const student = notion.addPage(root, "Ana", [], {
      Path: { relation: [{ id: path }] },
      Goals: { rich_text: b.pieces("A first job") },
      Address: { rich_text: b.pieces("1 High Street") },
    });
    const read = async () => (await opener({ root })()).student(ref(student));
    expect(await read()).toEqual({
      name: "Ana",
      facts: { path: "Data" },
      background: "Goals: A first job",
      incomplete: false,
      warnings: [],
    });
    notion.node(path).unshared = true;
    expect(await read()).toEqual({
      name: "Ana",
      facts: {},
      background: "Goals: A first job",
      incomplete: true,
      warnings: [expect.objectContaining({ code: "unshared_relation" })],
    });
  });
});

describe.each(LAYOUTS)("facts for models, in a %s", (layout) => {
  test("no line of an address, a rate, a payer or a form stays in the background", async () => {
    const { root, read } = studentsSetup(layout);
    const student = root.addStudent("Ana", {}, [
      b.paragraph("Rate: £35\nWorks nights.\nRate: £40 from May"),
      b.bullet("E-mail: ana@example.com"),
      b.table(["Payer", "Acme", "invoice monthly"], ["Contact", "Email: other@example.com"]),
      b.block("quote", { rich_text: b.pieces("Form: https://example.com/f") }),
      b.toggle("Rate:", b.paragraph("£50 at weekends")),
    ]);
    expect(await read(student)).toMatchObject({
      facts: { rate: "£35", email: "ana@example.com", payer: "Acme" },
      background: "Works nights.\n\nContact",
    });
  });

  test("an unknown status word is background, and the student is active", async () => {
    const { root, read } = studentsSetup(layout);
    const { facts, background } = await read(root.addStudent("Ana", {}, [b.paragraph("Status: waiting for a visa")]));
    expect([facts, background]).toEqual([{}, "Status: waiting for a visa"]);
  });
});

test("a roster has the facts that its rows tell, at no request", async () => {
  const { notion, opener } = studentsSetup();
  const types = { Status: "status", Aliases: "multi_select", Email: "email", Rate: "number", Path: "relation" };
  const root = notion.addDatabase("Students", columnsOf({ ...types, Goals: "rich_text" }));
  notion.addPage(root, "Tomasz", [], {
    Status: { status: { name: "On hold" } },
    Aliases: { multi_select: [{ name: "Tomek" }, { name: "Tom" }] },
    Email: { email: "t@example.com" },
    Rate: { number: 17.5 },
    Path: { relation: [{ id: notion.addPage(undefined, "Data") }] },
  });
  const ana = notion.addPage(root, "Ana", [], {
    Status: { status: { name: "Trial" } },
    Goals: { rich_text: b.pieces("A job\nRate: 30") },
  });
  const store = await opener({ root })();
  expect((await store.roster()).map(({ facts }) => facts)).toEqual([
    { status: "paused", aliases: ["Tomek", "Tom"], email: "t@example.com", rate: "17.5" },
    {},
  ]);
  expect(notion.requests).toHaveLength(3);
  expect((await store.student(ref(ana))).background).toBe("Status: Trial\n\nGoals: A job");
});

describe("warnings", () => {
  test.each(["formula", "rollup"])(
    "name a %s that Notion does not work out, if it is one that is read",
    async (type) => {
      const { notion, opener } = studentsSetup();
      const root = notion.addDatabase("Students", columnsOf({ Path: type, Score: type }));
      const value = { [type]: { type: "unsupported", unsupported: {} } };
      const student = notion.addPage(root, "Ana", [], { Path: value, Score: value });
      expect((await (await opener({ root })()).student(ref(student))).warnings).toEqual([
        { code: "unsupported_formula", message: expect.stringMatching(/"Path".*Simplify/) },
      ]);
    },
  );

  test("tell a relation to an unshared database, and a rollup over it, from empty ones", async () => {
    const { notion, opener } = studentsSetup();
    const target = notion.addDatabase("Paths");
    const root = notion.addDatabase("Students", {
      Path: { type: "relation", target },
      Deadline: { type: "rollup", through: "Path" },
    });
    const student = ref(notion.addPage(root, "Ana"));
    const warnings = async () => (await (await opener({ root })()).student(student)).warnings;
    expect(await warnings()).toEqual([]);
    notion.node(target).unshared = true;
    expect(await warnings()).toEqual([
      { code: "unshared_relation", message: expect.stringMatching(/"Path".*Connections/) },
      { code: "unshared_relation", message: expect.stringContaining('"Deadline"') },
    ]);
  });
});

test("names a linked view that Notion answers with 400", async () => {
  const { notion, root, open } = studentsSetup("database");
  notion.node(root.id).linked = true;
  await expect(names(open)).rejects.toMatchObject({
    code: "invalid_setting",
    message: expect.stringMatching(/linked view.*original database/),
  });
});
