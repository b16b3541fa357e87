import { expect, it } from "vitest";
import { addDays, weekdayOf } from "../../../../shared/base/dates.ts";
import { testCli } from "../../../support/cli.ts";

/** The first Monday of next June, when London is an hour ahead of UTC. */
const JUNE = `${new Date().getFullYear() + 1}-06-01`;
const MONDAY = addDays(JUNE, (8 - weekdayOf(JUNE)) % 7);

function setUp() {
  const { mentor } = testCli({ MENTOR_PROFILE: "own", MENTOR_TIMEZONE: "Europe/London" });
  return (...args) => mentor(args);
}

it("mentor week says what to do first, then lists, skips and puts back sessions", async () => {
  const mentor = setUp();
  expect((await mentor("week")).stdout).toContain("mentor students add");
  await mentor("students", "add", "Ana Lima", "meets=first Monday of the month 10 AM", "sessionMinutes=60");
  const week = (...more) => mentor("week", "--date", MONDAY, ...more);
  expect((await week()).stdout).toMatch(new RegExp(`Mon ${MONDAY} 10:00 +Ana Lima +1 h`));
  expect((await week("--json")).json().sessions).toMatchObject([{ start: `${MONDAY}T09:00:00.000Z`, minutes: 60 }]);

  expect((await mentor("week", "skip", MONDAY, "--student", "Ana")).stdout).toContain("Skipped: Ana Lima");
  expect((await week("--json")).json().sessions).toEqual([]);
  await mentor("week", "unskip", MONDAY);
  expect((await week("--json")).json().sessions).toHaveLength(1);
  expect(await mentor("week", "skip", addDays(MONDAY, 7))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("No session is booked"),
  });
  expect((await mentor("week", "--date", "2027-02-30")).code).toBe(2);
});

it("mentor week dismisses and restores a draft, and mentor hours bills its session", async () => {
  const mentor = setUp();
  await mentor("students", "add", "Ana Lima", "rate=£35", "payer=Programme");
  const noShow = ["post-session", "--student", "Ana", "--date", "2026-03-02", "--attendance", "no-show", "--json"];
  const { id } = (await mentor(...noShow)).json();
  expect((await mentor("week")).stdout).toMatch(new RegExp(`Waiting for approval\\n.*\\n${id}`));
  await mentor("week", "dismiss", id);
  expect((await mentor("week")).stdout).not.toContain(id);
  expect((await mentor("week", "--dismissed")).stdout).toContain(id);
  expect((await mentor("week", "restore", id)).stdout).toContain("Brought back: Ana Lima's draft");

  const { sessionId } = (await mentor("approve", id, "--json")).json();
  await mentor("sessions", "amend", sessionId, "--charge", "17.5");
  expect((await mentor("hours", "2026-03")).stdout).toMatch(/Totals\n.*\nProgramme +1 +0 min +17\.50 GBP/);
  expect((await mentor("hours", "2026-03", "--csv")).stdout).toBe(
    `date,time,name,payer,attendance,minutes,amount,currency,confirmed,sessionId\n2026-03-02,,Ana Lima,Programme,no-show,,17.50,GBP,yes,${sessionId}\n`,
  );
  expect((await mentor("hours", "2026-04")).stdout).toBe("No sessions are on record for 2026-04.\n");
});

it("a slot that cannot be read is refused, and one with no date is named by pre-session --due", async () => {
  const mentor = setUp();
  expect((await mentor("students", "add", "Ana", "meets=Tuesdays twice a month")).stderr).toContain("is not a slot");
  await mentor("students", "add", "Ana", "meets=fortnightly on Tuesday");
  expect((await mentor("pre-session", "--due")).stderr).toMatch(/Ana: .*does not say which weeks/);
});
