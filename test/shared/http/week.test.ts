import { expect, it } from "vitest";
import { DAY } from "../../../shared/base/clock.ts";
import { testPractice } from "../../support/practice.ts";
import { refusalOf, testApi } from "./setup.ts";

async function setUp() {
  const practice = testPractice();
  const { id } = await practice.add("Ana Lima", { meets: "Wednesdays 9 AM", rate: "£35" });
  return { ...practice, ...testApi({ services: practice.services }), id };
}

it("lists the week, skips a session and dismisses what is owed", async () => {
  const { get, post, call, services, id } = await setUp();
  expect((await get("/v1/week?date=2026-12-28")).sessions).toMatchObject([
    { studentId: id, name: "Ana Lima", start: "2026-12-30T09:00:00.000Z" },
  ]);
  await post("/v1/week/skips", { student: id, date: "2026-12-30" });
  services.clock.advance(2 * DAY);
  const { sessions, skipped, owed } = await get(`/v1/week?student=${id}`);
  expect([sessions.length, skipped.length, owed.length]).toEqual([0, 1, 1]);
  await call("PATCH", `/v1/week/owed/${owed[0].id}`, { dismissed: true, student: id });
  expect(await get("/v1/week")).toMatchObject({ owed: [], dismissed: owed });
});

it("gives a month's hours as JSON and as CSV", async () => {
  const { get, call, writeUp } = await setUp();
  await writeUp("Ana", "2026-11-25", "Talked.");
  expect((await get("/v1/hours")).rows).toEqual([]);
  expect((await get("/v1/hours?month=2026-11")).totals).toMatchObject([{ currency: "GBP", amount: 35 }]);
  const csv = await call("GET", "/v1/hours?month=2026-11&format=csv");
  expect(csv.headers.get("content-type")).toBe("text/csv; charset=utf-8");
  expect(await csv.text()).toContain("2026-11-25,,Ana Lima,,held,,35.00,GBP,yes");
});

it.each([
  ["GET", "/v1/week?date=2027-02-30", undefined, 400, "invalid_request"],
  ["GET", "/v1/week?student=Ana", undefined, 400, "invalid_request"],
  ["GET", "/v1/hours?month=2026-13", undefined, 400, "invalid_request"],
  ["POST", "/v1/week/skips", { date: "2026-12-30", until: "2026-12-01" }, 400, "invalid_date"],
  ["POST", "/v1/week/skips", { date: "2026-12-31" }, 404, "session_not_found"],
  ["PATCH", "/v1/week/owed/nothing", { dismissed: true }, 404, "not_found"],
])("refuses %s %s %j", async (method, path, body, ...refusal) => {
  expect(await refusalOf((await setUp()).call(method, path, body))).toEqual(refusal);
});
