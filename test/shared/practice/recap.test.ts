import { describe, expect, it } from "vitest";
import { exportStudents } from "../../../shared/practice/export/export-students.ts";
import { importFile } from "../../../shared/practice/import/import-file.ts";
import { setItemStatus } from "../../../shared/practice/items.ts";
import { studentNamed } from "../../../shared/practice/practice.ts";
import { recapOfRun } from "../../../shared/practice/recap/of-run.ts";
import { recapOfSession } from "../../../shared/practice/recap/recap.ts";
import { amendSession } from "../../../shared/practice/sessions/amend.ts";
import { showSession } from "../../../shared/practice/sessions/find.ts";
import { skipSessions } from "../../../shared/practice/week/change.ts";
import { changeRun } from "../../../shared/runs/run-store.ts";
import { recordCli } from "../../infra/cli/commands/record-setup.ts";
import { notionPractice, PRACTICES, testPractice, todoList } from "../../support/practice.ts";
import { SAMPLE_TRANSCRIPT } from "../../support/services.ts";
import { SESSION, testApi } from "../http/setup.ts";

const message = (answer, more = {}) => ({ id: "note", question: "A word", answer, kind: "message", ...more });

/** Ana, with one session on the mentor's today, a Tuesday. */
async function withSession(mentor, { notes = "We met.", facts = {}, report = undefined, date = "2026-12-22" } = {}) {
  await mentor.add("Ana Silva", facts);
  const id = await mentor.writeUp("Ana", date, notes);
  if (report) {
    const practice = await mentor.open();
    const student = await studentNamed(practice, "Ana");
    const session = await practice.store.session(student, id);
    await practice.store.changeSession(student, session, { ...session, report });
  }
  return {
    id,
    recap: async () => recapOfSession(await mentor.open(), id),
    amend: async (changes) => amendSession(await mentor.open(), id, changes),
    session: async () => showSession(await mentor.open(), id),
  };
}

describe.each(PRACTICES.slice(0, 2))("a recap, with students in %s", (_, practice) => {
  it("has both people's tasks and dates, the next session and the message", async () => {
    const { recap } = await withSession(practice(), {
      facts: { meets: "Tuesdays 6 PM", email: "ana@example.com" },
      notes: todoList("Ana: Read chapter 1 (due 2027-01-08)", "Mentor: Send the slides", "Book a room"),
      report: [{ id: "topics", question: "Topics", answer: "Joins." }, message("Well done.")],
    });
    const { text, to, subject, warnings } = await recap();
    expect(text.split("\n\n")).toEqual([
      "Hi Ana,",
      "Here is a recap of our session on Tuesday 22 December 2026.",
      "Well done.",
      "Your tasks:\n- Read chapter 1 (by Friday 8 January 2027)",
      "My tasks:\n- Send the slides",
      "Other tasks:\n- Book a room",
      "Our next session is on Tuesday 29 December 2026 at 18:00 (UTC time).",
      "Best wishes",
    ]);
    expect([to, subject, warnings]).toEqual([
      "ana@example.com",
      "Recap of our session on Tuesday 22 December 2026",
      [],
    ]);
  });

  it("holds nothing private, nothing unconfirmed and no answer that is not for the student", async () => {
    const { recap } = await withSession(practice(), {
      facts: { meets: "Tuesdays 6 PM", rate: "£35", payer: "SECRET Ltd" },
      notes: [
        "SECRET prose.",
        todoList("Ana: Read chapter 1", "Mentor: Ask SECRET (private)", "Ana: SECRET maybe (unconfirmed)"),
        "## Changes to the record\n- Next session: 2027-01-05 (unconfirmed)",
        `## Private observations\n${todoList("Mentor: Ring SECRET")}`,
      ].join("\n\n"),
      report: [
        message("SECRET for the programme.", { id: "a;b", forStudent: false }),
        message("SECRET flagged.", { id: "b", unconfirmed: true }),
        message("Keep going.\nPrivate: SECRET"),
        { id: "message", question: "Saved before answers had kinds", answer: "SECRET" },
      ],
    });
    const { warnings, ...shared } = await recap();
    expect(JSON.stringify(shared)).not.toMatch(/SECRET|35|next session/);
    expect(shared.text).toMatch(/Keep going\.\n\nYour tasks:\n- Read chapter 1\n\nBest/);
    expect(warnings.map(({ code }) => code)).toEqual(["left_out", "left_out", "left_out"]);
  });

  it("keeps a sent report and its time through corrections and added notes", async () => {
    const mentor = practice();
    const { amend, session } = await withSession(mentor, { report: [message("As sent.")] });
    const { report, reportSentAt } = await amend({ sent: true });
    await mentor.services.clock.sleep(3_600_000);

    expect((await amend({ notes: "Corrected." })).warnings).toMatchObject([{ code: "report_kept" }]);
    await expect(amend({ report: [{ id: "note", answer: "New." }] })).rejects.toMatchObject({ code: "report_sent" });
    const added = await mentor.approve(await mentor.draft("Ana", "2026-12-22"), { allow: ["already_saved"] });
    expect(added.approval.warnings).toMatchObject([{ code: "report_kept" }]);
    await amend({ sent: true });
    expect(await session()).toMatchObject({ report, reportSentAt });

    const again = await amend({ report: [{ id: "note", answer: "New." }], sent: true });
    expect(again.report).toEqual([message("New.")]);
    expect(again.reportSentAt > reportSentAt).toBe(true);
  });
});

