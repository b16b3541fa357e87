import { expect, it } from "vitest";
import { DAY } from "../../../shared/base/clock.ts";
import { runList } from "../../../shared/http/routes/runs.ts";
import { fileTraces } from "../../../shared/trace/file-store.ts";
import { manualClock, runOnce, testServices } from "../../support/services.ts";
import { tempFolder } from "../../support/temp.ts";
import { fingerprint, NOW, runsOf, studentId, trace } from "../trace/stores/events.ts";
import { SESSION, testApi } from "./setup.ts";

it("lists runs without their drafts, filtered and in pages", async () => {
  const { services, get } = testApi();
  const session = await runOnce(services, "post-session", SESSION);
  const brief = await runOnce(services, "pre-session", { student: "Hana Sato", date: "2026-12-18" });
  const idsAt = async (query) => (await get(`/v1/runs?${query}`)).items.map(({ id }) => id);

  const all = await get("/v1/runs?student=&workflow=&date=");
  expect(runList.parse(all)).toEqual(all);
  expect(all.items[1]).toMatchObject({ id: session.id, concernCount: 0, checks: session.checks });
  expect(JSON.stringify(all)).not.toContain("pipeline");
  expect(await idsAt(`student=${session.student.id}`)).toEqual([session.id]);
  expect(await idsAt("workflow=pre-session")).toEqual([brief.id]);
  expect(await idsAt("date=2026-12-22")).toEqual([session.id]);

  const first = await get("/v1/runs?limit=1");
  expect(first.items).toHaveLength(1);
  expect(await idsAt(`limit=1&after=${first.next}`)).toEqual([session.id]);
});

it("lists students with the mentor's date and the paths, and without the source's own ids", async () => {
  const services = testServices({ clock: manualClock("2026-12-22T20:00:00Z"), timeZone: "Asia/Tokyo" });
  const { items, today, paths } = await testApi({ services }).get("/v1/students");
  expect(items).toContainEqual({
    id: expect.stringMatching(/^stu_/),
    name: "Maya Okafor",
    path: "Data Science",
    currentProject: "Customer churn model",
    sessionMinutes: 45,
    meets: "Tuesdays 4:30 PM",
  });
  expect(today).toBe("2026-12-23");
  expect(paths).toContain("Data Science");
});

it("finds whole traces by student, fingerprint and age, page by page", async () => {
  const clock = manualClock(new Date(NOW).toISOString());
  const traces = fileTraces(tempFolder(), clock);
  const runs = Array.from({ length: 60 }, (_, n) => trace(n + 1, { at: NOW - n * DAY - 5000, student: (n % 30) + 1 }));
  await traces.write(runs.flat());
  const { get } = testApi({ services: testServices({ clock, traces }) });

  expect((await get(`/v1/traces?student=${studentId(2)}`)).items).toEqual([...runs[1], ...runs[31]]);
  expect(runsOf((await get(`/v1/traces?fingerprint=${fingerprint(10).toUpperCase()}`)).items)).toEqual([10]);
  expect(runsOf((await get("/v1/traces?since=2d")).items)).toEqual([1, 2]);
  expect(runsOf((await get(`/v1/traces?since=${runs[2][0].at}`)).items)).toEqual([1, 2, 3]);

  const first = await get("/v1/traces");
  const second = await get(`/v1/traces?after=${first.next}`);
  expect([...first.items, ...second.items]).toEqual(runs.flat());
  const counted = async (filter) => (await get(`/v1/traces/stats?${filter}`)).runs;
  expect([await counted(""), await counted("since=2d"), await counted(`student=${studentId(2)}`)]).toEqual([60, 2, 2]);
  expect(second.next).toBeUndefined();
});
