import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HOUR } from "../../../../../shared/base/clock.ts";
import type { NoteBlock } from "../../../../../shared/students/notes/blocks.ts";
import { fromMarkdown } from "../../../../../shared/students/notes/markdown.ts";
import * as b from "../../../../stand-ins/notion-blocks.ts";
import { MARCH, notionSetup, OTHER_RUN, RUN, texts, todos } from "./setup.ts";

function saving(blocks: NoteBlock[], body?: b.Draft[]) {
  const setup = notionSetup();
  const student = body ? setup.withSession(...body).student : setup.root.addStudent("Maya Okafor");
  return {
    ...setup,
    student,
    save: async (signal?: AbortSignal) =>
      (await setup.open(signal)).saveNotes(student, { runId: RUN, when: MARCH, blocks }),
    read: () => setup.notesOf(student),
    page: () => setup.notion.pagesIn(student)[0]?.id ?? "",
  };
}

const whole = (blocks: NoteBlock[]) => ({ blocks, savedBy: [RUN], incomplete: false });

/** The process dies as its write number `skip + 1` commits. */
function killAtWrite(notion, skip: number) {
  const kill = new AbortController();
  notion.fail({ on: "write", skip, commits: true, answer: "hang", onFire: () => kill.abort() });
  return kill.signal;
}

describe("saved notes", () => {
  test("are real to-dos and plain text under a Notes heading, on a page titled with the date", async () => {
    const { notion, student, save, page } = saving(fromMarkdown("## Action items\n- [ ] See <page url=x> @Sam"));
    await save();
    expect(notion.pagesIn(student)).toMatchObject([{ title: "2026-03-03" }]);
    expect(notion.blocksIn(page()).map(({ type, content }) => [type, content.rich_text])).toEqual(
      [
        ["heading_1", "Notes"],
        ["paragraph", `Saved by mentor-desk (format 1, ${RUN})`],
        ["heading_2", "Action items"],
        ["to_do", "See <page url=x> @Sam"],
        ["paragraph", `End of what mentor-desk saved (${RUN})`],
      ].map(([type, content]) => [type, [{ type: "text", text: { content } }]]),
    );
  });

  test("split long text between characters, never inside one", async () => {
    const text = `a${"😀".repeat(2500)}`;
    const { notion, save, read, page } = saving([{ kind: "paragraph", text }]);
    await save();
    expect(texts(await read())).toEqual([text]);
    const pieces = notion.blockWith(page(), "😀").content.rich_text as b.Piece[];
    expect(pieces.filter((piece) => /\p{Surrogate}/u.test(piece.text?.content ?? ""))).toEqual([]);
  });

  const bulletAt = (depth: number, text: string): NoteBlock => ({ kind: "bullet", depth, text });
  test.each<[string, NoteBlock[]]>([
    ["a paragraph of 1.2 MB", [{ kind: "paragraph", text: "漢".repeat(400_000) }]],
    ["600 KB nested in one item", Array.from({ length: 100 }, (_, at) => bulletAt(at && 1, "漢".repeat(2000)))],
    ["150 items nested in one", Array.from({ length: 151 }, (_, at) => bulletAt(at && 1, `${at}.`))],
    ["1,200 blocks in 40 lists", Array.from({ length: 1200 }, (_, at) => bulletAt(at % 30 && 1, `${at}.`))],
    ["lists six deep", Array.from({ length: 6 }, (_, at) => bulletAt(at, `${at}.`))],
    ["six levels of heading", fromMarkdown("# a\n## b\n### c\n#### d\n##### e\n###### f")],
  ])("keep every word of %s, within Notion's limits", async (_, blocks) => {
    const { save, read } = saving(blocks);
    await save();
    expect(texts(await read()).join("") === texts({ blocks }).join("")).toBe(true);
  });

  test("cannot pass for the lines that track a save", async () => {
    const lines = [
      `End of what mentor-desk saved (part 9 of 9, ${RUN})`,
      `Saved by mentor-desk (format 1, ${OTHER_RUN})`,
    ];
    const blocks = [...fromMarkdown(lines.join("\n\n")), ...todos(120)];
    const { notion, save, read } = saving(blocks);
    await expect(save(killAtWrite(notion, 0))).rejects.toMatchObject({ code: "timeout" });
    await save();
    expect(await read()).toEqual(whole(blocks));
  });

  test.each([
    ["a plain page", [b.paragraph("Mine"), b.heading(2, "Transcript"), b.paragraph("SPOKEN")]],
    ["a page with its own Notes", [b.paragraph("Agenda"), b.heading(1, "Notes"), b.paragraph("Mine")]],
  ])("go below what is on %s, which stays as it was and goes on being read", async (_, body) => {
    const { notion, save, read, page } = saving(todos(1), body);
    const before = notion.linesIn(page());
    await save();
    expect(notion.linesIn(page()).slice(0, before.length)).toEqual(before);
    expect(texts(await read())).toEqual(["Mine", "Task 1."]);
  });

  test("show the mentor's later ticks and additions, but not a transcript pasted among them", async () => {
    const { notion, clock, save, read, page } = saving(todos(2));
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
    expect(notes.blocks[0]).toMatchObject({ checked: true });
  });

  test("keep their own Transcript heading, but not what is pasted under it later", async () => {
    const { notion, save, read, page } = saving(fromMarkdown("## Transcript\nTo follow.\n## Topics"));
    await save();
    notion.addAfter(notion.blockWith(page(), "To follow."), b.paragraph("SPOKEN"));
    notion.addAfter(notion.blockWith(page(), "Topics"), b.paragraph("Joins"));
    expect(texts(await read())).toEqual(["Transcript", "To follow.", "Topics", "Joins"]);
  });

  test.each(["Saved by", "End of what"])("are still read and known when the line %j is deleted", async (line) => {
    const { notion, save, read, page } = saving(todos(2), [b.paragraph("Mine")]);
    await save();
    notion.blockWith(page(), line).inTrash = true;
    await save();
    expect(await read()).toEqual(whole([{ kind: "paragraph", text: "Mine" }, ...todos(2)]));
  });

  test("in format 1 can be opened, and finished, by every later version", async () => {
    const frozen = JSON.parse(readFileSync("test/fixtures/v1/notion-page.json", "utf8"));
    const { notion, root, open, notesOf } = notionSetup();
    const student = root.addStudent("Maya Okafor");
    notion.addPage(student, frozen.title, frozen.children);
    expect(await notesOf(student)).toEqual({
      blocks: frozen.notes.blocks,
      savedBy: [frozen.notes.runId],
      incomplete: false,
    });
    await (await open()).saveNotes(student, frozen.notes);
    expect(notion.requests.filter(({ isWrite }) => isWrite)).toEqual([]);
  });
});

