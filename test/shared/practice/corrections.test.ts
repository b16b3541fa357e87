import { describe, expect, it } from "vitest";
import { readHours } from "../../../shared/practice/hours/hours.ts";
import { recapOfSession } from "../../../shared/practice/recap/recap.ts";
import { amendSession } from "../../../shared/practice/sessions/amend.ts";
import { moveSession } from "../../../shared/practice/sessions/move.ts";
import { queueDueBriefs } from "../../../shared/runs/submit/schedule.ts";
import { PRACTICES } from "../../support/practice.ts";

const transcript = `Dana Whitfield: Hi Ana. Today we went over multi-stage builds and how to keep an image small.
Ana Silva: I finished the Dockerfile and the shop now builds in two minutes.
Dana Whitfield: Good. What comes next?
Ana Silva: I'll write the compose file by Friday.`;

const answersIn = ({ report }) => Object.fromEntries(report.map(({ id, answer }) => [id, answer]));

describe.each(PRACTICES.slice(0, 2))("with students in %s", (_, practice) => {
  async function withAna() {
    const mentor = practice();
    await mentor.add("Ana Silva", { form: "programme", meets: "Wednesdays 9 AM", rate: "£35", sessionMinutes: "45" });
    return {
      ...mentor,
      save: async (date, request) => (await mentor.approve(await mentor.draft("Ana", date, request))).sessionId,
      recap: async (id) => recapOfSession(await mentor.open(), id),
      amend: async (id, changes) => amendSession(await mentor.open(), id, changes),
    };
  }

  it("a session that is cancelled in advance gets no brief, and a recap that looks ahead", async () => {
    const { services, add, save, recap } = await withAna();
    await add("Bo Chen", { meets: "Wednesdays 10 AM" });
    const id = await save("2026-12-23", { transcript: undefined, attendance: "cancelled" });
    const { runs } = await queueDueBriefs(services, { send: async () => {} }, new AbortController().signal);
    expect(runs.map(({ student }) => student.name)).toEqual(["Bo Chen"]);
    expect((await recap(id)).text).toMatch(/won't go ahead.*next session is on Wednesday 30 December/s);
  });

  it("a task that is removed in review does not reach the recap through the message", async () => {
    const { draft, approve, recap, amend } = await withAna();
    const run = await draft("Ana", "2026-12-16", { transcript });
    expect(answersIn(run).msg).toContain("compose file");
    const { sessionId } = await approve(run, { edits: [{ line: "line-1", remove: true }] });
    const { text, warnings } = await recap(sessionId);
    expect(text).not.toContain("compose file");
    expect(warnings).toMatchObject([{ code: "left_out" }]);
    await amend(sessionId, { report: [{ id: "msg", answer: "Well done." }] });
    expect((await recap(sessionId)).text).toContain("Well done.");
  });

  it("a moved session's recap has no message to the first student, and its charge keeps its currency", async () => {
    const { add, open, save, recap, amend } = await withAna();
    await add("Aiko Mori", { rate: "5000 JPY" });
    const first = await save("2026-12-16", { transcript });
    await amend(first, { charge: "17.50" });
    expect((await recap(first)).text).toContain("session, Ana.");
    const { id } = await moveSession(await open(), first, "Aiko");
    expect((await recap(id)).text).not.toContain("Ana");
    expect((await readHours(await open(), {})).totals).toMatchObject([{ amount: 17.5, currency: "GBP" }]);
  });

  it("an unsent report follows corrected attendance and minutes, but keeps the mentor's own answers", async () => {
    const { save, recap, amend } = await withAna();
    const id = await save("2026-12-16", { transcript: undefined, attendance: "no-show" });
    await amend(id, { report: [{ id: "last", answer: "Mostly." }] });
    const held = await amend(id, { attendance: "held", minutes: 30 });
    const followed = { attended: "The student attended.", duration: "30", last: "Mostly.", covered: "", msg: "" };
    expect(answersIn(held)).toMatchObject(followed);
    expect(held.warnings).toMatchObject([{ code: "report_to_check" }]);
    expect((await recap(id)).text).not.toContain("missed");

    const longer = await amend(id, { minutes: 40, sent: true });
    expect([answersIn(longer).duration, longer.warnings]).toEqual(["40", []]);
    expect(answersIn(await amend(id, { minutes: 50 })).duration).toBe("40");
  });
});
