import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HOUR } from "../../../../../../shared/base/clock.ts";
import { ITEM_STATUSES, isItem, type NoteLine } from "../../../../../../shared/students/notes/lines.ts";
import { fromMarkdown } from "../../../../../../shared/students/notes/markdown.ts";
import { contentOf } from "../../../../../../shared/students/session.ts";
import { toParts } from "../../../../../../shared/students/sources/notion/write-blocks.ts";
import * as b from "../../../../../stand-ins/notion-blocks.ts";
import { textOf } from "../../../../../stand-ins/notion-workspace.ts";
import { OTHER_RUN, RUN } from "../setup.ts";
import { content, DETAILS, heading, item, prose, storeSetup, tasks, texts } from "./setup.ts";

const LINES = [heading("Topics"), prose("Joins"), heading("Action items"), ...tasks(2)];
const REPLACEMENT = content([heading("Progress"), prose("Windows"), item("Rank rows"), item("Task 2.")], {
  minutes: 60,
  report: [{ id: "summary", question: "How did it go?", answer: "Well." }],
  savedBy: [OTHER_RUN],
});

async function saved(lines: NoteLine[] = LINES) {
  const setup = storeSetup();
  await setup.save(content(lines, DETAILS));
  setup.clock.advance(HOUR);
  return setup;
}

function written(title: b.Text, ...body: b.Draft[]) {
  const setup = storeSetup();
  setup.notion.addPage(setup.maya.recordId, title, body);
  setup.clock.advance(HOUR);
  return setup;
}

/** A page as format 1 saved it, below `body`. */
function savedByFormat1(markdown: string, ...body: b.Draft[]) {
  const setup = storeSetup();
  const [part] = toParts({ runId: RUN, above: fromMarkdown("# Notes"), blocks: fromMarkdown(markdown) });
  setup.notion.insert(setup.notion.node(setup.write(...body)), part as b.Draft[], "connection");
  setup.clock.advance(HOUR);
  return setup;
}

const withStatus =
  (status) =>
  ({ lines }) => ({ lines: lines.map((line) => (line === lines.find(isItem) ? { ...line, status } : line)) });
const codes = (warnings) => warnings.map(({ code }) => code);

