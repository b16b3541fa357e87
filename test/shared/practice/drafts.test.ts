import { describe, expect, it } from "vitest";
import { scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { offlineModel } from "../../../shared/offline/model.ts";
import { cite, replyTo } from "../../support/answers.ts";
import { testPractice, todoList } from "../../support/practice.ts";
import { runOnce } from "../../support/services.ts";

// How the record reaches drafts, and drafts the record. The student and her words are invented.
const ANA = "Ana Silva";
const TRANSCRIPT = [
  "Dana Whitfield: The exploratory analysis has passed, so next is the churn model.",
  "Ana Silva: Great. Can we do 30 minutes on Mondays from now on, at four?",
  "Dana Whitfield: Yes. And the project deadline moves to 15 January. Please send me the notebook by Friday.",
].join("\n");

const CHANGES = [
  { fact: "project", words: "customer churn model", time: null, evidence: cite(1, "next is the churn model") },
  { fact: "length", words: "30 minutes", time: null, evidence: cite(2, "30 minutes on Mondays from now on") },
  { fact: "slot", words: "Mondays", time: "16:00", evidence: cite(2, "30 minutes on Mondays from now on") },
  { fact: "deadline", words: "15 January", time: null, evidence: cite(3, "the project deadline moves to 15 January") },
];
const SEND = {
  text: "Send the notebook",
  owner: "student",
  status: "agreed",
  dueWords: "by Friday",
  evidence: cite(3, "send me the notebook by Friday"),
};
const FACTS = { path: "Data Science", currentProject: "Exploratory data analysis", sessionMinutes: "45" };

async function setUp(fields = FACTS) {
  const mentor = testPractice();
  await mentor.add(ANA, fields);

  /** Runs `work` with a model that gives this answer, however often it is asked. */
  async function answering(changes, work) {
    const reply = replyTo(TRANSCRIPT, { earlierItems: [], ...changes });
    mentor.services.model = async () => scriptedModel([reply, reply]);
    return work().finally(() => {
      mentor.services.model = async () => offlineModel;
    });
  }

  /** Everything that the model is sent during `work`. */
  async function promptOf(work) {
    const sent = [];
    const reply = (request) => sent.push(request.system, request.messages) && offlineModel.reply(request);
    mentor.services.model = async () => ({ id: "offline", reply });
    await work();
    return JSON.stringify(sent);
  }

  const drafted = (changes, date = "2026-12-15") =>
    answering(changes, () => mentor.draft(ANA, date, { transcript: TRANSCRIPT }));
  return { ...mentor, answering, drafted, promptOf };
}

const linesIn = (run, id) => run.sections.find((section) => section.id === id).lines;

describe("changes to the facts", () => {
  const changed = {
    currentProject: "Customer churn model",
    sessionMinutes: 30,
    meets: "Mondays 16:00",
    deadline: "2027-01-15",
  };

  it("are proposed with their evidence, and later briefs know them once they are approved", async () => {
    const { drafted, approve, show, brief } = await setUp();
    const run = await drafted({ factChanges: CHANGES });
    expect(
      linesIn(run, "changes-to-the-record").map(({ text, flagged, evidence }) => [text, flagged, evidence[0].found]),
    ).toEqual([
      ["Current project: Customer churn model", false, true],
      ["Session length: 30", false, true],
      ["Meets: Mondays 16:00", false, true],
      ["Deadline: 2027-01-15", false, true],
    ]);
    expect((await show(ANA)).sessionMinutes).toBe(45);
    await approve(run);
    expect(await show(ANA)).toMatchObject(changed);
    expect((await brief(ANA)).draft).toMatch(/Agenda \(30 minutes\).*Deadline: 2027-01-15/s);
  });

  it("are not made by an approval unread, which says so", async () => {
    const { drafted, approve, show } = await setUp();
    const { approval } = await approve(await drafted({ factChanges: CHANGES }), { unread: true });
    expect(approval.warnings).toMatchObject([{ code: "facts_not_changed" }]);
    const student = await show(ANA);
    expect([student.sessionMinutes, student.meets]).toEqual([45, undefined]);
    expect(student.sessions[0].notes).not.toContain("Mondays");
  });

  it("are flagged if nobody said them, and one that gives no value changes nothing", async () => {
    const { drafted, approve, show } = await setUp();
    const run = await drafted({
      factChanges: [
        { ...CHANGES[1], words: "90 minutes" },
        { ...CHANGES[2], words: "sometimes" },
      ],
    });
    expect(linesIn(run, "changes-to-the-record").map(({ flagged }) => flagged)).toEqual([true, true]);
    await approve(run);
    const { sessionMinutes, meets } = await show(ANA);
    expect([sessionMinutes, meets]).toEqual([90, undefined]);
  });

  it("read a length that is given in words", async () => {
    const { drafted } = await setUp();
    const run = await drafted({ factChanges: [{ ...CHANGES[1], words: "thirty minutes" }] });
    expect(linesIn(run, "changes-to-the-record")).toMatchObject([{ flagged: false, fact: { value: "30" } }]);
  });

  it("follow the mentor's edit, and refuse one that cannot be read", async () => {
    const { drafted, approve, show } = await setUp();
    const run = await drafted({ factChanges: CHANGES });
    await expect(approve(run, { notes: run.notes.replace("Mondays 16:00", "now and then") })).rejects.toThrow(
      /not a slot/,
    );
    expect((await show(ANA)).sessions).toEqual([]);
    await approve(run, { notes: run.notes.replace("Mondays 16:00", "Fridays 9 AM").replace(/- Deadline.*/, "") });
    const { meets, deadline } = await show(ANA);
    expect([meets, deadline]).toEqual(["Fridays 9 AM", undefined]);
  });

  it("of an older session do not undo those of a later one", async () => {
    const { drafted, writeUp, approve, show } = await setUp();
    const older = await drafted({ factChanges: CHANGES }, "2026-12-01");
    await writeUp(ANA, "2026-12-08", "## Changes to the record\n- Session length: 1 hour");
    expect((await approve(older)).approval.warnings[0].message).toMatch(/later session.*Session length/);
    expect(await show(ANA)).toMatchObject({ ...changed, sessionMinutes: 60 });
  });

  it("that an intake agrees on become the new student's", async () => {
    const { services, answering, approve, show } = await setUp();
    const transcript = TRANSCRIPT.replace(ANA, "Ben Ito");
    const run = await answering({ path: null, project: null, factChanges: CHANGES.slice(1, 3) }, () =>
      runOnce(services, "new-student", { student: "Ben Ito", transcript }),
    );
    await approve(run, { unread: true });
    expect(await show("Ben")).toMatchObject({ sessionMinutes: 30, meets: "Mondays 16:00" });
  });
});

describe("progress", () => {
  const REACHED = "## Progress\n- Exploratory data analysis: 35% (Data cleaned)";

  it("carries over to a week with no new milestone", async () => {
    const { writeUp, drafted, approve, show, brief } = await setUp();
    await writeUp(ANA, "2026-12-01", REACHED);
    const run = await drafted({});
    expect(run.report.map(({ answer }) => answer).join()).toContain("35% (Data cleaned), as of 2026-12-01");
    await approve(run);
    expect((await show(ANA)).sessions.map(({ percent }) => percent)).toEqual([35, 35]);
    expect((await brief(ANA)).draft).toContain("35% (Data cleaned), as of 2026-12-01");
  });

  it("does not carry over to the next project", async () => {
    const { writeUp, drafted } = await setUp({ ...FACTS, currentProject: "Customer churn model" });
    await writeUp(ANA, "2026-12-01", REACHED);
    expect((await drafted({})).draft).not.toContain("35%");
  });
});

describe("edits to a draft's data", () => {
  it("reword, reassign, re-date, tick, remove and add lines", async () => {
    const { writeUp, drafted, approve, show } = await setUp();
    await writeUp(ANA, "2026-12-01", todoList("Old one", "Old two"));
    const earlierItems = [1, 2].map((item) => ({ item, status: "open", evidence: [] }));
    const run = await drafted({ actionItems: [SEND, { ...SEND, text: "Send the notebook again" }], earlierItems });
    const [[first, second], [one, two]] = [linesIn(run, "action-items"), linesIn(run, "earlier-action-items")];
    expect(first.item).toMatchObject({ owner: "student", text: "Send the notebook", due: "2026-12-18" });

    const edits = [
      { line: first.id, text: "Share https://example.com/nb", owner: "mentor", due: "2026-12-20" },
      { line: second.id, remove: true },
      { line: one.id, status: "done" },
      { line: two.id, due: "2027-01-05" },
      { section: "action-items", text: "Added", owner: "student" },
      { section: "topics", text: "Joins" },
    ];
    await approve(run, { edits });
    await approve(run, { edits });
    const { items, sessions } = await show(ANA);
    expect(items.map(({ owner, text, due, status }) => [owner, text, due, status])).toEqual([
      ["unclear", "Old one", undefined, "done"],
      ["unclear", "Old two", undefined, "replaced"],
      ["mentor", "Share https://example.com/nb", "2026-12-20", "open"],
      ["student", "Added", undefined, "open"],
      ["unclear", "Old two", "2027-01-05", "open"],
    ]);
    expect(items[2].id).toBe(first.item.id);
    expect(sessions[0].notes).toContain("## Topics\n\n- Joins");
  });

  it.each([
    [{ edits: [{ line: "line-99", remove: true }] }, /no line "line-99"/],
    [{ edits: [{ section: "news", text: "x" }] }, /no section "news"/],
    [{ edits: [{ section: "topics", text: "x", owner: "mentor" }] }, /Only an action item/],
    [{ edits: [{ text: "x" }] }, /either "line"/],
    [{ edits: [], notes: "x" }, /not both/],
    [{ report: [{ id: "mood", answer: "x" }] }, /no question "mood"/],
  ])("refuse %j, and save nothing", async (request, message) => {
    const { drafted, approve, show } = await setUp();
    await expect(approve(await drafted({}), request)).rejects.toThrow(message);
    expect((await show(ANA)).sessions).toEqual([]);
  });
});

describe("what a model is sent", () => {
  it("holds no rate, payer, address or saved report", async () => {
    const { draft, approve, brief, promptOf } = await setUp({
      rate: "7357",
      payer: "SECRET payer",
      email: "SECRET@example.com",
      background: "Works nights.\n- **Rate:** 7357",
    });
    await approve(await draft(ANA, "2026-12-01"), {
      notes: "Fine.\n\n- Payer: SECRET",
      report: [{ id: "message", answer: "SECRET" }],
    });
    const prompt = await promptOf(() => Promise.all([brief(ANA), draft(ANA, "2026-12-08")]));
    expect(prompt).toContain("Works nights.");
    expect(prompt).not.toMatch(/SECRET|7357/);
  });

  it("does not double between 6 and 60 sessions of unticked items, and neither does the brief", async () => {
    const { draft, approve, brief, promptOf, openItems } = await setUp();
    const sizes = [];
    let last;
    for (let week = 1; week <= 60; week++) {
      const run = await draft(ANA, new Date(Date.UTC(2025, 8, 7 * week)).toISOString().slice(0, 10));
      await approve(run, {
        edits: ["Read", "Summarise"].map((verb) => ({ section: "action-items", text: `${verb} part ${week}` })),
      });
      if (week !== 6 && week !== 60) continue;
      const writeUp = await promptOf(async () => {
        last = await draft(ANA, "2026-12-21");
      });
      sizes.push([(await brief(ANA)).draft.length, (await promptOf(() => brief(ANA))).length, writeUp.length]);
    }
    for (const at of [0, 1, 2]) expect(sizes[1][at]).toBeLessThan(2 * sizes[0][at]);

    const { draft: shown } = await brief(ANA);
    expect(shown.match(/\[ \]/g)).toHaveLength(10);
    expect(shown).toMatch(/Summarise part 60.*And 110 more/s);
    expect(linesIn(last, "earlier-action-items")).toHaveLength(120);
    expect(last.checks.flagged).toBe(0);
    await approve(last);
    expect(await openItems(ANA)).toHaveLength(120);
  });
});

describe("who is who", () => {
  it.each([
    ["Me", "Them"],
    ["Dana", "Anita"],
  ])("is settled by the mentor's name and the student's aliases, for %s and %s", async (mentor, student) => {
    const { services, draft, add } = await setUp({ aliases: "Anita" });
    await add("Dana Other");
    services.mentor = { names: ["Dana Whitfield"] };
    const transcript = `${mentor}: I'll send you the article on window functions tomorrow.\n${student}: Thanks. I will rewrite the orders query by Friday.`;
    const run = await draft(ANA, "2026-12-15", { transcript });
    expect(linesIn(run, "action-items").map(({ item, flagged }) => [item.owner, item.ownerLabel, flagged])).toEqual([
      ["mentor", "Dana Whitfield", false],
      ["student", ANA, false],
    ]);
  });
});
