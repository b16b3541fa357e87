import { describe, expect, it } from "vitest";
import { studentIdOf } from "../../../shared/base/ids.ts";
import { eraseStudent } from "../../../shared/practice/erase.ts";
import { setItemStatus } from "../../../shared/practice/items.ts";
import { amendSession } from "../../../shared/practice/sessions/amend.ts";
import { withdrawSession } from "../../../shared/practice/sessions/withdraw.ts";
import { changeRun } from "../../../shared/runs/run-store.ts";
import { fromMarkdown } from "../../../shared/students/notes/markdown.ts";
import { exampleStudent } from "../../../shared/students/sources/example/file.ts";
import { testPractice, todoList } from "../../support/practice.ts";
import { manualClock, testServices } from "../../support/services.ts";

// Notes that format 1 saved, and notes written by hand, of an invented student.
const ANA = "Ana Silva";
const ID = studentIdOf("ana");

const drafted = (...lines) => `Attendance: held\n\n## Action items\n${lines.join("\n")}\n\n## Topics\n- Joins`;

/** Each of `byHand` and `approved` maps a date to its notes. */
async function setUp({ byHand = {}, approved = {} }) {
  const sessions = Object.entries(byHand).map(([date, notes]) => ({ date, notes }));
  const students = [exampleStudent.parse({ recordId: "ana", name: ANA, sessions })];
  const services = testServices({ clock: manualClock("2026-12-22T17:00Z"), students });
  const put = (key, value) =>
    services.records.put("example-notes", key, { value: { v: 1, ...value }, createdAt: 1 }, undefined);
  const saved = Object.keys(approved).map((date, at) => ({
    runId: `run_${String(at).repeat(20)}`,
    when: { date },
    savedAt: at,
  }));
  for (const each of saved)
    await put(each.runId, { ...each, studentId: ID, blocks: fromMarkdown(approved[each.when.date]) });
  await put(ID, { saved });
  return testPractice(services);
}

describe("the open items of the first release", () => {
  it.each([
    [
      "only the latest page counts",
      { byHand: { "2024-01-01": todoList("Ancient"), "2026-11-01": todoList("Recent") } },
      ["Recent"],
    ],
    ["a page with no to-dos has none", { byHand: { "2026-10-01": todoList("Old"), "2026-11-01": "We talked." } }, []],
    [
      "a line that the mentor deleted stays gone",
      {
        approved: {
          "2026-10-01": drafted("- [ ] Kept", "- [ ] Deleted"),
          "2026-11-01": drafted("- [ ] Kept (open since 2026-10-01)"),
        },
      },
      ["Kept"],
    ],
    [
      "an agenda does not hide approved notes",
      { approved: { "2026-10-01": drafted("- [ ] Kept") }, byHand: { "2026-11-01": "Agenda" } },
      ["Kept"],
    ],
    [
      "two sets of notes with no to-dos hide those before",
      {
        approved: { "2026-09-01": drafted("- [ ] Old"), "2026-11-01": "Talked." },
        byHand: { "2026-10-01": "Talked." },
      },
      [],
    ],
    [
      "a cancelled session changes nothing",
      { approved: { "2026-10-01": drafted("- [ ] Kept"), "2026-11-01": "Attendance: cancelled" } },
      ["Kept"],
    ],
    [
      "a page for a later day is not read yet",
      { byHand: { "2026-11-01": todoList("Now"), "2027-03-01": todoList("Planned") } },
      ["Now"],
    ],
    ["one task can have two owners", { byHand: { "2026-11-01": todoList(`${ANA}: Read`, "Read") } }, ["Read", "Read"]],
  ])("are what they were, and stay so when sessions are added: %s", async (_, notes, expected) => {
    const { openItems, writeUp } = await setUp(notes);
    expect(await openItems(ANA)).toEqual(expected);
    await writeUp(ANA, "2026-12-01", todoList("Z new"));
    await writeUp(ANA, "2023-06-01", todoList("Z written up late"));
    expect(await openItems(ANA)).toEqual([...expected, "Z new", "Z written up late"]);
  });

  const notes = {
    "2026-10-01": drafted("- [ ] Deleted", "- [ ] Dana Whitfield: Send the paper"),
    "2026-11-01": drafted(
      "- [ ] Dana Whitfield: Send the paper (open since 2026-10-01)",
      `- [ ] ${ANA}: Read (due 2026-11-08)`,
    ),
  };

  it("keep their owners and dates, and can be ticked without bringing others back", async () => {
    const { open, show, openItems } = await setUp({ approved: notes });
    const { items } = await show(ANA);
    expect(items).toMatchObject([
      { owner: "mentor", text: "Send the paper", since: "2026-10-01" },
      { owner: "student", text: "Read", due: "2026-11-08", since: "2026-11-01" },
    ]);
    await setItemStatus(await open(), [items[0].id], "done");
    expect(await openItems(ANA)).toEqual(["Read"]);
  });

  it("follow their session when it is re-dated, and fall back to the one before when it is withdrawn", async () => {
    const { open, show, writeUp, openItems } = await setUp({ approved: notes });
    const [{ id }] = (await show(ANA)).sessions;
    await writeUp(ANA, "2026-12-01", "Talked.");
    await amendSession(await open(), id, { date: "2026-11-10" });
    expect(await openItems(ANA)).toEqual(["Read", "Send the paper"]);
    await withdrawSession(await open(), id);
    expect(await openItems(ANA)).toEqual(["Deleted", "Send the paper"]);
  });

  it("are closed by a draft that the first release made and this one approves", async () => {
    const { services, draft, approve, show } = await setUp({ approved: notes });
    const { id } = await draft(ANA, "2026-12-01");
    const asThen = drafted(
      "- [ ] Dana Whitfield: Book the room",
      "\n## Earlier action items",
      "- Dana Whitfield: Send the paper (replaced)",
      `- [x] ${ANA}: Read (due 2026-11-08)`,
    );
    await changeRun(services, id, (run) => ({ ...run, output: { ...run.output, sections: undefined, notes: asThen } }));
    await approve({ id });
    expect((await show(ANA)).items.map(({ owner, text, status }) => [owner, text, status])).toEqual([
      ["mentor", "Send the paper", "replaced"],
      ["student", "Read", "done"],
      ["mentor", "Book the room", "open"],
    ]);
  });

  it("go when the student is erased, in the old records too", async () => {
    const { services, open } = await setUp({ approved: notes });
    await eraseStudent(await open(), ANA);
    for (const collection of ["example-notes", `sessions.${ID}`]) {
      const { items } = await services.records.list(collection, { limit: 10 });
      expect(new Set(items.map(({ value }) => JSON.stringify(value)))).toEqual(new Set(['{"v":2,"kind":"erased"}']));
    }
    expect(await (await services.openStore({})).roster()).toEqual([]);
  });
});