describe("changing a session", () => {
  test.each([
    ["nothing", () => ({}), []],
    ["a tick", withStatus("done"), ["update_block"]],
    ["a replaced item", withStatus("replaced"), ["update_block"]],
    ["the details", () => ({ minutes: 60, charge: undefined }), ["update_block"]],
    ["a word", ({ lines }) => ({ lines: lines.with(1, prose("Left joins")) }), ["update_block"]],
    ["a line less", ({ lines }) => ({ lines: lines.toSpliced(1, 1) }), ["delete_block"]],
    ["a line more", ({ lines }) => ({ lines: [...lines, item("More")] }), ["update_block", "append_children"]],
    ["the date", () => ({ when: { date: "2026-03-04", time: "09:00" } }), ["update_page"]],
    ["no report", () => ({ report: undefined }), ["delete_block"]],
  ])("by %s takes only the writes that it needs", async (_, edit, writes) => {
    const { change, read, writesOf } = await saved();
    const before = await read();
    expect(await writesOf(() => change(edit))).toEqual(writes);
    const after = await read();
    expect(contentOf(after)).toEqual(contentOf({ ...before, ...edit(before) }));
    expect(after.id).toBe(before.id);
  });

  test("gives exactly the lines that were asked for, whatever they were", async () => {
    const [depth, text] = [fc.nat(2), fc.constantFrom("a", "b", "c")];
    const line = fc.oneof(
      fc.record({ kind: fc.constantFrom("bullet", "numbered"), depth, text }),
      fc.record({ kind: fc.constantFrom("paragraph", "code"), text }),
      fc.record({
        kind: fc.constant("heading"),
        level: fc.constantFrom(1, 2, 5),
        text: fc.constantFrom("Notes", "Transcript"),
      }),
      fc
        .record({ depth, text, status: fc.constantFrom(...ITEM_STATUSES), id: fc.constantFrom("x", "y", "z") })
        .map((each) => item("", each)),
    );
    const lines = fc.array(line, { maxLength: 8 }) as fc.Arbitrary<NoteLine[]>;
    const property = fc.asyncProperty(lines, fc.array(lines, { minLength: 1, maxLength: 3 }), async (first, edits) => {
      const { clock, change, read } = await saved(first);
      for (const next of edits) {
        expect(await change(() => ({ lines: next }))).toEqual([]);
        clock.advance(HOUR);
        expect((await read()).lines).toEqual(next);
      }
    });
    await fc.assert(property, { numRuns: 60 });
  });

  test("refuses a stale revision, and writes nothing", async () => {
    const { notion, maya, open, read, page, writesOf } = await saved();
    const store = await open();
    const current = await store.session(maya, (await read()).id);
    notion.tick(page(), "Task 1.");
    const writes = await writesOf(async () => {
      await expect(store.changeSession(maya, current, REPLACEMENT)).rejects.toMatchObject({
        code: "changed_meanwhile",
      });
      await expect(store.withdrawSession(maya, current)).rejects.toMatchObject({ code: "changed_meanwhile" });
    });
    expect(writes).toEqual([]);
  });

  test.each([
    ["a saved page", saved],
    ["a hand-written page", () => written("2026-03-03", b.paragraph("Mine"))],
  ])("without Update content adds nothing to %s", async (_, setup) => {
    const { notion, change, page } = await setup();
    notion.capabilities.update = false;
    const before = notion.linesIn(page());
    const adding = change(({ lines }) => ({ lines: [...lines, item("More")] }));
    await expect(adding).rejects.toMatchObject({ code: "notion_cannot_update" });
    expect(notion.linesIn(page())).toEqual(before);
  });

  test("that is cut off at any write loses nothing, does not look finished, and is finished by a repeat", async () => {
    const whole = await saved();
    const replace = (current) => ({
      ...Object.fromEntries(Object.keys(contentOf(current)).map((name) => [name, undefined])),
      ...REPLACEMENT,
    });
    const { length } = await whole.writesOf(() => whole.change(replace));
    expect(length).toBeGreaterThan(4);
    for (let skip = 0; skip < length; skip++) {
      const { clock, change, read, save, killAtWrite, writesOf } = await saved();
      await expect(change(replace, killAtWrite(skip))).rejects.toMatchObject({ code: "timeout" });
      const between = await read();
      expect(between.savedBy).toEqual([skip < length - 1 ? RUN : OTHER_RUN]);
      expect(texts(between).join()).toMatch(/Task 1|Rank rows/);
      clock.advance(HOUR);
      expect(await change(replace)).toEqual([]);
      expect(contentOf(await read())).toEqual(REPLACEMENT);
      expect(await writesOf(() => Promise.all([save(REPLACEMENT), save(content(LINES))]))).toEqual([]);
    }
  });

  test("leaves what the mentor typed, even inside our blocks, and says so", async () => {
    const { notion, change, read, page } = await saved();
    notion.addAfter(notion.blockWith(page(), "Joins"), b.paragraph("She was early today"));
    notion.add(notion.blockWith(page(), "Task 1.").id, b.bullet("Mine too"));
    const warnings = await change(() => ({ lines: [heading("Topics"), prose("She was late today")] }));
    expect(warnings).toEqual([{ code: "hand_written_kept", message: expect.stringMatching(/2 lines.*in Notion/) }]);
    expect(texts(await read())).toEqual(["Topics", "She was early today", "Mine too"]);
  });

  test("tells the mentor's blocks from ours when the token writes as the mentor", async () => {
    const { notion, clock, change, read, page } = await saved([prose("Ours")]);
    await change(({ lines }) => ({ lines: [...lines, prose("Added")] }));
    clock.advance(HOUR);
    notion.addAfter(notion.blockWith(page(), "Ours"), b.paragraph("Mine"));
    for (const block of notion.blocksIn(page())) block.author = "mentor";
    expect(codes(await change(() => ({ lines: [] })))).toEqual(["hand_written_kept"]);
    expect(texts(await read())).toEqual(["Mine"]);
  });

  test("keeps a remark that was typed among the details", async () => {
    const { notion, change, page } = await saved();
    const details = notion.blockWith(page(), "Session details");
    notion.retype(details, textOf(details).replace("Rate:", "Invoice 12\nRate:"));
    await change(() => ({ minutes: 30 }));
    expect(textOf(details)).toMatch(/Minutes: 30.*Invoice 12/s);
  });

  test("says so when a detail to clear was typed in a block of its own", async () => {
    const { notion, change, read, page } = await saved();
    notion.add(notion.blockWith(page(), "Session details").id, b.paragraph("Charge: 20"));
    expect(codes(await change(() => ({ charge: undefined })))).toEqual(["hand_written_kept"]);
    expect(await read()).toMatchObject({ charge: 20 });
  });

  test("that was saved twice leaves one set of details, so that one can be cleared", async () => {
    const { save, change, read } = await saved();
    await save(content([prose("Later")], { minutes: 5, savedBy: [OTHER_RUN] }));
    const next = { ...contentOf(await read()), payer: undefined, attendance: "cancelled" as const };
    await change(() => next);
    expect(contentOf(await read())).toEqual(next);
  });

  test.each<[b.Text, string]>([
    ["Session 12, Tuesday 3 March 2026 (joins)", "Session 12, 2026-03-05 (joins)"],
    ["March 3 (cancelled)", "2026-03-05 (cancelled)"],
    ["2026-03-03 4:30 PM with Maya", "2026-03-05 with Maya"],
    [["Call ", b.dateMention("2026-03-03", { shown: "@Last Tuesday" })], "Call 2026-03-05"],
  ])("changes only the date in the title %j", async (title, expected) => {
    const { notion, maya, change } = written(title, b.paragraph("Mine"));
    await change(() => ({ when: { date: "2026-03-05" } }));
    expect(notion.pagesIn(maya.recordId)).toMatchObject([{ title: expected }]);
  });
});

