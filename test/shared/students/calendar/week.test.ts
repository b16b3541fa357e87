import { expect, test, vi } from "vitest";
import { DAY, MINUTE } from "../../../../shared/base/clock.ts";
import { offlineModel } from "../../../../shared/offline/model.ts";
import { eraseStudent } from "../../../../shared/practice/erase.ts";
import { changeStudent, showWithOverview } from "../../../../shared/practice/students.ts";
import { skipSessions } from "../../../../shared/practice/week/change.ts";
import { readWeek } from "../../../../shared/practice/week/week.ts";
import { isWorthRepeating, queueDueBriefs } from "../../../../shared/runs/submit/schedule.ts";
import { feedAt } from "../../../../shared/students/calendar/feed.ts";
import { sessionsAround, sessionsOn } from "../../../../shared/students/calendar/sessions.ts";
import { event, guest, ics, serveFeed } from "../../../support/calendar.ts";
import { PRACTICES, testPractice } from "../../../support/practice.ts";

// It is Tuesday 22 December 2026, 17:00. Elena is invented.

const WEDNESDAYS = event(
  "Lesson",
  "20261202T160000Z",
  "RRULE:FREQ=WEEKLY",
  "DURATION:PT45M",
  guest("elena@example.org"),
);

async function desk(text = ics(WEDNESDAYS), practice = testPractice()) {
  const feed = await serveFeed(text);
  const { services, open } = practice;
  services.calendar = async () => feedAt(feed.url);
  const { id } = await practice.add("Elena Rossi", { email: "elena@example.org", meets: "Thursdays 10 AM" });
  const week = async (request = {}) => readWeek(await open(), request);
  return {
    ...practice,
    feed,
    id,
    week,
    booked: async (request) => (await week(request)).sessions.map(({ date, time }) => `${date} ${time}`),
    owed: async () => (await week()).owed.map(({ kind, date }) => `${kind} ${date}`),
    standing: async () => (await showWithOverview(await open(), "Elena")).overview,
    set: async (fields) => changeStudent(await open(), "Elena", fields),
    tick: () => queueDueBriefs(services, { send: async () => {} }, new AbortController().signal),
  };
}

test.each(PRACTICES)("on %s, the calendar wins in the week, the next session and the briefs", async (_store, make) => {
  const { week, standing, tick } = await desk(undefined, make());
  expect((await standing()).next).toEqual({ date: "2026-12-23", time: "16:00" });
  expect(await week()).toMatchObject({
    sessions: [{ name: "Elena Rossi", start: "2026-12-23T16:00:00.000Z", minutes: 45 }],
    owed: [],
    warnings: [],
  });
  expect((await tick()).runs.map(({ when }) => when)).toEqual([{ date: "2026-12-23", time: "16:00" }]);
});

test("a cancelled event leaves the week empty, and the typed slot counts again four weeks from it", async () => {
  const { booked } = await desk(ics(event("Elena Rossi", "20261224T100000Z", "STATUS:CANCELLED")));
  expect(await booked()).toEqual([]);
  expect(await booked({ date: "2027-01-21" })).toEqual([]);
  expect(await booked({ date: "2027-01-22" })).toEqual(["2027-01-28 10:00"]);
});

test("a staff call that is named after a student leaves their typed slot in the week", async () => {
  const { week } = await desk(ics(event("Staff call about Elena Rossi", "20261223T090000Z")));
  expect(await week()).toMatchObject({
    sessions: [{ date: "2026-12-24", time: "10:00" }],
    warnings: [{ code: "calendar_not_a_session" }],
  });
});

test("a week that is years away is read too", async () => {
  expect(await (await desk()).booked({ date: "2030-01-01" })).toEqual(["2030-01-02 16:00"]);
});

test("a write-up is owed once the event ends, but not from before the student was added or while they were paused", async () => {
  const { services, owed, set, writeUp } = await desk();
  services.clock.advance(DAY - 20 * MINUTE);
  expect(await owed()).toEqual([]);
  services.clock.advance(10 * MINUTE);
  await set({ status: "paused" });
  services.clock.advance(8 * DAY);
  expect(await owed()).toEqual(["write-up 2026-12-23"]);
  await set({ status: "active" });
  services.clock.advance(7 * DAY);
  expect(await owed()).toEqual(["write-up 2026-12-23", "write-up 2027-01-06"]);
  await writeUp("Elena", "2026-12-23", "Went well.");
  expect(await owed()).not.toContain("write-up 2026-12-23");
});

test("an event can be skipped", async () => {
  const { open, tick, standing } = await desk();
  await skipSessions(await open(), { date: "2026-12-23" });
  expect([(await tick()).runs, (await standing()).next.date]).toEqual([[], "2026-12-30"]);
});

test("nothing is booked once the series ends, but that is not said while the feed is down", async () => {
  const { services, feed, standing } = await desk(ics(event("Elena Rossi", "20261216T100000Z")));
  await changeStudent(await testPractice(services).open(), "Elena", { meets: "" });
  expect((await standing()).attention).toMatchObject([{ code: "nothing_booked" }]);
  feed.answer = (response) => response.writeHead(503).end();
  services.clock.advance(6 * MINUTE);
  expect((await standing()).attention).toMatchObject([{ code: "calendar_unread" }]);
});

