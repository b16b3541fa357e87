import { describe, expect, it } from "vitest";
import { eraseStudent, planErase } from "../../../shared/practice/erase.ts";
import { setItemStatus } from "../../../shared/practice/items.ts";
import { amendSession } from "../../../shared/practice/sessions/amend.ts";
import { moveSession } from "../../../shared/practice/sessions/move.ts";
import { withdrawSession } from "../../../shared/practice/sessions/withdraw.ts";
import { changeStudent } from "../../../shared/practice/students.ts";
import { getRun } from "../../../shared/runs/run-store.ts";
import { queueDueBriefs } from "../../../shared/runs/submit/schedule.ts";
import { runText, viewOf } from "../../../shared/runs/view.ts";
import * as b from "../../stand-ins/notion-blocks.ts";
import { notionPractice, PRACTICES, todoList } from "../../support/practice.ts";

// All students here are invented.
const ANA = "Ana Silva";
const BEN = "Ben Ito";

describe.each(PRACTICES)("on %s", (_, create) => {
  async function setUp(fields = {}) {
    const mentor = create();
    await mentor.add(ANA, fields);
    await mentor.add(BEN, { rate: "50 EUR", payer: "self" });
    const itemId = async (text, student = ANA) =>
      (await mentor.show(student)).items.find((item) => item.text === text).id;
    return { ...mentor, itemId, amend: async (id, changes) => amendSession(await mentor.open(), id, changes) };
  }

  describe("open items", () => {
    it("are the same whatever the order of drafting and approving", async () => {
      const { draft, approve, openItems } = await setUp();
      const days = ["16", "02", "09"];
      const runs = [];
      for (const day of days) runs.push(await draft(ANA, `2026-12-${day}`));
      for (const [at, day] of days.entries()) await approve(runs[at], { notes: todoList(`A${day}`, `B${day}`) });
      expect(await openItems(ANA)).toEqual(["A02", "A09", "A16", "B02", "B09", "B16"]);
    });

    it("stay ticked when a draft that still lists them is approved later", async () => {
      const { draft, approve, writeUp, openItems } = await setUp();
      await writeUp(ANA, "2026-12-01", todoList("Read", "Write"));
      const [second, third] = [await draft(ANA, "2026-12-08"), await draft(ANA, "2026-12-15")];
      await approve(second, { notes: second.notes.replace("[ ] Read", "[x] Read") });
      await approve(third);
      expect(await openItems(ANA)).toEqual(["Write"]);
    });

    it("include homework that is done and set again in typed notes", async () => {
      const { writeUp, show } = await setUp();
      await writeUp(ANA, "2026-12-01", todoList("Practise"));
      await writeUp(ANA, "2026-12-08", "## Next week\n- [ ] Practise\n\n## Last week\n- [x] Practise");
      expect((await show(ANA)).items.map(({ since, status }) => `${since} ${status}`)).toEqual([
        "2026-12-01 done",
        "2026-12-08 open",
      ]);
    });

    it("tell C from C++", async () => {
      const { writeUp, openItems } = await setUp();
      await writeUp(ANA, "2026-12-01", "- [x] Finish the C exercises\n- [ ] Finish the C++ exercises");
      expect(await openItems(ANA)).toEqual(["Finish the C++ exercises"]);
    });

    it("can be ticked, dropped and reopened, and an unknown id changes none", async () => {
      const { open, writeUp, openItems, itemId } = await setUp();
      await writeUp(ANA, "2026-12-01", todoList("One", "Two", "Three"));
      await writeUp(ANA, "2026-12-08", "- [x] Three\n- [ ] Two");
      const [one, two, three] = [await itemId("One"), await itemId("Two"), await itemId("Three")];
      await expect(setItemStatus(await open(), [one, "itm_0000000000"], "done")).rejects.toMatchObject({
        code: "item_not_found",
      });
      expect(await openItems(ANA)).toEqual(["One", "Two"]);

      await setItemStatus(await open(), [one], "done");
      expect((await setItemStatus(await open(), [two], "dropped")).items).toMatchObject([{ status: "dropped" }]);
      expect(await openItems(ANA)).toEqual([]);
      await setItemStatus(await open(), [two, three], "open");
      expect(await openItems(ANA)).toEqual(["Three", "Two"]);
    });

    it("that are private reach briefs, and no write-up", async () => {
      const { writeUp, draft, brief, show } = await setUp();
      await writeUp(ANA, "2026-12-01", "## Private\n- [ ] Ask about SECRET\n\n## Action items\n- [ ] Read");
      expect((await show(ANA)).items.map((item) => item.private)).toEqual([true, undefined]);
      expect((await brief(ANA)).draft).toContain("SECRET");
      expect(JSON.stringify(await draft(ANA, "2026-12-08"))).not.toContain("SECRET");
    });
  });

  describe("a session", () => {
    it("keeps the mentor's words as they were typed", async () => {
      const { writeUp, show, brief } = await setUp();
      const notes = [
        "- Attendance: she cancelled twice in February",
        String.raw`- See __init__.py, 2*3*4 and C:\Users\maya\.env`,
        "- [ ] Read https://example.com/guide",
        "",
        "| a | b |\n|---|---|\n| 1 | 2 | spare |",
      ].join("\n");
      await writeUp(ANA, "2026-12-01", notes);
      expect((await show(ANA)).sessions).toMatchObject([{ attendance: "held", notes }]);
      expect((await brief(ANA)).draft).toContain("Read https://example.com/guide");
    });

    it("is stamped with its rate, payer and length, and keeps its report", async () => {
      const { open, draft, approve, show } = await setUp({ rate: "£35", payer: "programme", sessionMinutes: "45" });
      const run = await draft(ANA, "2026-12-01");
      await approve(run, { report: [{ id: "message", answer: "Well done." }] });
      await approve(await draft(ANA, "2026-12-08", { minutes: 30 }));
      await changeStudent(await open(), ANA, { rate: "£40" });
      const [second, first] = (await show(ANA)).sessions;
      expect(first).toMatchObject({ rate: "£35", currency: "GBP", payer: "programme", minutes: 45 });
      expect(first.report.map(({ id }) => id)).toEqual(run.report.map(({ id }) => id));
      expect(first.report.at(-1).answer).toBe("Well done.");
      expect(second.minutes).toBe(30);
    });

    it("can be amended", async () => {
      const { writeUp, amend, openItems } = await setUp();
      const id = await writeUp(ANA, "2026-12-01", todoList("Read chapter four today", "Wrong item"));
      const changes = { date: "2026-12-02", minutes: 50, charge: "17,50 €", sent: true };
      const amended = await amend(id, { notes: todoList("Read chapter five today", "Buy the book"), ...changes });
      expect(amended).toMatchObject({ id, date: "2026-12-02", minutes: 50, charge: 17.5, currency: "EUR" });
      expect(amended.reportSentAt).toMatch(/^2026-12-22T/);
      expect(await openItems(ANA)).toEqual(["Buy the book", "Read chapter five today"]);
    });

    it("keeps an item closed when its words are corrected", async () => {
      const { writeUp, draft, approve, amend, openItems } = await setUp();
      const id = await writeUp(ANA, "2026-12-01", todoList("Read chapter four today"));
      const run = await draft(ANA, "2026-12-08");
      await approve(run, { notes: run.notes.replace("[ ] Read", "[x] Read") });
      const { warnings } = await amend(id, { notes: todoList("Read chapter five today") });
      expect(warnings).toMatchObject([{ code: "item_still_closed" }, { code: "report_to_check" }]);
      expect(await openItems(ANA)).toEqual([]);
      await amend(id, { notes: todoList("Read chapter 6 today") });
      expect(await openItems(ANA)).toEqual(["Read chapter 6 today"]);
    });

    it("refuses a stale revision, a taken date and a bad charge, and changes nothing", async () => {
      const { writeUp, amend, show } = await setUp();
      const id = await writeUp(ANA, "2026-12-01", "First.");
      await writeUp(ANA, "2026-12-08", "Second.");
      const { revision } = (await show(ANA)).sessions[1];
      await amend(id, { minutes: 20, revision });
      const before = await show(ANA);
      await expect(amend(id, { minutes: 30, revision })).rejects.toMatchObject({ code: "changed_meanwhile" });
      await expect(amend(id, { date: "2026-12-08" })).rejects.toMatchObject({ code: "already_saved" });
      await expect(amend(id, { charge: "lots", minutes: 5 })).rejects.toMatchObject({ code: "invalid_request" });
      await expect(amend("ses_0000000000000000", { minutes: 5 })).rejects.toMatchObject({ code: "session_not_found" });
      expect(await show(ANA)).toEqual(before);
    });

    it("that is withdrawn takes its items, reopens what it closed, and frees its day", async () => {
      const { open, writeUp, draft, approve, openItems } = await setUp();
      await writeUp(ANA, "2026-12-01", todoList("Old"));
      const run = await draft(ANA, "2026-12-08");
      const { sessionId } = await approve(run, { notes: "- [x] Old\n- [ ] New" });
      await withdrawSession(await open(), sessionId);
      expect(await openItems(ANA)).toEqual(["Old"]);
      await expect(approve(run)).rejects.toThrow(/withdrawn/);
      await writeUp(ANA, "2026-12-08", todoList("Again"));
      expect(await openItems(ANA)).toEqual(["Again", "Old"]);
    });

    it("that is moved takes its own items, and leaves nothing of one student with the other", async () => {
      const { open, writeUp, draft, approve, show, openItems } = await setUp();
      await writeUp(ANA, "2026-12-01", todoList("Task for her"));
      const wrong = await draft(ANA, "2026-12-08");
      const { sessionId } = await approve(wrong, { notes: `${todoList(`${ANA}: Task for him`)}\n\n${wrong.notes}` });
      await approve(await draft(ANA, "2026-12-15"));

      const moved = await moveSession(await open(), sessionId, BEN);
      expect(moved).toMatchObject({ date: "2026-12-08", rate: "50 EUR", payer: "self" });
      expect(moved.notes).toContain(`${BEN}: Task for him`);
      expect([await openItems(ANA), await openItems(BEN)]).toEqual([["Task for her"], ["Task for him"]]);
      expect(JSON.stringify(await show(ANA))).not.toContain("Task for him");
      expect(JSON.stringify(await show(BEN))).not.toContain("Task for her");
    });

    it("that is moved keeps a to-do that was typed among the earlier items, and not the changes to facts", async () => {
      const { open, writeUp, openItems } = await setUp();
      await writeUp(ANA, "2026-12-01", todoList("Hers"));
      const notes =
        "## Earlier action items\n- [x] Hers\n- [ ] Book the exam\n\n## Changes to the record\n- Rate: 4321";
      const moved = await moveSession(await open(), await writeUp(ANA, "2026-12-08", notes), BEN);
      expect(moved.notes).toBe("## Earlier action items\n\n- [ ] Book the exam");
      expect(moved.warnings.map(({ code }) => code)).toContain("facts_not_changed");
      expect([await openItems(ANA), await openItems(BEN)]).toEqual([["Hers"], ["Book the exam"]]);
    });

    it("that is replaced does not pass a tick on to a similar item, and names what it reopens", async () => {
      const { writeUp, draft, approve, openItems } = await setUp();
      await writeUp(ANA, "2026-12-01", todoList("Old"));
      await writeUp(ANA, "2026-12-08", "- [x] Old\n- [x] Finish the C exercises");
      const notes = todoList("Finish the C++ exercises");
      const { approval } = await approve(await draft(ANA, "2026-12-08"), { replace: true, notes });
      expect(approval.warnings).toMatchObject([{ code: "item_reopened" }]);
      expect(await openItems(ANA)).toEqual(["Finish the C++ exercises", "Old"]);
    });

    it("can be replaced by another draft, which offers again what the first one closed", async () => {
      const { writeUp, draft, approve, show, openItems } = await setUp();
      await writeUp(ANA, "2026-12-01", todoList("Old"));
      const id = await writeUp(ANA, "2026-12-08", "- [x] Old\n- [ ] Wrong");
      const run = await draft(ANA, "2026-12-08");
      expect(run.notes).toContain("[ ] Old");
      await expect(approve(run)).rejects.toThrow(/--replace/);
      expect((await approve(run, { replace: true, notes: "- [x] Old\n- [ ] Right" })).sessionId).toBe(id);
      expect(await openItems(ANA)).toEqual(["Right"]);
      expect((await show(ANA)).sessions).toHaveLength(2);
    });
  });

  describe("a student", () => {
    it("keeps their ID and items when renamed, and a brief made before says that it is out of date", async () => {
      const { services, open, writeUp, brief, show } = await setUp();
      await writeUp(ANA, "2026-12-01", todoList(`${ANA}: Read`));
      const before = await brief(ANA);
      await changeStudent(await open(), ANA, { name: "Anna Costa" });
      expect(await show("Anna")).toMatchObject({ id: before.student.id, items: [{ owner: "student", text: "Read" }] });
      expect(runText(viewOf(await getRun(services, before.id)), "draft")).toMatch(/^⚠ This brief is out of date/);
      const after = await brief("Anna");
      expect(after.draft).toContain("Anna Costa: Read");
      expect(after.warnings.map(({ code }) => code)).not.toContain("out_of_date");
    });

    it.each([{ rate: "a lot" }, { meets: "sometimes" }, { status: "away" }, { colour: "red" }, { name: "" }])(
      "is not changed by %j",
      async (fields) => {
        const { open, show } = await setUp();
        const before = await show(ANA);
        await expect(changeStudent(await open(), ANA, { payer: "x", ...fields })).rejects.toMatchObject({
          code: "invalid_request",
        });
        expect(await show(ANA)).toEqual(before);
      },
    );

    it.each([
      ["active", 1],
      ["paused", 0],
      ["finished", 0],
    ])("who is %s gets %i scheduled briefs", async (status, count) => {
      const { services } = await setUp({ meets: "Wednesdays 9 AM", status });
      const tick = await queueDueBriefs(services, { send: async () => {} }, new AbortController().signal);
      expect([tick.runs.length, tick.failures]).toEqual([count, []]);
    });

    it("who is erased loses their record and runs, and a late approval does not bring them back", async () => {
      const { services, open, writeUp, draft, approve, show, openItems } = await setUp({ sessionMinutes: "45" });
      await writeUp(ANA, "2026-11-24", todoList("Hers"));
      await writeUp(ANA, "2026-12-01", "More.");
      await writeUp(BEN, "2026-12-01", todoList("His"));
      const waiting = await draft(ANA, "2026-12-08");
      const hours = ["2026-11", "2026-12"].map((month) => ({ month, sessions: 1, minutes: 45 }));
      expect(await planErase(await open(), ANA)).toMatchObject({ sessions: 2, runs: 3, hours });

      expect((await eraseStudent(await open(), ANA)).remains.join()).toMatch(/Traces.*400 days/);
      await expect(show(ANA)).rejects.toMatchObject({ code: "student_not_found" });
      await expect(approve(waiting)).rejects.toMatchObject({ code: "run_not_found" });
      await expect(getRun(services, waiting.id)).rejects.toMatchObject({ code: "run_not_found" });
      expect(await openItems()).toEqual(["His"]);
    });
  });
});