describe("changing an older page", () => {
  test("closes and reopens a hand-written to-do, and keeps its link", async () => {
    const link = { text: { content: "the guide", link: { url: "https://example.com/" } } };
    const { notion, change, read, page, writesOf } = written("2026-03-03", b.todo(["Read ", link]));
    const before = await read();
    for (const status of ["dropped", "replaced", "done", "open"]) {
      expect(await writesOf(() => change(withStatus(status)))).toEqual(["update_block"]);
      expect((await read()).lines).toEqual([{ ...before.lines[0], status }]);
    }
    expect(notion.blockWith(page(), "Read").content.rich_text).toMatchObject([{}, link]);
  });

  const mine = [b.paragraph("Agenda"), b.heading(2, "Notes"), b.todo("Mine"), b.toggle("More", b.paragraph("Inside"))];
  test.each([
    ["written by hand", () => written("2026-03-03", ...mine, b.heading(2, "Transcript"), b.paragraph("SPOKEN"))],
    ["saved by format 1", () => savedByFormat1("Attendance: held\n## Action items\n- [ ] Tom Hale: Ours\n- Remark")],
  ])("%s adds details and lines anywhere, and keeps its legacy", async (_, setup) => {
    const { clock, change, read } = setup();
    const before = contentOf(await read());
    const lines = [prose("First"), ...before.lines.flatMap((line, at) => [line, heading(`New ${at}`)]), item("Last")];
    const next = { ...before, ...DETAILS, attendance: "late-cancelled" as const, lines };
    expect(await change(() => next)).toEqual([]);
    expect(contentOf(await read())).toEqual(next);
    clock.advance(HOUR);
    expect(await change(() => ({ lines: before.lines }))).toEqual([]);
    expect((await read()).lines).toEqual(before.lines);
  });

  test("rewords and reorders what format 1 wrote, and keeps the ids", async () => {
    const { change, read } = savedByFormat1("Attendance: held\n- [ ] One\n- [ ] Two\n- [ ] Three");
    const before = contentOf(await read());
    const [one, two, three] = before.lines;
    const lines = [three, { ...one, text: "First" }, two];
    await change(() => ({ lines }));
    expect(contentOf(await read())).toEqual({ ...before, lines });
  });

  test("does not add a second copy of a hand-written line that was moved or reworded", async () => {
    const { change, read } = written("2026-03-03", b.paragraph("One"), b.paragraph("Two"), b.todo("Three"));
    const warnings = await change(({ lines: [one, two, three] }) => ({ lines: [two, one, { ...three, text: "3" }] }));
    expect(codes(warnings)).toEqual(["hand_written_kept"]);
    expect(texts(await read())).toEqual(["One", "Two", "Three"]);
  });
});

const mixed = async () => {
  const setup = written("2026-03-03", b.paragraph("Mine"));
  await setup.save(content(LINES, DETAILS));
  setup.clock.advance(HOUR);
  return setup;
};
const handWritten = () => written("2026-03-03", b.todo("Mine"));

