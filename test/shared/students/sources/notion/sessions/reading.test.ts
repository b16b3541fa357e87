import { describe, expect, test } from "vitest";
import { itemsOf } from "../../../../../../shared/students/items.ts";
import { withoutPrivate } from "../../../../../../shared/students/notes/sections.ts";
import * as b from "../../../../../stand-ins/notion-blocks.ts";
import { blocksOf, storeSetup, texts } from "./setup.ts";

async function read(...body: b.Draft[]) {
  const setup = storeSetup();
  setup.write(...body);
  return { notes: await setup.read() };
}

describe("a session's title", () => {
  async function listed(...body: b.Draft[]) {
    const { addStudent, list } = storeSetup();
    return list("everything", addStudent("Ana", body));
  }

  test.each<[b.Text, object]>([
    ["2026-03-03", { date: "2026-03-03" }],
    ["2026-03-04T01:30:00+01:00", { date: "2026-03-03", time: "19:30" }],
    ["Session 12, 3 March 2026 (joins)", { date: "2026-03-03" }],
    ["March 3", { date: "2026-03-03" }],
    [[b.dateMention("2026-03-03")], { date: "2026-03-03" }],
    [["Call ", b.dateMention("2026-03-03", { shown: "@Last Tuesday" })], { date: "2026-03-03" }],
    [[b.dateMention("2026-03-03", { shown: "@Today" }), " 16:30"], { date: "2026-03-03", time: "16:30" }],
    [[b.dateMention("2026-03-04T02:00:00.000Z", { shown: "‣" })], { date: "2026-03-03", time: "21:00" }],
    [[b.dateMention("2026-03-04T02:00:00.000+00:00")], { date: "2026-03-03", time: "21:00" }],
  ])("%j is a date on the mentor's calendar", async (title, when) => {
    expect((await listed(b.page(title))).sessions.map((session) => session.when)).toEqual([when]);
  });

  test("with no date, or that names a transcript, is no session", async () => {
    const pages = [b.page("Resources"), b.page("Session 12"), b.page("Transcript 2026-03-03", b.paragraph("SPOKEN"))];
    expect(await listed(...pages)).toEqual({ sessions: [], incomplete: false, unread: 0 });
  });

  test.each(["03/04/2026", "Call 3.4.26", "3/4"])(
    "%j is not guessed at, and makes the list incomplete",
    async (title) => {
      expect(await listed(b.page(title))).toEqual({ sessions: [], incomplete: true, unread: 0 });
    },
  );
});

test("a session is found inside a toggle, and by its id, but not under another student", async () => {
  const { notion, maya, addStudent, open, read } = storeSetup();
  notion.add(maya.recordId, b.toggle("Winter", b.page("2026-02-24", b.paragraph("February"))));
  const session = await read();
  expect(session.lines).toEqual([{ kind: "paragraph", text: "February" }]);
  expect(await (await open()).session(maya, session.id)).toEqual(session);
  expect(await (await open()).session(addStudent("Ben"), session.id)).toBeUndefined();
});

test("another student's sessions do not come along in a synced block", async () => {
  const { notion, addStudent, list } = storeSetup();
  const [original = ""] = notion.add(addStudent("Ben").recordId, b.synced(b.page("2026-03-03", b.paragraph("Ben's"))));
  expect((await list("everything", addStudent("Ana", [b.syncedCopy(original)]))).sessions).toEqual([]);
});

test("a student in the trash has no sessions to give", async () => {
  const { notion, maya, list } = storeSetup();
  notion.node(maya.recordId).inTrash = true;
  await expect(list()).rejects.toMatchObject({ code: "student_not_found", message: expect.stringMatching(/trash/) });
});

test("a hand-written page is legacy, and its to-dos keep their ids when they are retyped", async () => {
  const { notion, write, read } = storeSetup();
  const page = write(b.paragraph("Attendance: held"), b.todo("Maya: Read [#12]"), b.todo("Sam: Send slides"));
  const before = await read();
  expect(before).toMatchObject({ savedBy: [], legacy: { wasApproved: false, statesAttendance: true } });
  expect(before.lines).toMatchObject([
    { owner: "student", text: "Read [#12]", legacy: true },
    { owner: "mentor", text: "Send slides", legacy: true },
  ]);
  notion.retype(notion.blockWith(page, "Read"), "Maya: Read more");
  const ids = (session) => itemsOf([session], { today: "2026-04-20" }).map(({ id }) => id);
  expect(ids(await read())).toEqual(ids(before));
});

