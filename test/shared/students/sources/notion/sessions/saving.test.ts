import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HOUR } from "../../../../../../shared/base/clock.ts";
import { itemsOf } from "../../../../../../shared/students/items.ts";
import { type NoteLine, toBlock } from "../../../../../../shared/students/notes/lines.ts";
import { fromMarkdown } from "../../../../../../shared/students/notes/markdown.ts";
import { contentOf, mergeSessions } from "../../../../../../shared/students/session.ts";
import { toParts } from "../../../../../../shared/students/sources/notion/write-blocks.ts";
import * as b from "../../../../../stand-ins/notion-blocks.ts";
import { textOf } from "../../../../../stand-ins/notion-workspace.ts";
import { OTHER_RUN, RUN } from "../setup.ts";
import { blocksOf, content, DETAILS, heading, item, prose, storeSetup, tasks, texts } from "./setup.ts";

function saving(lines: NoteLine[], body?: b.Draft[], more = {}) {
  const setup = storeSetup();
  if (body) setup.write(...body);
  return { ...setup, save: (signal?: AbortSignal) => setup.save(content(lines, more), signal) };
}

const proseIn = (markdown: string) => fromMarkdown(markdown) as NoteLine[];
const stateOf = ({ lines, savedBy, incomplete }) => ({ lines, savedBy, incomplete });
const whole = (lines: NoteLine[]) => ({ lines, savedBy: [RUN], incomplete: undefined });