describe("withdrawing a session", () => {
  const withdraw = async ({ open, maya, read }, signal?: AbortSignal) =>
    (await open(signal)).withdrawSession(maya, await read());

  test.each([
    ["ours", saved],
    ["ours in format 1", () => savedByFormat1("- [ ] Ours\n    - [ ] Nested")],
    ["the mentor's", handWritten],
  ])("trashes a page that is all %s", async (_, make) => {
    const setup = await make();
    setup.notion.add(setup.page(), b.paragraph(""));
    expect(codes(await withdraw(setup))).toEqual(["in_notion_trash"]);
    expect((await setup.list("overview")).sessions).toEqual([]);
  });

  test.each([
    ["format 2", mixed],
    ["format 1", () => savedByFormat1("Attendance: held\n- [ ] Ours", b.paragraph("Mine"))],
  ])("takes only what %s wrote from a mixed page, wherever it is cut off", async (_, make) => {
    const whole = await make();
    const { length } = await whole.writesOf(async () =>
      expect(codes(await withdraw(whole))).toEqual(["hand_written_kept"]),
    );
    expect(whole.notion.linesIn(whole.page())).toEqual(["Mine"]);
    for (let skip = 0; skip < length - 1; skip++) {
      const setup = await make();
      await expect(withdraw(setup, setup.killAtWrite(skip))).rejects.toMatchObject({ code: "timeout" });
      await withdraw(setup);
      expect(setup.notion.linesIn(setup.page())).toEqual(["Mine"]);
    }
  });

  test("keeps a transcript, and words typed on a grey line", async () => {
    const setup = await saved();
    const { notion, page } = setup;
    const closing = notion.blockWith(page(), "End of what");
    notion.retype(closing, `${textOf(closing)} Call her`);
    notion.add(page(), b.toggle("Transcript", b.paragraph("SPOKEN")));
    await withdraw(setup);
    expect(notion.linesIn(page())).toEqual(["Call her", "Transcript", "SPOKEN"]);
  });
});

describe("moving a session", () => {
  async function moving(make) {
    const setup = await make();
    const ben = setup.addStudent("Ben Adler");
    const current = await setup.read();
    const next = { ...contentOf(current), rate: "40", lines: current.lines.filter(({ text }) => text !== "Task 1.") };
    const move = async (signal?: AbortSignal) => (await setup.open(signal)).moveSession(setup.maya, ben, current, next);
    return { ...setup, ben, current, next, move };
  }

  test.each([
    ["ours", saved],
    ["the mentor's", handWritten],
  ])("moves a page that is all %s, and keeps its id", async (_, make) => {
    const { ben, current, next, move, read, list } = await moving(make);
    expect(await move()).toEqual({ id: current.id, warnings: [] });
    expect(contentOf(await read(ben))).toEqual(next);
    expect((await list("overview")).sessions).toEqual([]);
  });

  test("takes only our blocks from a mixed page", async () => {
    const { notion, ben, next, move, read, page } = await moving(mixed);
    const { id, warnings } = await move();
    expect(codes(warnings)).toEqual(["hand_written_kept"]);
    expect(contentOf(await read(ben))).toEqual({ ...next, lines: next.lines.slice(1), legacy: undefined });
    expect((await read(ben)).id).toBe(id);
    expect(notion.linesIn(page())).toEqual(["Mine"]);
  });

  describe.each([
    ["a whole page", saved],
    ["a mixed page", mixed],
  ])("of %s", (_, make) => {
    test("is finished by a repeat, wherever it is cut off", async () => {
      const whole = await moving(make);
      const { length } = await whole.writesOf(whole.move);
      for (let skip = 0; skip < length - 1; skip++) {
        const { notion, ben, move, read, page, killAtWrite } = await moving(make);
        await expect(move(killAtWrite(skip))).rejects.toMatchObject({ code: "timeout" });
        await move();
        expect(contentOf(await read(ben))).toEqual(contentOf(await whole.read(whole.ben)));
        expect(page() ? notion.linesIn(page()) : []).toEqual(make === mixed ? ["Mine"] : []);
      }
    });

    test.each([
      ["notion_cannot_update", ({ notion }) => Object.assign(notion.capabilities, { update: false })],
      ["changed_meanwhile", ({ notion, page }) => notion.tick(page(), "Task 2.")],
      ["student_not_found", ({ notion, ben }) => notion.remove(notion.node(ben.recordId))],
    ])("changes nothing when it fails with %s", async (code, spoil) => {
      const setup = await moving(make);
      spoil(setup);
      const before = await setup.read();
      await expect(setup.move()).rejects.toMatchObject({ code });
      expect([await setup.read(), setup.notion.pagesIn(setup.ben.recordId)]).toEqual([before, []]);
    });
  });
});