describe("notes", () => {
  test("hold a to-do inside a toggle that is block 101", async () => {
    const filler = Array.from({ length: 100 }, (_, at) => b.paragraph(`Line ${at}`));
    const { notes } = await read(...filler, b.toggle("More", b.todo(["Email ", "Sam"]), b.doneTodo("Read")));
    expect(blocksOf(notes).slice(100)).toEqual([
      { kind: "paragraph", text: "More" },
      { kind: "todo", depth: 0, checked: false, text: "Email Sam" },
      { kind: "todo", depth: 0, checked: true, text: "Read" },
    ]);
    expect(notes.incomplete).toBeUndefined();
  });

  test("follow columns, tabs, tables and synced blocks, and skip the trash", async () => {
    const { notion, write, read } = storeSetup();
    const [original = ""] = notion.add(notion.addPage(undefined, "Shared"), b.synced(b.paragraph("Synced")));
    const session = write(
      b.columns([b.paragraph("Left")], [b.bullet("Right", b.bullet("Nested"))]),
      b.tabs({ Plan: [b.paragraph("In a tab")] }),
      b.table(["Week", "Hours"], ["1", "6"]),
      b.syncedCopy(original),
      b.block("image", { caption: [], file: { url: "https://files.example/signed" } }),
      b.paragraph("Deleted"),
    );
    notion.blockWith(session, "Deleted").inTrash = true;
    expect(texts(await read())).toEqual([
      ...["Left", "Right", "Nested", "Plan", "In a tab"],
      ...["Week | Hours", "1 | 6", "Synced"],
    ]);
  });

  test.each([
    ["a heading", [b.heading(2, "Notes"), b.heading(3, "In"), b.paragraph("too"), b.heading(2, "Agenda")]],
    ["a toggle", [b.toggle("📝 NOTES:", b.paragraph("In"), b.paragraph("too"))]],
    ["a toggle heading", [b.heading(1, "Notes", b.paragraph("In"), b.paragraph("too"))]],
    ["a tab", [b.tabs({ Notes: [b.paragraph("In"), b.paragraph("too")], Agenda: [b.paragraph("Out")] })]],
    ["two sections", [b.toggle("Notes", b.paragraph("In")), b.columns([b.heading(3, "Notes"), b.paragraph("too")])]],
  ])("are only what is under Notes, when that is %s", async (_, section) => {
    expect(texts((await read(b.paragraph("Before"), ...section, b.paragraph("After"))).notes)).toEqual(["In", "too"]);
  });

  const spoken = b.toggle("00:01", b.paragraph("SPOKEN"));
  test.each([
    ["a heading", [b.heading(2, "Transcript"), b.heading(3, "Notes"), spoken, b.heading(2, "")]],
    ["a toggle", [b.toggle("Full transcript (Zoom)", spoken)]],
    ["a toggle heading", [b.heading(3, "🎙 Transcript", spoken)]],
    ["a tab", [b.tabs({ Transcript: [spoken] })]],
    ["a meeting-notes block", [b.meetingNotes({ transcript: [spoken] })]],
  ])("neither hold nor fetch a transcript that is %s", async (_, section) => {
    const { notion, write, read } = storeSetup();
    const session = write(b.paragraph("Before"), ...section, b.paragraph("After"));
    expect(texts(await read())).toEqual(["Before", "After"]);
    const holder = notion.blockWith(session, "00:01").id.replaceAll("-", "");
    expect(notion.requests.map(({ id }) => id)).not.toContain(holder);
  });

  test("keep a heading that merely begins with the word", async () => {
    const { notes } = await read(b.heading(2, "Transcription factors"), b.paragraph("Revised"));
    expect(texts(notes)).toEqual(["Transcription factors", "Revised"]);
  });

  test("are not taken from a dated page filed under Transcripts, but are from one below a pasted transcript", async () => {
    const { addStudent, read } = storeSetup();
    const filed = addStudent("Ana", [b.heading(2, "Transcripts"), b.page("2026-03-03", spoken)]);
    const pasted = [b.heading(2, "Transcript"), b.paragraph("SPOKEN"), b.page("2026-03-03", b.paragraph("Notes"))];
    expect(texts(await read(filed))).toEqual([]);
    expect(texts(await read(addStudent("Ben", pasted)))).toEqual(["Notes"]);
  });

  test("include the summary and notes of Notion's meeting-notes block", async () => {
    const meeting = b.meetingNotes({ summary: [b.todo("Summed up")], notes: [b.paragraph("Typed")] });
    const { notes } = await read(meeting, b.heading(2, "Notes"), b.paragraph("Mine"));
    expect(texts(notes)).toEqual(["Summed up", "Typed", "Mine"]);
    expect(notes.incomplete).toBeUndefined();
  });

  const secret = [b.paragraph("SECRET"), b.toggle("More", b.heading(1, "SECRET"), b.todo("SECRET"))];
  test.each([
    ["a toggle", b.toggle("Private observations", ...secret)],
    ["a tab", b.tabs({ Private: secret })],
    ["a heading in a column", b.columns([b.heading(2, "Private notes"), ...secret])],
  ])("mark where private observations end, when they are %s", async (_, section) => {
    const { notes } = await read(section, b.todo("Open"));
    expect(texts(notes)).toContain("SECRET");
    expect(withoutPrivate(blocksOf(notes)).map(({ text }) => text)).toEqual(["Open"]);
  });

  const nested = (depth: number) => (depth === 0 ? b.paragraph("Deep") : b.toggle("", nested(depth - 1)));
  test.each([
    ["a synced block's original is not shared", [b.syncedCopy("f".repeat(32))]],
    ["meeting notes are still being written", [b.meetingNotes({ status: "summary_in_progress" })]],
    ["the API cannot open a block", [b.block("unsupported", { block_type: "form" }, [b.paragraph("Hidden")])]],
    ["nesting has no end in sight", [nested(20)]],
    ["there are too many lists to fetch", Array.from({ length: 200 }, () => nested(1))],
  ])("are incomplete, and keep the rest, when %s", async (_, body) => {
    const { notes } = await read(b.paragraph("Kept"), ...body);
    expect(notes).toMatchObject({
      incomplete: true,
      lines: expect.arrayContaining([{ kind: "paragraph", text: "Kept" }]),
    });
  });

  test("fail, rather than come short, when a nested list cannot be fetched", async () => {
    const { notion, write, read } = storeSetup();
    write(b.toggle("More", b.todo("Email Sam")));
    notion.fail({ on: "list_children", skip: 2, times: 9, answer: 500 });
    await expect(read()).rejects.toMatchObject({ code: "notion_unavailable" });
  });
});
