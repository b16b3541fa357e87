import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { readSessions } from "../../../../shared/students/calendar/read-sessions.ts";
import { component, event, guest, ics } from "../../../support/calendar.ts";

// Every student here is invented.
const ROSTER = [
  { id: "elena", name: "Elena Rossi", facts: { email: "Elena@example.org", path: "Data Science" } },
  { id: "ana", name: "Ana Silva", facts: { email: "parent@example.org" } },
  { id: "rui", name: "Rui Silva", facts: { email: "parent@example.org" } },
  { id: "costa", name: "Ana Silva Costa", facts: {} },
  { id: "jose", name: "José Núñez", facts: { aliases: ["Pepe"], email: "jose@example.org" } },
  { id: "sam", name: "Sam Okoro", facts: {} },
  { id: "jordan", name: "Jordan Taylor", facts: { status: "finished" } },
  { id: "taylor", name: "Taylor Brooks", facts: {} },
  { id: "fang", name: "王芳", facts: {} },
];
const SEARCH = {
  roster: ROSTER,
  mentorNames: ["Sam Hale"],
  timeZone: "Europe/London",
  days: ["2027-03-01", "2027-04-04"],
};
const readBytes = (bytes) => readSessions(bytes, SEARCH);
const read = (...lines) => readBytes(Buffer.from(ics(...lines)));
const starts = ({ sessions }) => sessions.map(({ start }) => new Date(start).toISOString().slice(5, 16));
const elena = (...rest) => event("Elena Rossi", ...rest);
const NEW_YORK = ";TZID=America/New_York";
const weekly = (...lines) => elena(`${NEW_YORK}:20270302T100000`, "UID:s", "RRULE:FREQ=WEEKLY;COUNT=3", ...lines);
const changed = (was, start, ...lines) => event("", start, "UID:s", `RECURRENCE-ID${was}`, ...lines);

const observance = (type, start, from, to, rule) =>
  component(type, `DTSTART:${start}`, `TZOFFSETFROM:${from}`, `TZOFFSETTO:${to}`, `RRULE:FREQ=YEARLY;${rule}`);
/** No real zone changes its clocks on these days. */
const CUSTOM_ZONE = component(
  "VTIMEZONE",
  "TZID:Customized Time Zone",
  observance("STANDARD", "16010101T030000", "+0400", "+0300", "BYDAY=1SU;BYMONTH=9"),
  observance("DAYLIGHT", "16010101T020000", "+0300", "+0400", "BYDAY=1SU;BYMONTH=3"),
);

let warn;
beforeEach(() => {
  warn = vi.spyOn(console, "warn");
});
afterEach(() => {
  expect(warn).not.toHaveBeenCalled();
  vi.unstubAllEnvs();
});

