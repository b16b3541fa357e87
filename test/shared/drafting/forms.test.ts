import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { readModelInput } from "../../../shared/drafting/conversation/model-input.ts";
import { loadPrompts } from "../../../shared/drafting/prompts/prompts.ts";
import { approveRun } from "../../../shared/runs/approve/approve.ts";
import { changeBookings } from "../../../shared/runs/bookings/record.ts";
import { runText } from "../../../shared/runs/view.ts";
import { deadlineOf, manualClock, runOnce, testServices } from "../../support/services.ts";
import { tempFolder } from "../../support/temp.ts";

const TRANSCRIPT = [
  "Dana: You have finished everything that we planned, so you are right on schedule.",
  "Ana Reyes: The charts took a while, but they are all done now.",
  "Dana: Let us meet on Thursday next time, at ten in the morning.",
].join("\n");
const TIMED = TRANSCRIPT.split("\n")
  .map((line, at) => `[00:${at * 2}0:00] ${line}`)
  .join("\n");
const MOVED = { fact: "next_session", words: "on Thursday", time: "10:00", cites: [3] };

/** Ana meets on Tuesdays for 45 minutes, and her session of Tuesday 15 December is written up two weeks late. */
async function writeUp({
  facts = {},
  request = {},
  answer = {},
  rating = [],
  prompts = loadPrompts(),
  skipped = [],
} = {}) {
  const requests = [];
  const model = {
    id: "scripted",
    reply(sent) {
      requests.push(sent);
      const asked = readModelInput(sent.messages).questions;
      const report = asked.map(({ id }) => ({ id, sentences: id === "rating" ? rating : [] }));
      const empty = { concerns: [], actionItems: [], lines: [], earlierItems: [], milestone: null, factChanges: [] };
      return scriptedModel([{ text: JSON.stringify({ ...empty, report, ...answer }) }]).reply(sent);
    },
  };
  const services = testServices({ model, prompts, students: [], clock: manualClock("2026-12-30T12:00:00Z") });
  const store = await services.openStore({});
  const { id } = await store.addStudent({
    key: "ana",
    name: "Ana Reyes",
    facts: { form: "programme", meets: "Tuesdays 4:30 PM", sessionMinutes: 45, ...facts },
    background: "",
  });
  await changeBookings(services, id, (bookings) => ({ ...bookings, skipped }));
  const session = { student: "Ana", date: "2026-12-15", transcript: TRANSCRIPT, ...request };
  const run = await runOnce(services, "post-session", session);
  expect(run.status).toBe("completed");
  const answers = Object.fromEntries(run.report?.map(({ id, answer }) => [id, answer]) ?? []);
  const sent = requests[0] && JSON.parse(requests[0].messages[0].content[0].text.split("\n")[1]).reportQuestions;
  return { run, answers, sent, services, calls: requests.length };
}

it("fills in what code knows, leaves the mentor's question empty, and asks the model only the rest", async () => {
  const { run, answers, sent } = await writeUp();
  expect(answers).toMatchObject({
    attended: "The student attended.",
    duration: "45",
    covered: "Not discussed.",
    nextdate: "Tuesday 22 December 2026 at 16:30",
    support: "",
  });
  expect(Object.keys(answers).join(" ")).toBe(
    "attended duration rating last covered progress next nextdate support msg",
  );
  expect(sent.map(({ id }) => id)).toEqual(["rating", "last", "covered", "progress", "next", "msg"]);
  expect(sent.filter(({ guidance }) => guidance)).toMatchObject([
    { id: "rating", options: ["On track", "At risk", "Behind"] },
  ]);
  expect(run.report[2]).toMatchObject({ kind: "choice", options: ["On track", "At risk", "Behind"] });
  expect(run.report.filter(({ forStudent }) => forStudent === false)).toMatchObject([{ id: "support" }]);
  expect(run.checks.flagged).toBe(0);
  expect(run.draft).toContain("For you to choose: On track, At risk, Behind.");
  expect(runText(run, "report")).toContain("step in? [not for the student]\n");
});

it("sends the usual form's questions exactly as report.json has them", async () => {
  const { sent } = await writeUp({ facts: { form: undefined } });
  const { questions } = JSON.parse(readFileSync(shippedPath("prompts", "report.json"), "utf8"));
  const expected = questions.map(({ id, question, limit, kind = "facts" }) => ({ id, question, limit, kind }));
  expect(JSON.stringify(sent)).toBe(JSON.stringify(expected));
});