test("pages share one fetch for five minutes, unless a student is added", async () => {
  const { services, feed, week, standing, add, booked } = await desk(
    ics(WEDNESDAYS, event("Tom Weiss", "20261224T090000Z")),
  );
  services.clock.advance(6 * MINUTE);
  feed.requests.length = 0;
  await Promise.all([week(), standing()]);
  await week({ date: "2027-01-05" });
  expect(feed.requests).toHaveLength(1);
  await add("Tom Weiss");
  expect(await booked()).toEqual(["2026-12-23 16:00", "2026-12-24 09:00"]);
  feed.answer = ics(WEDNESDAYS);
  services.clock.advance(5 * MINUTE);
  expect(await booked()).toEqual(["2026-12-23 16:00"]);
});

function endless(response) {
  const more = () => !response.destroyed && response.write("X".repeat(1 << 20), more);
  more();
}

test.each([
  ["is down", (response) => response.writeHead(503).end("FEEDSECRET"), "answered 503", true],
  ["drops the connection", (response) => response.destroy(), "could not be reached", true],
  ["has been reset", (response) => response.writeHead(404).end(), "may have been reset", false],
  ["is a sign-in page", "<html>FEEDSECRET</html>", "a web page", false],
  ["never ends", endless, "over 20 MB", false],
])("a feed that %s gives a warning, and its last sessions", async (_what, answer, message, isRepeated) => {
  const { services, feed, week, tick } = await desk();
  await week();
  feed.answer = answer;
  services.clock.advance(DAY / 2);
  const result = await week();
  expect(result).toMatchObject({
    complete: false,
    sessions: [{ date: "2026-12-23" }],
    warnings: [{ code: "calendar_unread" }],
  });
  expect(result.warnings[0].message).toMatch(new RegExp(`${message}.*as they were on 2026-12-22 17:00`));
  expect(JSON.stringify(result)).not.toMatch(/FEEDSECRET|127\.0/);
  const fetches = feed.requests.length;
  await week();
  expect(feed.requests).toHaveLength(fetches);
  const ticked = await tick();
  expect([ticked.runs.length, ticked.warnings.length, isWorthRepeating(ticked)]).toEqual([1, 1, isRepeated]);
});

test.each([
  ["a web page", "<html></html>", "calendar_unread"],
  ["only busy times", ics(event("Busy", "20261223T160000Z")), "calendar_no_sessions"],
  [
    "an endless rule",
    ics(event("Elena Rossi", "20261223T160000Z", "RRULE:FREQ=SECONDLY")),
    "calendar_event_unreadable",
  ],
])("a feed that has always been %s leaves the typed slot, with a warning", async (_what, text, code) => {
  expect(await (await desk(text)).week()).toMatchObject({ sessions: [{ date: "2026-12-24" }], warnings: [{ code }] });
});

test("follows a redirect, and sends a password in a header", async () => {
  const feed = await serveFeed((response, { url, headers }) =>
    url === "/moved" ? response.end(headers.authorization) : response.writeHead(302, { location: "/moved" }).end(),
  );
  expect(String(await feedAt(feed.url.replace("//", "//sam:p%40ss@")).load())).toBe(`Basic ${btoa("sam:p@ss")}`);
});

test("gives the sessions on a day, and around an instant", async () => {
  const { open, id } = await desk();
  const calendar = await (await open()).calendar();
  const around = (time) => sessionsAround(calendar, Date.parse(`2026-12-16T${time}Z`)).length;
  expect(sessionsOn(calendar, "2026-12-16")).toMatchObject([{ studentId: id, time: "16:00", by: "attendee" }]);
  expect(["15:29", "15:30", "17:15", "17:16"].map(around)).toEqual([0, 1, 1, 0]);
});

test("a draft expects the calendar's next session, and no text of the feed goes anywhere", async () => {
  const text = ics(
    event("MARKER with Elena Rossi", "20261223T160000Z", "UID:MARKER1", "DESCRIPTION:MARKER", "LOCATION:MARKER"),
    event("Elena Rossi MARKER", ";TZID=MARKER:20261226T160000"),
    event("Elena Rossi MARKER", "20261227T160000Z", "RRULE:FREQ=MARKER", "EXDATE:MARKER", "DURATION:MARKER"),
    ...[2, 1].map((n) =>
      event("MARKER clinic", "20261223T090000Z", "UID:MARKER2", `SEQUENCE:${n}`, guest("MARKER@example.org")),
    ),
  );
  const { services, week, tick, draft, brief, standing } = await desk(text);
  const reply = vi.fn(offlineModel.reply);
  services.model = async () => ({ id: "offline", reply });
  const spies = [vi.spyOn(services.records, "put"), vi.spyOn(services.traces, "write"), vi.spyOn(console, "warn")];
  const shown = [
    await week({ fresh: true }),
    await tick(),
    await standing(),
    await brief("Elena"),
    await draft("Elena", "2026-12-21"),
  ];

  expect(shown[0].warnings.map(({ code }) => code).sort()).toEqual(["calendar_event_unreadable", "calendar_uncertain"]);
  expect(JSON.stringify(reply.mock.lastCall)).toContain("2026-12-23 16:00");
  const everything = JSON.stringify([shown, services.logs, [reply, ...spies].map(({ mock }) => mock.calls)]);
  expect(everything).not.toMatch(/MARKER|FEEDSECRET/i);
});

test("erasing a student removes their sessions from the stored copy", async () => {
  const { services, week, open, id } = await desk();
  const stored = async () => JSON.stringify(await services.records.list("calendar", { limit: 9 }));
  await week();
  await week({ date: "2030-01-01" });
  expect(await stored()).toContain(id);
  await eraseStudent(await open(), "Elena");
  expect(await stored()).not.toContain(id);
});
