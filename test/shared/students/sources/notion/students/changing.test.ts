import { describe, expect, test } from "vitest";
import { HOUR } from "../../../../../../shared/base/clock.ts";
import { studentRevision } from "../../../../../../shared/students/store.ts";
import * as b from "../../../../../stand-ins/notion-blocks.ts";
import { LAYOUTS } from "../../../../../stand-ins/notion-students.ts";
import { flatText } from "../../../../../stand-ins/notion-workspace.ts";
import { RUN } from "../setup.ts";
import { killAtWrite, ref, studentsSetup } from "./setup.ts";

const CANNOT_UPDATE = { code: "notion_cannot_update", message: expect.stringContaining('"Update content"') };

describe.each(LAYOUTS)("a student in a %s", (layout) => {
  function withAna() {
    const setup = studentsSetup(layout);
    const facts = { path: "Data", meets: "Fridays", sessionMinutes: 45 };
    return { ...setup, ana: setup.root.addStudent("Ana", facts, [b.paragraph("Works nights.")]) };
  }

  test("is renamed, and has facts set, added and cleared, which the same store then sees", async () => {
    const { open, ana } = withAna();
    const store = await open();
    await store.roster();
    const facts = { sessionMinutes: 30, status: "paused" as const, aliases: ["Annie", "Nan"] };
    const revision = studentRevision(await store.student(ref(ana)));
    await store.changeStudent(ref(ana), { name: "Ana Bell", facts: { ...facts, meets: null } }, revision);
    const { name, facts: read, background } = await store.student(ref(ana));
    expect([name, read, background]).toEqual(["Ana Bell", { ...facts, path: "Data" }, "Works nights."]);
  });

  test("is not changed from a stale revision, even by a store that has read it", async () => {
    const { notion, open, ana, writes } = withAna();
    const store = await open();
    const revision = studentRevision(await store.student(ref(ana)));
    notion.add(ana, b.paragraph("Has moved."));
    const changing = store.changeStudent(ref(ana), { name: "Ana Bell" }, revision);
    await expect(changing).rejects.toMatchObject({ code: "changed_meanwhile" });
    expect(writes()).toEqual([]);
  });

  test("gets a new fact without Update content, but no other change, nor half of one", async () => {
    const { notion, open, ana, change, read } = withAna();
    notion.capabilities.update = false;
    await expect(change(ana, { facts: { payer: "Acme", path: "Web" } })).rejects.toMatchObject(CANNOT_UPDATE);
    await expect((await open()).eraseStudent(ref(ana))).rejects.toMatchObject(CANNOT_UPDATE);
    await change(ana, { name: "Ana", facts: { rate: "£35", path: "Data" }, background: "Works nights." });
    expect((await read(ana)).facts).toEqual({ path: "Data", meets: "Fridays", sessionMinutes: 45, rate: "£35" });
  });

  test.each([true, false])("is changed once when every write first answers 503 (committed: %s)", async (commits) => {
    const { notion, ana, change, read } = withAna();
    for (const on of ["update_page", "update_block", "delete_block", "append_children"]) {
      notion.fail({ on, commits, answer: 503 });
    }
    await change(ana, { name: "Ana Bell", facts: { path: "Web", meets: null, payer: "Acme" } });
    expect((await read(ana)).facts).toEqual({ path: "Web", sessionMinutes: 45, payer: "Acme" });
    expect(notion.linesIn(ana).filter((line) => line === "Payer: Acme")).toHaveLength(1);
  });

  test("is erased into the trash, safely twice, and takes no write after that", async () => {
    const { notion, open, ana } = withAna();
    const [store, stale] = [await open(), await open()];
    await stale.roster();
    notion.fail({ on: "update_page", commits: true, answer: "drop" });
    const remains = await store.eraseStudent(ref(ana));
    expect(remains).toEqual([expect.stringMatching(/Notion's trash.*30 days/)]);
    expect([await store.eraseStudent(ref(ana)), await store.roster()]).toEqual([remains, []]);
    const changing = stale.changeStudent(ref(ana), { facts: { payer: "Acme" } });
    await expect(changing).rejects.toMatchObject({ code: "student_not_found" });
  });

  test("is not said to be in the trash when their page cannot be seen", async () => {
    const { notion, open, ana } = withAna();
    notion.node(ana).unshared = true;
    expect(await (await open()).eraseStudent(ref(ana))).toEqual([expect.stringMatching(/if it still exists/)]);
  });

  test("is not written to once the lease has run out", async () => {
    const { clock, open, ana, writes } = withAna();
    const store = await open(undefined, clock.now() - 1);
    await expect(store.changeStudent(ref(ana), { facts: { path: "Web" } })).rejects.toMatchObject({ code: "timeout" });
    await expect(store.eraseStudent(ref(ana))).rejects.toMatchObject({ code: "timeout" });
    expect(writes()).toEqual([]);
  });
});

describe("a fact line", () => {
  function withBody(...body: b.Draft[]) {
    const setup = studentsSetup();
    return { ...setup, ana: setup.root.addStudent("Ana", {}, body) };
  }

  test("is changed among other lines, which keep their formatting, links and mentions", async () => {
    const bold = { text: { content: "Path" }, annotations: { bold: true } };
    const link = { text: { content: "her site", link: { url: "https://example.com" } } };
    const email = { text: { content: "a@example.com", link: { url: "mailto:a@example.com" } } };
    const date = b.dateMention("2026-04-01");
    const { notion, ana, change, writes } = withBody(
      b.paragraph(["Met ", date, "\n", bold, ": Da", "ta\nMeets: Fridays\nEmail: ", email, "\nRate:\nSee ", link]),
    );
    await change(ana, { facts: { path: "Web", meets: null, email: "b@example.com", rate: "35" } });
    const pieces = notion.blocksIn(ana)[0]?.content.rich_text;
    expect(flatText(pieces)).toBe("Met \nPath: Web\nEmail: b@example.com\nRate: 35\nSee her site");
    expect(pieces).toEqual(expect.arrayContaining([bold, link, { type: "mention", mention: date.mention }]));
    expect([JSON.stringify(pieces).includes("mailto"), writes()]).toEqual([false, ["update_block"]]);
  });

  test("is changed and cleared in a table, whose other cells stay", async () => {
    const { notion, ana, change, read } = withBody(
      b.table(["Path", "Data", "since May"], ["Meets", "Fridays", "9:00"], ["Payer", "Acme", "monthly"]),
    );
    expect((await read(ana)).facts).toEqual({ path: "Data", meets: "Fridays | 9:00", payer: "Acme" });
    await change(ana, { facts: { path: "Web", meets: "Mondays 8:00", payer: null } });
    const rows = notion.blocksIn(ana).slice(1);
    expect(rows.map(({ content }) => (content.cells as unknown[]).map(flatText))).toEqual([
      ["Path", "Web", "since May"],
      ["Meets", "Mondays 8:00", ""],
      ["Payer", "", "monthly"],
    ]);
    expect((await read(ana)).facts).toEqual({ path: "Web", meets: "Mondays 8:00" });
  });

  test("is cleared without what is nested under it", async () => {
    const { ana, change, read } = withBody(b.bullet("Path: Data", b.bullet("Chosen in May")));
    await change(ana, { facts: { path: null } });
    expect(await read(ana)).toMatchObject({ facts: {}, background: "- Chosen in May" });
  });

  test("is added below the other facts, and leaves a status that means something else", async () => {
    const { notion, ana, change } = withBody(b.paragraph("Path: Data"), b.paragraph("Status: freelancer"));
    await change(ana, { facts: { status: "paused" } });
    expect(notion.linesIn(ana)).toEqual(["Path: Data", "Status: paused", "Status: freelancer"]);
  });

  test("is not cleared while another line would take its place", async () => {
    const { notion, ana, change } = withBody(b.paragraph("Path: Data"), b.paragraph("Path: maybe Web"));
    await expect(change(ana, { facts: { path: null } })).rejects.toThrow(/also gives "Path: maybe Web"/);
    await change(ana, { facts: { path: "AI" } });
    expect(notion.linesIn(ana)).toEqual(["Path: AI", "Path: maybe Web"]);
  });

  test("in a synced block is overruled for this student alone", async () => {
    const { notion, root, ana, change, read } = withBody(b.synced(b.paragraph("Rate: 35")));
    const ben = root.addStudent("Ben", {}, [b.syncedCopy(notion.blocksIn(ana)[0]?.id ?? "")]);
    await expect(change(ben, { facts: { rate: null } })).rejects.toThrow(/synced block/);
    await change(ana, { facts: { rate: "40" } });
    expect([(await read(ana)).facts, (await read(ben)).facts]).toEqual([{ rate: "40" }, { rate: "35" }]);
  });
});

describe("a property", () => {
  function withProperty(label: string, column: { type: string; options?: string[] }, value?: unknown) {
    const setup = studentsSetup();
    const root = setup.notion.addDatabase("Students", { [label]: column });
    return { ...setup, ana: setup.notion.addPage(root, "Ana", [], { [label]: { [column.type]: value } }) };
  }

  test.each([
    ["Path", { type: "formula" }, { type: "string", string: "Data" }, { path: "Web" }, /formula property/],
    ["Path", { type: "formula" }, { type: "string", string: "Data" }, { path: null }, /formula property/],
    ["Path", { type: "rollup" }, undefined, { path: "Web" }, /rollup property/],
    ["Path", { type: "relation" }, undefined, { path: "Web" }, /relation property/],
    ["Status", { type: "status", options: ["Active"] }, { name: "Active" }, { status: "paused" }, /no option "paused"/],
    ["Rate", { type: "number" }, 35, { rate: "£40" }, /cannot hold "£40"/],
  ])("%s, of %j, refuses before anything is changed", async (label, column, value, facts, message) => {
    const { ana, change, writes } = withProperty(label, column, value);
    await expect(change(ana, { name: "Ana Bell", facts: { ...facts, payer: "Acme" } })).rejects.toMatchObject({
      code: "invalid_request",
      message: expect.stringMatching(message),
    });
    expect(writes()).toEqual([]);
  });

  test("takes a time in the mentor's zone", async () => {
    const { ana, change, read } = withProperty("Next session", { type: "date" });
    await change(ana, { facts: { nextSession: "2026-04-21 16:30" } });
    expect((await read(ana)).facts).toEqual({ nextSession: "2026-04-21T20:30:00.000Z" });
  });

  test("that is empty and cannot hold the value gives way to a line, which later changes edit", async () => {
    const { notion, ana, change } = withProperty("Rate", { type: "number" });
    await change(ana, { facts: { rate: "£35" } });
    await change(ana, { facts: { rate: "40" } });
    expect(notion.linesIn(ana)).toEqual(["Rate: 40"]);
  });
});

describe("a background", () => {
  async function added() {
    const setup = studentsSetup();
    const student = { key: RUN, name: "Ana", facts: { path: "Data" }, background: "Old.\n\n- One\n    - Two" };
    const { recordId } = await (await setup.open()).addStudent(student);
    setup.clock.advance(HOUR);
    return { ...setup, ana: recordId };
  }

  test("that mentor-desk wrote is replaced, again and again, without piling up grey lines", async () => {
    const { notion, open, ana, change, read } = await added();
    notion.addPage(ana, "2026-03-03");
    for (const background of ["First.\nPath: Forged", "", "First.\nPath: Forged", "Last."]) {
      await change(ana, { background });
      expect(await read(ana)).toMatchObject({ facts: { path: "Data" }, background });
    }
    expect([notion.linesIn(ana).length, notion.pagesIn(ana).length]).toEqual([6, 1]);
    expect(await (await open()).addedBy(RUN, "Ana")).toMatchObject({ recordId: ana });
  });

  test.each([1, 2, 3])("is replaced by a repeat after a kill at write %i", async (skip) => {
    const { notion, open, ana, change, read } = await added();
    await expect(
      (await open(killAtWrite(notion, skip))).changeStudent(ref(ana), { background: "New." }),
    ).rejects.toThrow();
    await change(ana, { background: "New." });
    expect((await read(ana)).background).toBe("New.");
  });

  test("stays as it was without Update content", async () => {
    const { notion, ana, change } = await added();
    const before = notion.linesIn(ana);
    notion.capabilities.update = false;
    await expect(change(ana, { background: "New." })).rejects.toMatchObject(CANNOT_UPDATE);
    expect(notion.linesIn(ana)).toEqual(before);
  });

  test("keeps a fact that the mentor typed into it", async () => {
    const { notion, ana, change, read } = await added();
    notion.retype(notion.blockWith(ana, "Old."), "Rate: 35");
    await change(ana, { background: "New." });
    expect(await read(ana)).toMatchObject({ facts: { path: "Data", rate: "35" }, background: "New." });
  });

  test("is not replaced where the mentor nested a line in it", async () => {
    const { notion, ana, change } = await added();
    notion.addAfter(notion.blockWith(ana, "Two"), b.bullet("Mine"));
    await expect(change(ana, { background: "New." })).rejects.toThrow(/written in Notion/);
  });

  test("that the mentor wrote can be added to, but not replaced", async () => {
    const { root, change, read, writes } = studentsSetup();
    const ana = root.addStudent("Ana", {}, [b.paragraph("Mine.")]);
    await expect(change(ana, { name: "Ana Bell", background: "New." })).rejects.toThrow(/written in Notion/);
    expect(writes()).toEqual([]);
    for (const background of ["Mine.\n\nNew.", "Mine.", "Mine.\n\nNew."]) {
      await change(ana, { background });
      expect((await read(ana)).background).toBe(background);
    }
  });
});