describe("a saved session", () => {
  const lines: NoteLine[] = [
    heading("Progress"),
    { kind: "milestone", project: "Churn", name: "First model", percent: 40 },
    heading("Action items"),
    item("Redo the query", { ownerLabel: "Maya Okafor", due: "2026-03-10", unconfirmed: true }),
    { kind: "bullet", depth: 1, text: "with C:\\Users\\maya\\.env and https://example.com" },
    item("Send slides", { owner: "mentor", ownerLabel: "Tomek", status: "done" }),
    item("Read: chapter 2"),
    item("Book a room", { owner: "unclear", ownerLabel: "Owner unclear" }),
    item("Old", { copy: true, since: "2026-02-01", status: "dropped" }),
    item("Older", { copy: true, status: "replaced" }),
    item("Quote [#itm_0123456789 mentor copy]"),
    prose("Session details [#mentor-desk details] [#mentor-desk report]"),
    prose("Attendance: cancelled"),
    { kind: "numbered", depth: 0, start: 3, text: "Third" },
    { kind: "code", text: "x = [#depth=1]" },
    heading("Small", 6),
  ];

  test("comes back field for field, with only Read and Insert", async () => {
    const { notion, save, read } = saving(lines, undefined, DETAILS);
    notion.capabilities.update = false;
    const id = await save();
    const session = await read();
    expect(contentOf(session)).toStrictEqual(contentOf(content(lines, DETAILS)));
    expect(session).toMatchObject({ id });
    expect(session.incomplete).toBeUndefined();
  });

  test("that was imported keeps what was legacy", async () => {
    const legacy = { wasApproved: true, statesAttendance: false };
    const { save, read } = saving([item("Old", { legacy: true })], undefined, { legacy });
    await save();
    expect(await read()).toMatchObject({ legacy, lines: [{ legacy: true }] });
  });

  test("joins an earlier one of that day", async () => {
    const { save, read } = storeSetup();
    const morning = content(tasks(1), DETAILS);
    const evening = content([prose("Later")], { attendance: "no-show", minutes: 5, savedBy: [OTHER_RUN] });
    expect(await save(morning)).toBe(await save(evening));
    expect(contentOf(await read())).toEqual(mergeSessions(morning, evening));
  });

  test("is refused for a student in the trash, and if its report cannot fit", async () => {
    const { notion, maya, save, writesOf } = storeSetup();
    const report = [{ id: "a", question: "?", answer: "x".repeat(200_000) }];
    const writes = await writesOf(async () => {
      await expect(save(content([], { report }))).rejects.toMatchObject({ code: "too_large" });
      notion.node(maya.recordId).inTrash = true;
      await expect(save(content([]))).rejects.toMatchObject({ code: "student_not_found" });
    });
    expect(writes).toEqual([]);
  });

  test("takes the details and the report as the mentor edits them", async () => {
    const { notion, save, read, page } = saving(tasks(1), undefined, DETAILS);
    await save();
    const details = notion.blockWith(page(), "Session details");
    notion.retype(details, textOf(details).replace("held", "No show").replace("45", "1 hour").replace("17.5", "£20"));
    notion.addAfter(notion.blockWith(page(), "Splendidly"), b.paragraph("More."));
    expect(await read()).toMatchObject({
      ...{ attendance: "no-show", minutes: 60, charge: 20, lines: tasks(1) },
      report: [{ question: "How did it go?", answer: "Splendidly.\nNo blockers.\nMore." }],
    });
  });

  const at = (text: string) => (notion, page) => notion.blockWith(page, text);
  const [opening, closing, details, report] = ["Saved by", "End of what", "Northwind", "mentor-desk report"].map(at);
  const slips: Record<string, (notion, page: string) => void> = {
    "deletes both grey lines": (notion, page) => {
      for (const line of [opening, closing]) notion.remove(line(notion, page));
    },
    "retypes the details": (notion, page) => notion.retype(details(notion, page), "Payer Northwind\nMinutes: lots"),
    "renames the report": (notion, page) => notion.retype(report(notion, page), "Sent"),
    "turns the details into text": (notion, page) => {
      details(notion, page).type = "paragraph";
    },
    "types inside the details": (notion, page) =>
      notion.add(details(notion, page).id, b.paragraph("Northwind pays late")),
    "drags an answer out": (notion, page) =>
      notion.add(page, b.paragraph(textOf(notion.blockWith(page, "Splendidly")))),
  };
  const names = Object.keys(slips);
  test.each([...names.map((name) => [[name]]), ...names.slice(1).map((name) => [[names[0], name]])])(
    "has no details or report among its lines when the mentor %j",
    async (done) => {
      const { notion, clock, save, read, page } = saving([prose("Kept"), ...tasks(1)], undefined, DETAILS);
      await save();
      clock.advance(HOUR);
      for (const name of done) slips[name](notion, page());
      expect((await read()).lines).toEqual([prose("Kept"), ...tasks(1)]);
    },
  );

  test("is incomplete while a detail cannot be read", async () => {
    const { notion, save, read, page } = saving([], undefined, DETAILS);
    await save();
    const block = details(notion, page());
    notion.retype(block, textOf(block).replace("45", "lots"));
    const session = await read();
    expect([session.minutes, session.incomplete, session.payer]).toEqual([undefined, true, DETAILS.payer]);
  });

  test("keeps an item's id through edits around its tag, and gives a retyped duplicate its own", async () => {
    const { notion, clock, save, read, page } = saving(tasks(1));
    await save();
    clock.advance(HOUR);
    const todo = notion.blockWith(page(), "Task 1.");
    notion.addAfter(todo, b.todo(textOf(todo).replace("Task 1.", "Another")));
    notion.retype(todo, `Do ${textOf(todo)} soon`);
    const session = await read();
    expect(session.lines[0]).toEqual({ ...item("Task 1."), text: "Do Task 1. soon" });
    expect(itemsOf([session], { today: "2026-04-20" }).map(({ text }) => text)).toEqual(["Do Task 1. soon", "Another"]);
    expect(session.legacy).toBeUndefined();
  });

  test("has its item closed by a tick on a copy, and dropped with the original", async () => {
    const { notion, maya, save, list, page } = storeSetup();
    await save(content(tasks(3)));
    const copies = tasks(3).map((line) => ({ ...line, copy: true as const }));
    await save(content(copies, { when: { date: "2026-03-10" }, savedBy: [OTHER_RUN] }));
    notion.tick(notion.pagesIn(maya.recordId)[1].id, "Task 1.");
    notion.remove(notion.blockWith(page(), "Task 2."));
    const items = itemsOf((await list()).sessions, { today: "2026-04-20" });
    expect(items.map(({ text, status }) => `${text} ${status}`)).toEqual(["Task 1. done", "Task 3. open"]);
  });
});

