import { describe, expect, it } from "vitest";
import { listAttention } from "../../../shared/practice/attention/list.ts";
import { setItemStatus } from "../../../shared/practice/items.ts";
import { showWithOverview } from "../../../shared/practice/students.ts";
import { sessionsOf } from "../../../shared/students/sources/own/records.ts";
import { recordCli } from "../../infra/cli/commands/record-setup.ts";
import { notionPractice, PRACTICES, testPractice, todoList } from "../../support/practice.ts";

const WEEKLY = { meets: "Tuesdays 6 PM" };
const TUESDAYS = ["2026-11-17", "2026-11-24", "2026-12-01", "2026-12-08", "2026-12-15"];
const reached = (percent, project = "Shop") => `## Progress\n- ${project}: ${percent}% (A step)`;

const everyone = async (mentor) => (await listAttention(await mentor.open())).items;
const reasonsOf = async (mentor) => (await everyone(mentor))[0].attention.map(({ message }) => message);

async function withSessions(notes: string[]) {
  const mentor = testPractice();
  await mentor.add("Ana Silva", WEEKLY);
  for (const [at, each] of notes.entries()) await mentor.writeUp("Ana", TUESDAYS[at], each);
  return mentor;
}

describe.each(PRACTICES)("attention, with students in %s", (_, practice) => {
  it("names each reason, and agrees with the student's own record", async () => {
    const mentor = practice();
    await mentor.add("Ana Silva");
    await mentor.add("Bo Chen", WEEKLY);
    await mentor.add("Cy Paused", { status: "paused" });
    await mentor.writeUp("Ana", "2026-12-01", todoList("Ana: Read (due 2026-12-21)", "Ana: Write (due 2026-12-22)"));
    await mentor.writeUp("Ana", "2026-12-08", "Attendance: no-show");

    const byName = Object.fromEntries((await everyone(mentor)).map((each) => [each.name, each]));
    const { attention, lastMet } = byName["Ana Silva"];
    expect([lastMet, ...attention.map(({ code }) => code)]).toEqual([
      "2026-12-01",
      "absences",
      "overdue",
      "nothing_booked",
    ]);
    expect(byName["Bo Chen"]).toMatchObject({ attention: [], next: { date: "2026-12-22", time: "18:00" } });
    expect(byName["Cy Paused"]).toMatchObject({ attention: [], status: "paused" });
    expect((await showWithOverview(await mentor.open(), "Ana")).overview.attention).toEqual(attention);
  });
});

describe("attention", () => {
  it.each([
    [["held", "cancelled"], []],
    [["no-show", "held"], []],
    [["rescheduled", "rescheduled", "held"], []],
    [["no-show", "held", "held", "cancelled", "held"], []],
    [["held", "no-show"], ["The last session was missed."]],
    [["cancelled", "held", "late-cancelled", "held"], ["2 of the last 4 sessions were missed or cancelled."]],
  ])("after sessions that were %j says %j", async (attendances, reasons) => {
    expect(await reasonsOf(await withSessions(attendances.map((each) => `Attendance: ${each}\n\nA note.`)))).toEqual(
      reasons,
    );
  });

  it.each([
    ["no milestone at all", ["Met.", "Met.", "Met.", "Met."], []],
    ["two sessions since one", [reached(40), "Met.", "Met."], []],
    ["a finished project", [reached(100), "Met.", "Met.", "Met."], []],
    ["a new project", [reached(80), "Met.", reached(10, "Blog"), "Met."], []],
    ["a repeated one", [reached(40), "Met.", reached(40), "Met."], ["Shop has stayed at 40% for 3 sessions."]],
  ])("judges progress with %s", async (_, notes, reasons) => {
    expect(await reasonsOf(await withSessions(notes))).toEqual(reasons);
  });

  it("counts overdue items until they are closed, and not one that is unconfirmed", async () => {
    const due = "(due 2026-12-01)";
    const mentor = await withSessions([todoList(`Ana: A ${due}`, `Mentor: B ${due}`, `Ana: C ${due} (unconfirmed)`)]);
    expect(await reasonsOf(mentor)).toEqual(["2 overdue items (1 of yours)."]);
    const ids = (await mentor.show("Ana")).items.slice(0, 2).map(({ id }) => id);
    await setItemStatus(await mentor.open(), ids, "done");
    expect(await reasonsOf(mentor)).toEqual([]);
  });

  it("names a slot that books nothing, in place of saying that nothing is booked", async () => {
    const mentor = testPractice();
    await mentor.add("Ana Silva", { meets: "every other Wednesday 7 PM" });
    expect((await everyone(mentor))[0].attention).toMatchObject([{ code: "slot_needs_date" }]);
  });

  it("lists a student whose session is damaged, with a warning", async () => {
    const mentor = testPractice();
    const [ana] = [await mentor.add("Ana Silva", WEEKLY), await mentor.add("Bo Chen", WEEKLY)];
    await mentor.services.records.put(sessionsOf(ana.id), "ses_0123456789abcdef", { value: { v: 2 }, createdAt: 1 });
    expect(await listAttention(await mentor.open())).toMatchObject({
      items: expect.arrayContaining(["Ana Silva", "Bo Chen"].map((name) => expect.objectContaining({ name }))),
      warnings: [{ code: "incomplete", message: expect.stringContaining("Ana Silva") }],
    });
  });

  it("opens no Notion session page a second time", async () => {
    const mentor = notionPractice();
    await mentor.add("Ana Silva", WEEKLY);
    for (const date of TUESDAYS) await mentor.writeUp("Ana", date, "Met.");
    await mentor.services.clock.sleep(300_000);
    async function requestsOfListing() {
      const before = mentor.notion.requests.length;
      await everyone(mentor);
      return mentor.notion.requests.length - before;
    }
    expect(await requestsOfListing()).toBeGreaterThan(TUESDAYS.length);
    expect(await requestsOfListing()).toBeLessThanOrEqual(3);
  });

  it("comes from the command, whose plain list keeps its shape", async () => {
    const { add, mentor, json } = recordCli();
    const ana = await add("Ana Silva");
    await add("Bo Chen", "meets=Tuesdays 6 PM");
    expect((await mentor(["students", "--attention"])).stdout).toMatch(
      /WHY\n\S+ +Ana Silva +No next session is booked\.\n$/,
    );
    expect(await json(["students", "--attention"])).toMatchObject([
      { id: ana.id, attention: [{ code: "nothing_booked" }] },
    ]);
    expect((await json(["students"]))[0]).toEqual({ id: ana.id, name: "Ana Silva" });
  });
});
