import { describe, expect, test } from "vitest";
import { latestNotes } from "../../../../../shared/students/latest-notes.ts";
import { findStudent } from "../../../../../shared/students/match.ts";
import * as b from "../../../../stand-ins/notion-blocks.ts";
import { LAYOUTS } from "../../../../stand-ins/notion-students.ts";
import { notionSetup } from "./setup.ts";

describe.each(LAYOUTS)("a %s of students", (layout) => {
  test("a cold run takes at most six requests, none twice, past a cancelled and an empty session", async () => {
    const { notion, root, open } = notionSetup(layout);
    for (let at = 0; at < 12; at++) {
      root.addStudent(`Student ${at}`, { path: "Data" }, [
        b.page("Resources", b.paragraph("Links")),
        b.page("2026-03-03", b.paragraph("Older")),
        b.page("2026-03-10", b.todo("Latest")),
        b.page("2026-03-17", b.paragraph("Attendance: cancelled")),
        b.page("2026-03-24"),
      ]);
    }
    const source = await open();
    const { recordId } = findStudent(await source.roster(), "Student 7");
    const [, latest] = await Promise.all([
      source.record(recordId),
      latestNotes(source, recordId, { date: "2026-04-01" }),
    ]);
    await Promise.all([
      source.roster(),
      source.record(recordId),
      latestNotes(source, recordId, { date: "2026-04-01" }),
    ]);
    expect(latest.held?.blocks).toMatchObject([{ text: "Latest" }]);
    // The cancelled session is one request more than a usual run makes.
    expect(notion.requests).toHaveLength({ page: 4, database: 5 }[layout] + 1);
    expect(new Set(notion.requests.map(({ operation, id }) => operation + id)).size).toBe(notion.requests.length);
    expect(notion.requests.filter(({ status }) => status !== 200)).toEqual([]);
  });

  test("has no sessions to give for a student in the trash", async () => {
    const { notion, root, open } = notionSetup(layout);
    const gone = root.addStudent("Gone");
    notion.node(gone).inTrash = true;
    await expect((await open()).sessions(gone)).rejects.toMatchObject({ message: expect.stringMatching(/trash/) });
  });
});