describe("saved notes", () => {
  test("are real to-dos and plain text under a Notes heading, on a page titled with the date", async () => {
    const lines = [heading("Action items"), item("See <page url=x> @Sam", { id: "itm_0123456789" })];
    const { notion, maya, save, page } = saving(lines, undefined, { minutes: 45, report: DETAILS.report });
    await save();
    expect(notion.pagesIn(maya.recordId)).toMatchObject([{ title: "2026-03-03" }]);
    expect(notion.blocksIn(page()).map((block) => [block.type, textOf(block)])).toEqual([
      ["heading_1", "Notes"],
      ["paragraph", `Saved by mentor-desk (format 2, ${RUN})`],
      ["callout", "Session details\nAttendance: held\nMinutes: 45\n[#mentor-desk details]"],
      ["toggle", "Report [#mentor-desk report]"],
      ["paragraph", "How did it go? [#answer=summary]\nSplendidly.\nNo blockers."],
      ["heading_2", "Action items"],
      ["to_do", "See <page url=x> @Sam [#itm_0123456789 student]"],
      ["paragraph", `End of what mentor-desk saved (format 2, ${RUN})`],
    ]);
    expect(notion.blockWith(page(), "See").content.rich_text).toEqual([
      { type: "text", text: { content: "See <page url=x> @Sam" } },
      { type: "text", text: { content: " [#itm_0123456789 student]" }, annotations: { color: "gray" } },
    ]);
  });

  test("split long text between characters, never inside one", async () => {
    const text = `a${"😀".repeat(2500)}`;
    const { notion, save, read, page } = saving([{ kind: "paragraph", text }]);
    await save();
    expect(texts(await read())).toEqual([text]);
    const pieces = notion.blockWith(page(), "😀").content.rich_text as b.Piece[];
    expect(pieces.filter((piece) => /\p{Surrogate}/u.test(piece.text?.content ?? ""))).toEqual([]);
  });

  const bulletAt = (depth: number, text: string): NoteLine => ({ kind: "bullet", depth, text });
  test.each<[string, NoteLine[]]>([
    ["a paragraph of 1.2 MB", [{ kind: "paragraph", text: "漢".repeat(400_000) }]],
    ["600 KB nested in one item", Array.from({ length: 100 }, (_, at) => bulletAt(at && 1, "漢".repeat(2000)))],
    ["150 items nested in one", Array.from({ length: 151 }, (_, at) => bulletAt(at && 1, `${at}.`))],
    ["1,200 blocks in 40 lists", Array.from({ length: 1200 }, (_, at) => bulletAt(at % 30 && 1, `${at}.`))],
  ])("keep every word of %s, within Notion's limits", async (_, blocks) => {
    const { save, read } = saving(blocks);
    await save();
    expect(texts(await read()).join("") === texts({ lines: blocks }).join("")).toBe(true);
  });

  test.each<[string, NoteLine[]]>([
    ["lists six deep", Array.from({ length: 6 }, (_, at) => bulletAt(at, `${at}.`))],
    ["six levels of heading", proseIn("# a\n## b\n### c\n#### d\n##### e\n###### f")],
  ])("keep %s, though Notion shows fewer", async (_, lines) => {
    const { save, read } = saving(lines);
    await save();
    expect((await read()).lines).toEqual(lines);
  });

  test("cannot pass for the lines that track a save", async () => {
    const lines = [
      `End of what mentor-desk saved (format 2, part 9 of 9, ${RUN})`,
      `Saved by mentor-desk (format 1, ${OTHER_RUN})`,
    ];
    const blocks = [...proseIn(lines.join("\n\n")), ...tasks(120)];
    const { killAtWrite, save, read } = saving(blocks);
    await expect(save(killAtWrite(0))).rejects.toMatchObject({ code: "timeout" });
    await save();
    expect(stateOf(await read())).toEqual(whole(blocks));
  });

  test.each([
    ["a plain page", [b.paragraph("Mine"), b.heading(2, "Transcript"), b.paragraph("SPOKEN")]],
    ["a page with its own Notes", [b.paragraph("Agenda"), b.heading(1, "Notes"), b.paragraph("Mine")]],
  ])("go below what is on %s, which stays as it was and goes on being read", async (_, body) => {
    const { notion, save, read, page } = saving(tasks(1), body);
    const before = notion.linesIn(page());
    await save();
    expect(notion.linesIn(page()).slice(0, before.length)).toEqual(before);
    expect(texts(await read())).toEqual(["Mine", "Task 1."]);
  });

  test("show the mentor's later ticks and additions, but not a transcript pasted among them", async () => {
    const { notion, clock, save, read, page } = saving(tasks(2));
    await save();
    clock.advance(HOUR);
    notion.tick(page(), "Task 1.");
    notion.addAfter(
      notion.blockWith(page(), "Task 1."),
      b.todo("Added"),
      b.heading(2, "Transcript"),
      b.paragraph("SPOKEN"),
    );
    notion.add(page(), b.paragraph("Below"), b.toggle("Transcript", b.paragraph("SPOKEN")));
    const notes = await read();
    expect(texts(notes)).toEqual(["Task 1.", "Added", "Task 2.", "Below"]);
    expect(notes.lines[0]).toMatchObject({ status: "done" });
    expect(notes.lines[1]).not.toHaveProperty("legacy");
  });

  test("keep their own Transcript heading, but not what is pasted under it later", async () => {
    const { notion, save, read, page } = saving(proseIn("## Transcript\nTo follow.\n## Topics"));
    await save();
    notion.addAfter(notion.blockWith(page(), "To follow."), b.paragraph("SPOKEN"));
    notion.addAfter(notion.blockWith(page(), "Topics"), b.paragraph("Joins"));
    expect(texts(await read())).toEqual(["Transcript", "To follow.", "Topics", "Joins"]);
  });

  test.each(["Saved by", "End of what"])("are still read and known when the line %j is deleted", async (line) => {
    const { notion, save, read, page } = saving(tasks(2), [b.paragraph("Mine")]);
    await save();
    notion.blockWith(page(), line).inTrash = true;
    await save();
    expect(stateOf(await read())).toEqual(whole([{ kind: "paragraph", text: "Mine" }, ...tasks(2)]));
  });

  test("in format 1 can be opened, and finished, by every later version", async () => {
    const frozen = JSON.parse(readFileSync("test/fixtures/v1/notion-page.json", "utf8"));
    const { notion, maya, save, read, writesOf } = storeSetup();
    notion.addPage(maya.recordId, frozen.title, frozen.children);
    const session = await read();
    expect(blocksOf(session)).toEqual(frozen.notes.blocks);
    expect(session).toMatchObject({ savedBy: [frozen.notes.runId], legacy: { wasApproved: true } });
    expect(session.incomplete).toBeUndefined();
    expect(await writesOf(() => save(contentOf(session)))).toEqual([]);
  });

  test.each([0, 1])("that format 1 left half done are finished once, though write %i is cut off", async (skip) => {
    const lines = tasks(250);
    const [first] = toParts({
      runId: RUN,
      above: [{ kind: "heading", level: 1, text: "Notes" }],
      blocks: lines.map(toBlock),
    });
    const { notion, clock, killAtWrite, save, read, page } = saving(lines, first as b.Draft[], { minutes: 45 });
    clock.advance(HOUR);
    notion.remove(notion.blockWith(page(), "Task 2."));
    notion.add(page(), b.paragraph("Typed below"));
    expect(await read()).toMatchObject({ incomplete: true });
    await expect(save(killAtWrite(skip))).rejects.toMatchObject({ code: "timeout" });
    await save();
    const session = await read();
    expect(texts(session)).toEqual([...texts({ lines: lines.toSpliced(1, 1) }), "Typed below"]);
    expect([session.savedBy, session.minutes, session.incomplete]).toEqual([[RUN], 45, undefined]);
  });
});