describe("a recap", () => {
  it("lists earlier tasks that are still open, and none that is done or was agreed later", async () => {
    const mentor = testPractice();
    const { recap } = await withSession(mentor, { date: "2026-12-15", notes: todoList("Ana: This week's") });
    await mentor.writeUp("Ana", "2026-12-08", todoList("Ana: Left over", "Ana: Finished"));
    await mentor.writeUp("Ana", "2026-12-22", todoList("Ana: Later"));
    const finished = (await mentor.show("Ana")).items.find(({ text }) => text === "Finished");
    await setItemStatus(await mentor.open(), [finished.id], "done");
    expect((await recap()).text).toMatch(
      /2026\.\n\nYour tasks:\n- This week's\n\nStill on your list:\n- Left over\n\nBest/,
    );
  });

  it("names the session after one that is skipped for a holiday", async () => {
    const mentor = testPractice();
    const { recap } = await withSession(mentor, { facts: { meets: "Tuesdays 6 PM" } });
    await skipSessions(await mentor.open(), { student: "Ana", date: "2026-12-29" });
    expect((await recap()).text).toContain("Our next session is on Tuesday 5 January 2027");
  });

  it.each([
    ["no-show", "I'm sorry we missed each other"],
    ["cancelled", "didn't go ahead"],
    ["late-cancelled", "I'm sorry we couldn't meet"],
    ["rescheduled", "has been moved"],
  ])("has kind words of its own for a session that was %s", async (attendance, words) => {
    const { recap, amend } = await withSession(testPractice(), { report: [message("No-show: did not attend.")] });
    await amend({ attendance });
    const { text } = await recap();
    expect(text).toContain(words);
    expect(text).toContain("Let me know when you would like to meet next.");
    expect(text).not.toMatch(/no-show|attend/i);
  });

  it.each([
    [{ unread: true, allow: ["needs_review"] }, false],
    [{}, true],
  ])("after an approval with %j, has a flagged message: %s", async (approval, isShared) => {
    const mentor = testPractice();
    await mentor.add("Ana Silva");
    const draft = await mentor.draft("Ana", "2026-12-22");
    const line = { id: "note-1", text: "Doubtful words.", flagged: true, reasons: [], evidence: [] };
    const report = [message(line.text, { limit: 400, flagged: true, lines: [line] })];
    const run = await changeRun(mentor.services, draft.id, (run) => ({ ...run, output: { ...run.output, report } }));
    expect((await recapOfRun(await mentor.open(), run)).text).not.toContain("Doubtful");
    const { sessionId } = await mentor.approve(draft, approval);
    expect((await recapOfSession(await mentor.open(), sessionId)).text.includes("Doubtful words.")).toBe(isShared);
  });

  it("has a mail link in which no text can become a header", async () => {
    const facts = { email: "ana+x?bcc=y&z@example.com" };
    const notes = todoList("Ana: Try a&bcc=eve@example.com, 100% of #3 and café 🙂");
    const { mailto, text, subject } = await (await withSession(testPractice(), { facts, notes })).recap();
    const link = new URL(mailto);
    expect(decodeURIComponent(link.pathname)).toBe(facts.email);
    expect(Object.fromEntries(link.searchParams)).toEqual({ subject, body: text.replaceAll("\n", "\r\n") });
  });

  it("leaves a long text out of the link, and does not cut it", async () => {
    const notes = todoList(...Array.from({ length: 40 }, (_, at) => `Ana: Work through exercise ${at} of the book`));
    const { mailto, mailtoHasText, text } = await (await withSession(testPractice(), { notes })).recap();
    expect([mailtoHasText, [...new URL(mailto).searchParams.keys()]]).toEqual([false, ["subject"]]);
    expect(text).toContain("exercise 39");
  });

  it("is the same after an export and an import into Notion", async () => {
    const [laptop, notion] = [testPractice(), notionPractice()];
    const report = [message("Well done."), message("Staff only.", { id: "staff", forStudent: false })];
    const { recap } = await withSession(laptop, { report, notes: todoList("Ana: Read") });
    const file = Buffer.from(JSON.stringify(await exportStudents(await laptop.open(), undefined)));
    await importFile(await notion.open(), file, {});
    const [imported] = (await notion.show("Ana")).sessions;
    expect(imported.report).toEqual(report);
    expect(await recapOfSession(await notion.open(), imported.id)).toEqual(await recap());
  });

  it("comes from the command: as a preview of a draft, and of the session once that is saved", async () => {
    const { mentor, json } = recordCli();
    await json(["students", "add", "Maya Okafor"]);
    const writeUp = ["post-session", "--student", "Maya", "--transcript", SAMPLE_TRANSCRIPT, "--format", "recap"];
    const preview = await mentor(writeUp);
    expect(preview.stdout).toMatch(/^Hi Maya,\n.*Your tasks:/s);
    expect(preview.stderr).toContain("Approve the notes before you send it");

    const [run] = await json(["runs"]);
    const { sessionId } = await json(["approve", run.id]);
    const saved = await mentor(["sessions", "show", sessionId, "--format", "recap"]);
    expect(saved.stdout).toContain(run.report.find(({ id }) => id === "message").answer);
    expect(saved.stdout).toBe(preview.stdout);
    expect((await mentor(["pre-session", "--student", "Maya", "--format", "recap"])).stdout).toContain("has no recap");
  });

  it("comes over HTTP, as text or with its mail link", async () => {
    const { call, get, post } = testApi();
    const run = await post("/v1/post-session", {
      ...SESSION,
      transcript: undefined,
      attendance: "no-show",
      approve: true,
    });
    const { text, mailto } = await get(`/v1/sessions/${run.sessionId}/recap`);
    expect([text, mailto]).toEqual([
      expect.stringContaining("we missed each other"),
      expect.stringMatching(/^mailto:/),
    ]);
    for (const path of [`/v1/sessions/${run.sessionId}`, `/v1/runs/${run.id}`])
      expect(await (await call("GET", `${path}?format=recap`)).text()).toBe(`${text}\n`);
  });
});
