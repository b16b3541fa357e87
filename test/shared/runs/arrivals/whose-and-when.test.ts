import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { multipart, testApi } from "../../http/setup.ts";
import { calendarOf, desk, talk } from "./setup.ts";

const HEADED = readFileSync(new URL("date-in-header.txt", import.meta.url), "utf8");
const codes = (run) => run.warnings.map(({ code }) => code);

async function upload(fields, options = {}) {
  const { services } = await desk(options);
  const api = testApi({ services });
  return { api, run: await api.post("/v1/post-session", fields) };
}

describe("with no student given", () => {
  test.each([
    ["a full name", talk("Maya Okafor"), "Maya Okafor", "speaker's name"],
    ["an alias", talk("Sunny"), "Hana Sato", "speaker's name"],
    ["an address", talk("hs@example.com"), "Hana Sato", "speaker's address"],
    ["a first name that only one student has", talk("Idris"), "Idris Haddad", "first name"],
  ])("finds them by %s, and says so", async (_, transcript, name, how) => {
    const { run } = await upload({ transcript });
    expect(run).toMatchObject({ status: "completed", student: { name } });
    expect(run.warnings).toContainEqual({ code: "student_found", message: expect.stringContaining(how) });
  });

  test.each([
    ["a shared first name", { transcript: talk("Maya") }, ["Maya Lindqvist", "Maya Okafor"]],
    ["two students", { transcript: talk("Hana Sato", "Idris Haddad") }, ["Hana Sato", "Idris Haddad"]],
    ["a title alone", { transcript: talk("Sam Reed"), fileName: "about-hana-sato.txt" }, ["Hana Sato"]],
    ["a stranger", { transcript: talk("Sam Reed") }, []],
  ])("does not guess from %s, and a redo settles it", async (_, fields, names) => {
    const { api, run } = await upload(fields);
    expect(run.error.code).toBe(names.length > 0 ? "student_ambiguous" : "student_not_found");
    expect((run.error.candidates ?? []).map(({ name }) => name).sort()).toEqual(names);
    const redone = await api.post(`/v1/runs/${run.id}/redo`, { student: "Maya Okafor", allow: "transcript_mismatch" });
    expect(redone.status).toBe("completed");
  });

  test("lets the calendar choose between two of one first name, and takes the session's time", async () => {
    const calendar = calendarOf(["Maya Lindqvist", "20261222T163000Z"], ["Maya Okafor", "20261222T180000Z"]);
    const { run } = await upload(
      { transcript: talk("Maya"), fileName: "GMT20261222-163204_Recording.vtt" },
      { calendar },
    );
    expect(run).toMatchObject({ student: { name: "Maya Lindqvist" }, date: "2026-12-22", time: "16:30" });
  });

  test("looks in the calendar on the day that was given, and not on the file's", async () => {
    const calendar = calendarOf(["Hana Sato", "20261222T163000Z"], ["Idris Haddad", "20261224T163000Z"]);
    const fields = { transcript: talk("Speaker 2"), fileName: "export 2026-12-24.txt", date: "2026-12-22" };
    expect((await upload(fields, { calendar })).run.student.name).toBe("Hana Sato");
  });

  test("is refused for a session that was not held", async () => {
    expect((await upload({ attendance: "no-show" })).run.error.code).toBe("invalid_request");
  });
});

describe("with no date given", () => {
  const maya = talk("Maya Okafor");

  test("takes the header's day and length, which moves tomorrow", async () => {
    const { run } = await upload({ transcript: HEADED });
    expect(run).toMatchObject({ date: "2026-12-15", minutes: 25 });
    expect(run.notes).toContain("2026-12-16");
    expect(run.draft).toContain("Filed under Tuesday 15 December 2026");
    expect((await upload({ transcript: HEADED, date: "2026-12-17" })).run.date).toBe("2026-12-17");
  });

  test.each([
    ["Zoom's name, in UTC", "GMT20261216-013000_Recording.transcript.vtt", maya, "2026-12-15"],
    ["Meet's name", "Check-in - 2026_12_14 16_30 EST - Transcript.txt", maya, "2026-12-14"],
    ["a field", "a.txt", `Meeting started: 22/12/2026, 16:30:00\n\n${maya}`, "2026-12-22"],
    ["the header before the name", "export-2026-12-24.txt", `Date: 3 March 2026\n\n${maya}`, "2026-03-03"],
    ["the name, between a header's two", "2026-04-03.txt", `Date: 03/04/2026\n\n${maya}`, "2026-04-03"],
    ["no date in speech", "a.txt", `Dana Whitfield: We met on 15 December 2026\n${maya}`, "2026-12-25"],
    [
      "no date in speech below a name",
      "a.txt",
      HEADED.replace(/^[\s\S]*?\n\n/, "").replace(/What will.*/, "15 December 2026"),
      "2026-12-25",
    ],
    ["no birthday", "a.txt", `Maya Okafor, born 3 March 2009\n\n${maya}`, "2026-12-25"],
    ["no version number", "maya 1-2-10.txt", maya, "2026-12-25"],
    ["no deadline", "a.txt", `Deadline 15 December 2026\n\n${maya}`, "2026-12-25"],
    ["no day that is still to come", "2027-01-20.txt", maya, "2026-12-25"],
  ])("takes %s", async (_, name, text, date) => {
    const { run } = await upload(multipart({ transcript: new File([text], name) }), { timeZone: "America/New_York" });
    expect(run).toMatchObject({ status: "completed", date });
    expect(codes(run).includes("date_found")).toBe(date !== "2026-12-25");
  });

  test("asks about 03/04", async () => {
    const { api, run } = await upload({ transcript: `Date: 03/04/2026\n\n${maya}` });
    expect(run.error).toMatchObject({ code: "ambiguous_date", dates: ["2026-04-03", "2026-03-04"] });
    const redone = await api.post(`/v1/runs/${run.id}/redo`, { date: run.error.dates[1] });
    expect(redone).toMatchObject({ status: "completed", date: "2026-03-04", student: { name: "Maya Okafor" } });
  });

  test("takes the calendar's one recent session, and asks if there are two", async () => {
    const sessions = [
      ["Maya Okafor", "20261222T163000Z"],
      ["Maya Okafor", "20261224T163000Z"],
    ];
    expect((await upload({ transcript: maya }, { calendar: calendarOf(sessions[0]) })).run.date).toBe("2026-12-22");
    const { run } = await upload({ transcript: maya }, { calendar: calendarOf(...sessions) });
    expect(run.error.dates).toEqual(["2026-12-22 16:30", "2026-12-24 16:30"]);
  });
});

test("the same transcript under a second date or student gets a warning, and a corrected one does not", async () => {
  const session = { transcript: talk("Speaker 2"), student: "Hana Sato", date: "2026-12-20" };
  const { api, run } = await upload(session);
  expect(codes(await api.post(`/v1/runs/${run.id}/redo`, { date: "2026-12-21" }))).not.toContain("transcript_reused");
  const warningOf = async (changes) =>
    (await api.post("/v1/post-session", { ...session, ...changes })).warnings.find(
      ({ code }) => code === "transcript_reused",
    );
  expect((await warningOf({ date: "2026-12-22" })).message).toContain("Monday 21 December");
  const other = await warningOf({ student: "Idris" });
  expect(other.message).toContain("another student");
  expect(other.message).not.toContain("Hana");
});