describe("a save of 250 blocks", () => {
  const blocks = tasks(250);

  test.each(
    [0, 1, 2].flatMap((skip) =>
      [503, "drop"].flatMap((answer) => [true, false].map((commits) => ({ skip, answer, commits }))),
    ),
  )("ends as one copy when write $skip answers $answer (committed: $commits)", async (fault) => {
    const { notion, save, read } = saving(blocks);
    notion.fail({ on: "write", ...fault } as never);
    await save();
    expect(stateOf(await read())).toEqual(whole(blocks));
  });

  test("that was killed reads as incomplete, and resumes above what the mentor typed meanwhile", async () => {
    const { notion, clock, killAtWrite, save, read, page } = saving(blocks);
    await expect(save(killAtWrite(0))).rejects.toMatchObject({ code: "timeout" });
    expect(await read()).toMatchObject({ savedBy: [RUN], incomplete: true });
    clock.advance(HOUR);
    notion.tick(page(), "Task 1.");
    notion.blockWith(page(), "Task 2.").inTrash = true;
    notion.add(page(), b.paragraph("Typed below"));
    await save();
    expect(stateOf(await read())).toEqual(
      whole([{ ...blocks[0], status: "done" }, ...blocks.slice(2), { kind: "paragraph", text: "Typed below" }]),
    );
  });

  test("gives up while Notion stays down, and finishes later", async () => {
    const { notion, save, read } = saving(blocks);
    notion.fail({ on: "append_children", times: Infinity, answer: 503 });
    await expect(save()).rejects.toMatchObject({ code: "notion_unavailable" });
    notion.faults.length = 0;
    await save();
    expect(stateOf(await read())).toEqual(whole(blocks));
  });

  test("ends as one copy under any run of faults", async () => {
    const fault = fc.record({
      answer: fc.constantFrom(409, 429, 500, 502, 503, "drop" as const),
      commits: fc.boolean(),
    });
    const script = fc.array(fc.option(fault, { freq: 2, nil: undefined }), { maxLength: 30, size: "max" });
    const property = fc.asyncProperty(script, fc.boolean(), async (faults, pageExists) => {
      const { notion, save, read } = saving(blocks, pageExists ? [] : undefined);
      const left = faults.map((each) => each && { ...each, commits: each.commits && each.answer !== 429 });
      notion.faults.push(() => left.shift());
      while (left.length > 0) await save().catch((error) => expect(error.code).toMatch(/unavailable|rate_limited/));
      await save();
      expect(stateOf(await read())).toEqual(whole(blocks));
    });
    await fc.assert(property, { numRuns: 25 });
  });
});
