import { describe, expect, it } from "vitest";
import { recordReader } from "../../../shared/drafting/context/student-record.ts";
import { studentTools } from "../../../shared/drafting/context/tools.ts";
import { loadPrompts } from "../../../shared/drafting/prompts/prompts.ts";
import { exampleStudent } from "../../../shared/students/sources/example/file.ts";
import { NO_TRACER } from "../../../shared/trace/tracer.ts";
import { WORKFLOW_BY_NAME } from "../../../shared/workflows/index.ts";
import { fileStore, jobStudent } from "../../support/services.ts";

const { guides } = loadPrompts();

async function call(
  name,
  { sessions = [], input = {}, workflow = "post-session", when = { date: "2026-03-17" }, ...facts } = {},
) {
  const store = await fileStore([exampleStudent.parse({ recordId: "r", name: "Ana", sessions, ...facts })]);
  const job = { workflow: WORKFLOW_BY_NAME[workflow], when, student: jobStudent("Ana", "r") };
  const tools = studentTools(job, { record: recordReader(job, store), guides, tracer: NO_TRACER });
  return tools.find((tool) => tool.name === name).run(input);
}
const notes = async (options) => (await call("get_latest_session_notes", options)).session?.notes;
const on = (date, text, more = {}) => ({ date, notes: text, ...more });

describe("get_latest_session_notes", () => {
  const sessions = [
    on("2026-03-03", "older"),
    on("2026-03-10", "last"),
    on("2026-03-17", "own"),
    on("2026-04-07", "later"),
  ];

  it("gives neither the session's own notes nor later ones, whatever the model asks", async () => {
    expect(await notes({ sessions })).toBe("last");
    expect(await notes({ sessions, input: { before: "2027-01-01" } })).toBe("last");
    expect(await notes({ sessions, input: { before: "2026-03-10" } })).toBe("older");
  });

  it("skips cancelled, missed and empty sessions", async () => {
    const skipped = [
      on("2026-03-11", "ill", { attendance: "cancelled" }),
      on("2026-03-12", "Attendance: no-show"),
      on("2026-03-13", "## Notes"),
      on("2026-03-14", "Session cancelled, travelling"),
    ];
    expect(await call("get_latest_session_notes", { sessions: [...sessions, ...skipped] })).toMatchObject({
      session: { notes: "last", daysAgo: 7 },
      notHeldSince: ["2026-03-14", "2026-03-12", "2026-03-11"],
    });
  });

  it("does not take a topic about cancelling for a cancelled session", async () => {
    expect(await notes({ sessions: [on("2026-03-10", "Cancelled orders: how to count them")] })).toContain(
      "Cancelled orders",
    );
  });

  it("counts a day as held when only its second session was missed", async () => {
    expect(await notes({ sessions: [on("2026-03-10", "Attendance: held\n\njoins\n\nAttendance: no-show")] })).toContain(
      "joins",
    );
  });

  it("keeps homework open that was done and then set again", async () => {
    const text = "## Action items\n- [ ] Five exercises\n## Earlier action items\n- [x] Five exercises";
    const { openItems } = await call("get_latest_session_notes", { sessions: [on("2026-03-10", text)] });
    expect(openItems).toEqual([{ item: 1, owner: "unclear", text: "Five exercises", since: "2026-03-10" }]);
  });

  it("orders one day's sessions by time, or else by creation", async () => {
    const timed = [on("2026-03-17", "noon", { time: "12:00" }), on("2026-03-17", "morning", { time: "09:00" })];
    expect(await notes({ sessions: timed, when: { date: "2026-03-18" } })).toBe("noon");
    expect(await notes({ sessions: timed, when: { date: "2026-03-17", time: "12:00" } })).toBe("morning");
    expect(await notes({ sessions: [on("2026-03-10", "first"), on("2026-03-10", "second")] })).toBe("second");
  });

  it.each([
    "## Private observations\n- SECRET\n### More\n- [ ] SECRET\n## Topics\n- joins",
    "## Private (do not share)\nSECRET\n## Topics\njoins",
    "## My confidential notes\nSECRET\n## Concerns\nSECRET\n## Topics\njoins",
    "- (private) SECRET\n- Private – SECRET\n- Private methods and joins",
    "Private notes:\n\nFamily:\n\nSECRET\n\nTopics:\n\njoins",
    "Private: SECRET\n\n- joins",
    "**Private notes:**\n\nSECRET\n\n- SECRET\n\n## Topics\njoins",
    "- Private\n    - SECRET\n- joins",
  ])("keeps private observations for briefs alone: %j", async (text) => {
    const earlier = [on("2026-03-10", text)];
    const shared = JSON.stringify(await call("get_latest_session_notes", { sessions: earlier }));
    expect(shared).not.toContain("SECRET");
    expect(shared).toContain("joins");
    expect(await notes({ sessions: earlier, workflow: "pre-session" })).toContain("SECRET");
  });
});

describe("get_path_context", () => {
  const student = { path: "data science", currentProject: "Project 2: Customer Churn Model" };

  it("gives the current project in full, and another on request", async () => {
    const { guide, project } = await call("get_path_context", student);
    expect(project.name).toBe("Customer churn model");
    expect(project.milestones.at(-1).percent).toBe(100);
    expect((await call("get_path_context", { ...student, input: { project: guide.projects[0] } })).project.name).toBe(
      guide.projects[0],
    );
  });

  it("lists the projects when asked for one that is not there", async () => {
    await expect(call("get_path_context", { ...student, input: { project: "../x" } })).rejects.toThrow(
      /Customer churn model/,
    );
  });
});

it.each(["get_student_context", "get_latest_session_notes", "get_path_context"])(
  "%s cannot be aimed at another student",
  async (name) => {
    await expect(call(name, { input: { student: "Maya Okafor" } })).rejects.toThrow(/Invalid input/);
  },
);

it("keeps a private line of the student's own page for briefs alone", async () => {
  const background = "Works at a café.\nPrivate: SECRET";
  expect((await call("get_student_context", { background })).background).toBe("Works at a café.");
  expect((await call("get_student_context", { background, workflow: "pre-session" })).background).toBe(background);
});