const TIMES = [
  ["a series through its own zone's clock change", [weekly()], ["03-02T15:00", "03-09T15:00", "03-16T14:00"]],
  ["an exception in UTC", [weekly("EXDATE:20270309T150000Z")], ["03-02T15:00", "03-16T14:00"]],
  ["exceptions in a list, with no zone", [weekly("EXDATE:20270302T100000,20270316T100000")], ["03-09T15:00"]],
  ["an exception that is a date", [weekly("EXDATE;VALUE=DATE:20270309")], ["03-02T15:00", "03-16T14:00"]],
  [
    "a move, listed first",
    [changed(":20270309T150000Z", "20270310T090000Z"), weekly()],
    ["03-02T15:00", "03-10T09:00", "03-16T14:00"],
  ],
  [
    "a move out of the days",
    [weekly(), changed(":20270309T150000Z", "20270601T090000Z")],
    ["03-02T15:00", "03-16T14:00"],
  ],
  [
    "a move into the days",
    [elena("20270105T100000Z", "UID:s", "RRULE:FREQ=WEEKLY;COUNT=2"), changed(":20270112T100000Z", "20270303T090000Z")],
    ["03-03T09:00"],
  ],
  [
    "changes to a series that is absent",
    ["0302", "0309"].map((day) => elena(`2027${day}T110000Z`, "UID:s", `RECURRENCE-ID:2027${day}T100000Z`)),
    ["03-02T11:00", "03-09T11:00"],
  ],
  [
    "a change to this and later ones",
    [weekly(), changed(";RANGE=THISANDFUTURE:20270309T150000Z", `${NEW_YORK}:20270310T120000`)],
    ["03-02T15:00", "03-10T17:00", "03-17T16:00"],
  ],
  [
    "one cancelled occurrence",
    [weekly(), changed(":20270309T150000Z", "20270309T150000Z", "STATUS:CANCELLED")],
    ["03-02T15:00", "03-16T14:00"],
  ],
  ["a cancelled series", [weekly("STATUS:CANCELLED"), changed(":20270309T150000Z", "20270310T150000Z")], []],
  ["Outlook's cancelled title", [event("Canceled: Elena Rossi", "20270302T100000Z", "STATUS:CONFIRMED")], []],
  [
    "added dates",
    [elena("20270302T100000Z", "RDATE:20270305T080000Z", "RDATE;VALUE=PERIOD:20270306T080000Z/PT30M")],
    ["03-02T10:00", "03-05T08:00", "03-06T08:00"],
  ],
  [
    "an end that is the last start",
    [elena(`${NEW_YORK}:20270302T100000`, "RRULE:FREQ=WEEKLY;UNTIL=20270309T150000Z")],
    ["03-02T15:00", "03-09T15:00"],
  ],
  [
    "an end just before a start",
    [elena(`${NEW_YORK}:20270302T100000`, "RRULE:FREQ=WEEKLY;UNTIL=20270309T145959Z")],
    ["03-02T15:00"],
  ],
  [
    "an end that is a date",
    [elena("20270302T200000Z", "RRULE:FREQ=WEEKLY;UNTIL=20270309")],
    ["03-02T20:00", "03-09T20:00"],
  ],
  [
    "a fortnight that began years ago",
    [elena("20200107T100000Z", "RRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=TU")],
    ["03-09T10:00", "03-23T10:00"],
  ],
  [
    "a count that began years ago",
    [elena("20250304T100000Z", "RRULE:FREQ=WEEKLY;COUNT=106")],
    ["03-02T10:00", "03-09T10:00"],
  ],
  ["the 31st of each month", [elena("20261031T100000Z", "RRULE:FREQ=MONTHLY")], ["03-31T10:00"]],
  [
    "a time with no zone, as the mentor's",
    [elena("20270323T100000", "RRULE:FREQ=WEEKLY")],
    ["03-23T10:00", "03-30T09:00"],
  ],
  ["a Windows zone", [elena(';TZID="Pacific Standard Time":20270316T100000')], ["03-16T17:00"]],
  [
    "a zone that only the feed defines",
    [CUSTOM_ZONE, elena(";TZID=Customized Time Zone:20270302T100000", "RRULE:FREQ=WEEKLY;COUNT=2")],
    ["03-02T07:00", "03-09T06:00"],
  ],
  [
    "all-day events",
    [elena(";VALUE=DATE:20270302", "RRULE:FREQ=DAILY"), elena("20270303T000000Z", "DURATION:P1D")],
    [],
  ],
  [
    "two versions of an event",
    [elena("20270303T100000Z", "UID:s", "SEQUENCE:2"), elena("20270302T100000Z", "UID:s", "SEQUENCE:1")],
    ["03-03T10:00"],
  ],
  ["the same session twice", [elena("20270302T100000Z"), elena("20270302T100000Z")], ["03-02T10:00"]],
  [
    "a stranger's broken event beside one",
    [event("Dentist", "soon", "RRULE:FREQ=X", "DURATION:x"), elena("20270302T100000Z")],
    ["03-02T10:00"],
  ],
];

describe.each(["UTC", "Pacific/Auckland", "America/Los_Angeles"])("on a host in %s", (zone) => {
  test.each(TIMES)("reads %s", (_what, lines, expected) => {
    vi.stubEnv("TZ", zone);
    const content = read(...lines);
    expect([starts(content), content.doubts]).toEqual([expected, []]);
  });
});

