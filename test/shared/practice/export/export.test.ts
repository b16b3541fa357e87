import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { SECOND } from "../../../../shared/base/clock.ts";
import { exportStudents } from "../../../../shared/practice/export/export-students.ts";
import { exportMarkdown } from "../../../../shared/practice/export/markdown.ts";
import { fileRecords } from "../../../../shared/storage/file-records.ts";
import { notionPractice, PRACTICES, testPractice } from "../../../support/practice.ts";
import { manualClock, testServices } from "../../../support/services.ts";
import { tempFolder } from "../../../support/temp.ts";
import { ANA, BEN, backUp, busyPractice, codesOf, restore } from "./backups.ts";

describe.each(PRACTICES)("an export from %s", (_, newPractice) => {
  it("has each student as they are shown, or only the one who is named", async () => {
    const mentor = await busyPractice(newPractice());
    const data = await backUp(mentor);
    const { warnings: _none, ...shown } = JSON.parse(JSON.stringify(await mentor.show(ANA)));
    expect(data).toMatchObject({ format: "mentor-desk students", v: 2, complete: true, warnings: [] });
    expect(data.students.find(({ name }) => name === ANA)).toMatchObject(shown);
    expect(data.students).toHaveLength(2);
    expect((await backUp(mentor, "Ben")).students.map(({ name }) => name)).toEqual([BEN]);
  });
});

describe("an export that cannot read everything", () => {
  it("is not made once the time is up, even if the index has every page", async () => {
    const mentor = await busyPractice(notionPractice());
    await backUp(mentor);
    mentor.services.clock.advance(600 * SECOND);
    const until = mentor.services.clock.now() + 100;
    await expect(exportStudents(await mentor.open(), ANA, { until })).rejects.toMatchObject({ code: "timeout" });
  });

  it("says so when a Notion page's date is unclear, and its import says so too", async () => {
    const mentor = notionPractice();
    mentor.notion.addPage(mentor.root.addStudent(BEN), "03/04/2026");
    const data = await backUp(mentor);
    expect(data).toMatchObject({ complete: false, students: [{ incomplete: true }] });
    expect(exportMarkdown(data)).toContain("Warning: Part of Ben Carter's record could not be read");
    expect(codesOf(await restore(testPractice(), data))).toEqual(["incomplete"]);
  });

  it.each(["students", "sessions."])("says so when a file in %s is cut short", async (collection) => {
    const [home, clock] = [tempFolder(), manualClock("2026-12-22T17:00Z")];
    const mentor = await busyPractice(
      testPractice(testServices({ clock, students: [], records: fileRecords(home, clock) })),
    );
    const file = readdirSync(home, { recursive: true }).find(
      (path) => path.includes(collection) && /(stu|ses)_\w+\.json$/.test(path),
    );
    truncateSync(join(home, file), 20);
    expect(await backUp(mentor)).toMatchObject({ complete: false, warnings: [{ code: "incomplete" }] });
  });
});

it("shows the facts, the open items, the notes as typed and the report in Markdown", async () => {
  const data = await backUp(await busyPractice(), ANA);
  const markdown = exportMarkdown(data);
  expect(markdown).toContain(`# ${ANA}\n\n- Student ID: ${data.students[0].id}\n- Path: Data Science`);
  expect(markdown).toContain("- [ ] Mentor: Ask about the night shifts (open since 2026-12-02) (private)");
  expect(markdown).toContain("## Session of 2026-12-02\n\nAttendance: held · Minutes: 50 · Rate: 40 EUR/hour");
  expect(markdown).toContain("### Topics\n\n- Read https://example.com/a_b?c=1, __init__.py and C:\\Users\\ana\\.env");
  expect(markdown).toContain(`### Report\n\n#### ${data.students[0].sessions.at(-1).report[0].question}`);
});