describe("a choice", () => {
  it("is the option as the form spells it, with its evidence", async () => {
    const { run } = await writeUp({ rating: [{ text: "on track.", cites: [1] }] });
    const evidence = [{ quote: expect.stringContaining("right on schedule") }];
    expect(run.report[2]).toMatchObject({ answer: "On track", flagged: false, lines: [{ evidence }] });
  });

  it.for([
    ["is no option", [{ text: "Mostly on track", cites: [1] }]],
    ["has no evidence", [{ text: "On track", cites: [] }]],
    ["cites a sentence that does not exist", [{ text: "On track", cites: [99] }]],
    ["is two options", ["On track", "Behind"].map((text) => ({ text, cites: [1] }))],
    ["is not made", []],
  ])("is left for the mentor if it %s", async ([, rating]) => {
    expect((await writeUp({ rating })).run.report[2]).toMatchObject({ answer: "", flagged: false, lines: [] });
  });
});

it.for([
  ["50", { request: { minutes: 50, transcript: TIMED } }],
  ["40", { request: { transcript: TIMED } }],
  ["45", {}],
  ["", { facts: { sessionMinutes: undefined } }],
])("gives the minutes as %j, which are those that approval saves", async ([expected, given]) => {
  const { run, answers, services } = await writeUp(given);
  await approveRun(services, run.id, {}, deadlineOf(services));
  const store = await services.openStore({});
  const [saved] = (await store.sessions((await store.roster())[0], { reread: "working" })).sessions;
  expect([answers.duration, String(saved.minutes ?? "")]).toEqual([expected, expected]);
  expect(saved.report.find(({ id }) => id === "support").forStudent).toBe(false);
});

it.for([
  ["what was agreed", "Thursday 17 December 2026 at 10:00", { answer: { factChanges: [MOVED] } }],
  ["nothing, if that is flagged", "", { answer: { factChanges: [{ ...MOVED, cites: [] }] } }],
  ["nothing, if that is unreadable", "", { answer: { factChanges: [{ ...MOVED, words: "next time" }] } }],
  ["the record's", "Friday 18 December 2026 at 09:00", { facts: { nextSession: "2026-12-18 09:00" } }],
  ["the slot after a holiday", "Tuesday 29 December 2026 at 16:30", { skipped: [{ date: "2026-12-22" }] }],
  ["not this one, begun early", "Tuesday 22 December 2026 at 16:30", { request: { date: "2026-12-15 16:20" } }],
  ["in two weeks", "Tuesday 29 December 2026 at 16:30", { facts: { meets: "every other Tuesday 4:30 PM" } }],
  ["nothing, if none is booked", "", { facts: { meets: undefined } }],
])("gives the next session as %s", async ([, expected, given]) => {
  expect((await writeUp(given)).answers.nextdate).toBe(expected);
});

it("answers for a no-show without a model, and is kind to the student", async () => {
  const { answers, calls } = await writeUp({ request: { attendance: "no-show", transcript: undefined } });
  expect(calls).toBe(0);
  expect(answers).toMatchObject({
    attended: "No-show: the student did not attend.",
    duration: "0",
    rating: "",
    nextdate: "Tuesday 22 December 2026 at 16:30",
    support: "",
    msg: expect.stringMatching(/^I'm sorry we missed each other/),
  });
});

it("keeps code's answers within a tight limit", async () => {
  const folder = tempFolder();
  const questions = ["facts", "attendance", "next_session"].map((kind) => ({
    id: kind,
    question: "?",
    limit: 20,
    kind,
  }));
  writeFileSync(join(folder, "report.json"), JSON.stringify({ questions }));
  const request = { attendance: "no-show", transcript: undefined };
  const { answers } = await writeUp({ prompts: loadPrompts(folder), facts: { form: undefined }, request });
  expect(Object.values(answers)).toEqual(["No-show", "No-show", "2026-12-22 16:30"]);
});

it.for(["held", "no-show"])("writes no report for the form none, in a session that was %s", async (attendance) => {
  const { run, sent = [] } = await writeUp({ facts: { form: "None" }, request: { attendance } });
  expect([run.report, sent]).toEqual([undefined, []]);
  expect(run.draft).not.toContain("Report");
  expect(runText(run, "report")).toContain("form is none");
});

it.for(["held", "no-show"])("keeps the draft of a %s session whose form has gone, and says so", async (attendance) => {
  const { run, answers } = await writeUp({ facts: { form: "weekly" }, request: { attendance } });
  expect(Object.keys(answers)).toEqual(loadPrompts().questions.map(({ id }) => id));
  const message = expect.stringContaining('There is no form "weekly". The forms are: "programme".');
  expect(run.warnings).toContainEqual({ code: "unknown_form", message });
});

it("finds a mentor's own form by its file's name, in any case", async () => {
  const folder = tempFolder();
  mkdirSync(join(folder, "forms"));
  copyFileSync(shippedPath("prompts", "forms", "programme.json"), join(folder, "forms", "Café Academy.json"));
  const { answers } = await writeUp({ prompts: loadPrompts(folder), facts: { form: "CAFE\u0301 academy" } });
  expect(answers.duration).toBe("45");
});