test.each([
  ["an unknown zone", ";TZID=Mars/Olympus:20270330T100000", [], "zone", ["03-30T09:00"]],
  ["an abbreviation that could be two zones", ";TZID=BST:20270330T100000", [], "zone", ["03-30T09:00"]],
  ["Outlook's own zone, undefined", ";TZID=Customized Time Zone:20270330T100000", [], "zone", ["03-30T09:00"]],
  ["a day that does not exist", "20270230T100000Z", [], "unreadable", []],
  ["an end before its start", "20270302T100000Z", ["DTEND:20270302T090000Z"], "unreadable", []],
  ["a broken rule", "20270302T100000Z", ["RRULE:FREQ=WEEKLY;BYDAY=XX"], "unreadable", []],
  ["a rule that never occurs", "20260105T100000Z", ["RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30"], "unreadable", []],
  ["a broken exception", "20270302T100000Z", ["RRULE:FREQ=WEEKLY", "EXDATE:next week"], "unreadable", []],
  ["a rule for every second", "20270302T100000Z", ["RRULE:FREQ=SECONDLY"], "endless", []],
  ["a rule for many times a day", "20270302T100000Z", ["RRULE:FREQ=DAILY;BYHOUR=1,2,3;BYMINUTE=1,2,3"], "endless", []],
])("has a doubt about %s", (_what, start, lines, reason, expected) => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  const content = read(elena(start, ...lines));
  expect([starts(content), content.doubts]).toMatchObject([expected, [{ reason, studentIds: ["elena"] }]]);
});

test.each([
  ["Busy", [guest("ELENA@example.org")], ["elena attendee"]],
  ["Busy", ["ORGANIZER;CN=E:mailto:elena@example.org"], ["elena attendee"]],
  ["Busy", ['ATTENDEE;CN="Rossi; E: x";EMAIL=elena@example.org:/principal/1'], ["elena attendee"]],
  ["José Núñez", [guest("elena@example.org")], ["elena attendee"]],
  ["Group", [guest("elena@example.org"), guest("jose@example.org")], ["elena attendee", "jose attendee"]],
  ["Rui piano", [guest("parent@example.org")], ["rui attendee"]],
  ["Reminder", [component("VALARM", guest("elena@example.org"))], []],
  ["Jose Nunez and Sam Hale", [], ["jose title"]],
  ["Rossi\\, Elena", [], ["elena title"]],
  ["Elena Rossi's exam practice", [], ["elena title"]],
  ["Pepe: algebra", [], ["jose title"]],
  ["Ana Silva Costa", [], ["costa title"]],
  ["Elena / Sam 1:1", [], ["elena title"]],
  ["Elena R. data science lesson", [], ["elena title"]],
  ["王芳的课", [], ["fang title"]],
  ["Jordan Taylor", [], ["jordan title"]],
  ["Elena Rossi / Sam", [], ["elena title"]],
  ["SAT prep: Elena Rossi", [], ["elena title"]],
  ["Lesson about fractions with Elena Rossi", [], ["elena title"]],
  ["Elena Rossi: make-up for the cancelled lesson", [], ["elena title"]],
  ["Elena Rossi and Sam Hale", [guest("er99@example.org")], ["elena title"]],
  ["Elena Rossi: algebra", [guest("home@example.org", ";CN=Carla Rossi")], ["elena title"]],
  ["Call with Elena", [guest("er99@example.org", ";CN=Elena Rossi")], ["elena title"]],
  ["Call with Elena", [guest("ep@example.org", ";CN=Elena Petrova")], []],
  ["Cancelled - Elena Rossi", [], []],
  ["Elena (CANCELLED)", [], []],
  ["No lesson: Elena Rossi", [], []],
  ["Annulé : Elena Rossi", [], []],
  ["Lunch with Elena", [], []],
  ["Call with Elena Petrova", [], []],
  ["Meeting with Sam Hale", [], []],
  ["Pepeton concert", [], []],
])("%s with %j is for %j", (title, lines, expected) => {
  const { sessions, doubts } = read(event(title, "20270302T100000Z", ...lines));
  expect([sessions.map(({ studentId, by }) => `${studentId} ${by}`), doubts]).toEqual([expected, []]);
});