describe("on Notion", () => {
  it("a link's address is read with its words", async () => {
    const { root, notion, show } = notionPractice();
    const student = root.addStudent(ANA, {}, [b.page("2026-12-01", b.todo("Read"))]);
    const linked = (content, url) => ({ type: "text", text: { content, link: { url } } });
    notion.blockWith(notion.pagesIn(student)[0].id, "Read").content.rich_text = [
      ...b.pieces("Read "),
      linked("this ", "https://example.com/guide"),
      linked("guide", "https://example.com/guide"),
      ...b.pieces(" and "),
      linked("example.org", "https://example.org/"),
    ];
    expect((await show(ANA)).items[0].text).toBe("Read this guide (https://example.com/guide) and example.org");
  });

  it("a student whose page was deleted by hand can still be erased", async () => {
    const { services, open, root, notion, writeUp, brief } = notionPractice();
    const page = root.addStudent(ANA);
    await writeUp(ANA, "2026-12-01", todoList("SECRET"));
    const { student } = await brief(ANA);
    notion.node(page).inTrash = true;
    expect(await eraseStudent(await open(), ANA)).toMatchObject({ runs: 2 });
    for (const collection of ["runs", "inputs", `notion-index.${student.id}`]) {
      expect(JSON.stringify(await services.records.list(collection, { limit: 10 }))).not.toMatch(/SECRET|Ana/);
    }
  });

  it("an erase that stopped before the page was trashed can be repeated by ID", async () => {
    const { open, notion, add, show } = notionPractice();
    const { id } = await add(ANA);
    notion.fail({ on: "write", skip: 1, answer: 503, times: 3 });
    await expect(eraseStudent(await open(), id)).rejects.toMatchObject({ code: "notion_unavailable" });
    await eraseStudent(await open(), id);
    await expect(show(ANA)).rejects.toMatchObject({ code: "student_not_found" });
  });

  it("an erase that Notion refuses deletes nothing", async () => {
    const { services, open, root, notion, draft } = notionPractice();
    root.addStudent(ANA);
    const { id } = await draft(ANA, "2026-12-01");
    notion.fail({ on: "write", answer: 403 });
    await expect(eraseStudent(await open(), ANA)).rejects.toMatchObject({ code: "notion_cannot_update" });
    expect((await getRun(services, id)).status).toBe("completed");
  });
});