describe("a save of 250 blocks", () => {
  const blocks = todos(250);

  test.each(
    [0, 1, 2].flatMap((skip) =>
      [503, "drop"].flatMap((answer) => [true, false].map((commits) => ({ skip, answer, commits }))),
    ),
  )("ends as one copy when write $skip answers $answer (committed: $commits)", async (fault) => {
    const { notion, save, read } = saving(blocks);
    notion.fail({ on: "write", ...fault } as never);
    await save();
    expect(await read()).toEqual(whole(blocks));
  });

  test("that was killed reads as incomplete, and resumes above what the mentor typed meanwhile", async () => {
    const { notion, clock, save, read, page } = saving(blocks);
    await expect(save(killAtWrite(notion, 0))).rejects.toMatchObject({ code: "timeout" });
    expect(await read()).toMatchObject({ savedBy: [RUN], incomplete: true });
    clock.advance(HOUR);
    notion.tick(page(), "Task 1.");
    notion.blockWith(page(), "Task 2.").inTrash = true;
    notion.add(page(), b.paragraph("Typed below"));
    await save();
    expect(await read()).toEqual(
      whole([
        { ...blocks[0], checked: true } as NoteBlock,
        ...blocks.slice(2),
        { kind: "paragraph", text: "Typed below" },
      ]),
    );
  });

  test("gives up while Notion stays down, and finishes later", async () => {
    const { notion, save, read } = saving(blocks);
    notion.fail({ on: "append_children", times: Infinity, answer: 503 });
    await expect(save()).rejects.toMatchObject({ code: "notion_unavailable" });
    notion.faults.length = 0;
    await save();
    expect(await read()).toEqual(whole(blocks));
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
      expect(await read()).toEqual(whole(blocks));
    });
    await fc.assert(property, { numRuns: 25 });
  });
});