test.each([
  ["Lesson with Ana", [], ["ana", "costa"]],
  ["Elena Rossi and Pepe", [], ["elena", "jose"]],
  ["Elena Rossi and Rui", [], ["elena", "rui"]],
  ["Elena and Rui", [], ["elena", "rui"]],
  ["Piano", [guest("parent@example.org")], ["ana", "rui"]],
])("never guesses whose %s is", (title, lines, studentIds) => {
  expect(read(event(title, "20270302T100000Z", ...lines))).toMatchObject({
    sessions: [],
    doubts: [{ reason: "ambiguous", studentIds, date: "2027-03-02" }],
  });
});

test.each([
  ["Staff call: Elena Rossi", []],
  ["Call about Elena Rossi", []],
  ["Elena Rossi's mother", []],
  ["Prep for Elena Rossi", []],
  ["Elena Rossi: next steps", [guest("head@example.org")]],
])("%s with %j is about the student, and no session", (title, lines) => {
  expect(read(event(title, "20270302T100000Z", ...lines))).toEqual({
    sessions: [],
    calledOff: [],
    doubts: [{ reason: "about", studentIds: ["elena"], date: "2027-03-02" }],
  });
});

test.each([
  ["José Núñez", "jose title"],
  ["Elena, in the library", "elena attendee"],
  ["Elena Rossi, online", "elena attendee"],
])("one day of Elena's series that is retitled %s is for %s", (title, expected) => {
  const { sessions } = read(
    weekly(guest("elena@example.org")),
    event(title, "20270309T150000Z", "UID:s", "RECURRENCE-ID:20270309T150000Z"),
  );
  expect(sessions.map(({ studentId, by }) => `${studentId} ${by}`)).toEqual([
    "elena attendee",
    expected,
    "elena attendee",
  ]);
});

const DECLINED = ";PARTSTAT=DECLINED";
const invited = guest("elena@example.org");
test.each([
  ["the calendar's owner", [invited, guest("me@example.org", DECLINED)], 0, []],
  ["the mentor, by name", [invited, guest("work@example.org", `;CN=Sam Hale${DECLINED}`)], 0, []],
  ["the student", [guest("elena@example.org", DECLINED)], 0, []],
  ["a parent", [invited, guest("me@example.org"), guest("mum@example.org", DECLINED)], 1, []],
  ["someone who may be the mentor", [invited, guest("who@example.org", DECLINED)], 1, ["declined"]],
])("an event declined by %s", (_who, lines, count, reasons) => {
  const { sessions, doubts } = read("X-WR-CALNAME:me@example.org", elena("20270302T100000Z", ...lines));
  expect([sessions.length, doubts.map(({ reason }) => reason)]).toEqual([count, reasons]);
});

const jose = ics(event("José Núñez", "20270302T100000Z"));
test.each([
  ["a fold inside a letter", Buffer.from(Buffer.from(jose).toString("latin1").replace("\xc3", "\xc3\r\n "), "latin1")],
  ["UTF-16 with a fold", Buffer.from(`\ufeff${jose.replace("Nú", "N\r\n ú")}`, "utf16le")],
  ["bare line feeds", Buffer.from(jose.replaceAll("\r", ""))],
  ["two files joined", Buffer.from(`${ics()}\ufeff${jose}`)],
])("reads a feed with %s", (_what, bytes) => expect(starts(readBytes(bytes))).toEqual(["03-02T10:00"]));

test.each([
  ["<!doctype html><p>Sign in</p>", "a web page"],
  ["", "nothing"],
  [jose.slice(0, -16), "cut short"],
])("refuses %j", (text, message) => expect(() => readBytes(Buffer.from(text))).toThrow(message));
