import { expect, test } from "vitest";
import { DAY } from "../../../../shared/base/clock.ts";
import { receiveTranscript } from "../../../../shared/runs/arrivals/receive.ts";
import { workRun } from "../../../../shared/runs/work/work.ts";
import { deadlineOf } from "../../../support/services.ts";
import { refusalOf, testApi } from "../../http/setup.ts";
import { calendarOf, desk, talk } from "./setup.ts";

async function setup(options = {}) {
  const made = await desk(options);
  const { services } = made;
  const traced: unknown[] = [];
  const { write } = services.traces;
  services.traces.write = (...given) => {
    traced.push(given);
    return write(...given);
  };
  const api = testApi({ services });
  const queue = { send: async (_, id) => void (await workRun(services, id, deadlineOf(services))) };
  const receive = (arrival, to = queue) =>
    receiveTranscript(services, to, { source: "zoom", key: "k", ...arrival }, new AbortController().signal);
  const stored = async (collection) => JSON.stringify((await services.records.list(collection, { limit: 100 })).items);
  return { ...made, api, receive, stored, traced, waiting: async () => (await api.get("/v1/arrivals")).items };
}

const STRANGER = {
  file: `${talk("MARKER Reed")}MARKER Reed: The MARKER salary review is private.`,
  title: "MARKER review of Hana Sato",
  attendees: [{ name: "MARKER Reed", email: "MARKER@example.com" }],
  start: Date.parse("2026-12-22T16:31:00Z"),
};

test("a student's meeting is drafted once however it is redelivered, and is not approved", async () => {
  const { api, receive, modelUses, stored, traced } = await setup();
  const meeting = { file: talk("Speaker 2"), attendees: [{ email: "HS@example.com" }], start: STRANGER.start };
  const results = [
    ...(await Promise.all([receive(meeting), receive(meeting)])),
    await receive({ ...meeting, key: "other" }),
  ];
  expect(results.map(({ kind }) => kind).sort()).toEqual(["drafting", "repeat", "repeat"]);
  const [run, ...others] = (await api.get("/v1/runs")).items;
  expect(run).toMatchObject({ status: "completed", student: { name: "Hana Sato" }, date: "2026-12-22" });
  expect([others, run.approvedAt, modelUses.count]).toEqual([[], undefined, 1]);
  expect(await stored("runs")).not.toContain("example.com");
  expect(JSON.stringify(traced)).toContain("webhook");

  await api.call("DELETE", `/v1/runs/${run.id}`);
  expect(await receive(meeting)).toEqual({ kind: "repeat", run: undefined });
  expect(await stored("inputs")).not.toContain("notebook");
});

test("a transcript that arrives by two ways before a worker starts is drafted once", async () => {
  const { receive } = await setup();
  const busy = { send: async () => {} };
  const file = talk("Hana Sato");
  expect((await receive({ file }, busy)).kind).toBe("drafting");
  expect((await receive({ file, source: "folder" }, busy)).kind).toBe("repeat");
});

test("a redelivery queues a run that the first delivery could not", async () => {
  const { api, receive } = await setup();
  const meeting = { file: talk("Hana Sato") };
  await expect(receive(meeting, { send: () => Promise.reject(new Error("down")) })).rejects.toThrow();
  await receive(meeting);
  expect((await api.get("/v1/runs")).items.map(({ status }) => status)).toEqual(["completed"]);
});

test("a stranger's meeting reaches no model, trace or log, and is forgotten after seven days", async () => {
  const { services, receive, waiting, modelUses, clock, stored, traced } = await setup({
    calendar: calendarOf(["Hana Sato", "20261222T163000Z"]),
  });
  await receive(STRANGER);
  expect(await waiting()).toMatchObject([{ title: STRANGER.title, candidates: [{ name: "Hana Sato" }] }]);
  expect(modelUses.count).toBe(0);
  expect(JSON.stringify([services.logs, traced, await stored("runs"), await stored("inputs")])).not.toContain("MARKER");
  clock.advance(7 * DAY - 1);
  expect(await stored("arrivals")).toContain("salary");
  clock.advance(1);
  expect([await waiting(), await stored("arrivals")]).toEqual([[], "[]"]);
});

test.each([
  ["a first name alone", { file: talk("Idris") }],
  ["two students", { file: talk("Hana Sato", "Idris Haddad") }],
  ["an invitation, when someone else speaks,", { file: talk("Sam Reed"), attendees: [{ email: "hs@example.com" }] }],
  ["the calendar alone", { file: talk("Speaker 2"), start: STRANGER.start }],
])("%s is too little to draft unasked", async (_, meeting) => {
  const { receive, modelUses } = await setup({ calendar: calendarOf(["Hana Sato", "20261222T163000Z"]) });
  expect([(await receive(meeting)).kind, modelUses.count]).toEqual(["waiting", 0]);
});

test("a claim drafts it under the meeting's day, and a wrong name leaves it waiting", async () => {
  const { api, receive, waiting, stored } = await setup();
  const { arrival } = await receive(STRANGER);
  const claim = (student) => api.call("POST", `/v1/arrivals/${arrival.id}/claim`, { student });
  expect(await refusalOf(claim("Maya"))).toEqual([409, "student_ambiguous"]);
  expect(await (await claim("Hana")).json()).toMatchObject({ status: "completed", date: "2026-12-22" });
  expect(await waiting()).toEqual([]);
  expect(await stored("arrivals")).not.toContain("MARKER");
  expect(await refusalOf(claim("Hana"))).toEqual([404, "arrival_not_found"]);
});

test("it can be claimed as a new student's", async () => {
  const { api, receive } = await setup();
  const { arrival } = await receive({ file: talk("Priya Raman") });
  const run = await api.post(`/v1/arrivals/${arrival.id}/claim`, { student: "Priya Raman", newStudent: true });
  expect(run).toMatchObject({ status: "completed", workflow: "new-student" });
});

test("a dismissed meeting does not come back with a redelivery", async () => {
  const { api, receive, stored } = await setup();
  const { arrival } = await receive(STRANGER);
  expect((await api.call("DELETE", `/v1/arrivals/${arrival.id}`)).status).toBe(204);
  expect((await receive(STRANGER)).kind).toBe("repeat");
  expect(await stored("arrivals")).not.toContain("MARKER");
});

test("erasing a student forgets what may be theirs, and nothing else", async () => {
  const { api, receive, waiting, hana, stored } = await setup();
  await receive({ key: "1", file: talk("Sunny", "Idris Haddad") });
  await receive({ key: "2", file: "", fileName: "hana-sato.txt" });
  await receive({ key: "3", file: talk("Sam Reed"), title: "Staff call" });
  await api.post("/v1/post-session", { transcript: talk("Hana Sato", "Maya Okafor") });
  await api.call("DELETE", `/v1/students/${hana.id}`);
  expect((await waiting()).map(({ title }) => title)).toEqual(["Staff call"]);
  expect(await stored("inputs")).not.toContain("Hana");
});
