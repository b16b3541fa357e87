import { describe, expect, test } from "vitest";
import { findStudent } from "../../../../../shared/students/match.ts";
import * as b from "../../../../stand-ins/notion-blocks.ts";
import { LAYOUTS } from "../../../../stand-ins/notion-students.ts";
import { notionSetup } from "./setup.ts";
import { ref } from "./students/setup.ts";

describe.each(LAYOUTS)("a %s of students", (layout) => {
  test("a cold run opens only its student's pages, and none twice", async () => {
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
    const store = await open();
    const student = findStudent(await store.roster(), "Student 7");
    const [, { sessions }] = await Promise.all([
      store.student(student),
      store.sessions(student, { reread: "working" }),
    ]);
    await Promise.all([store.roster(), store.student(student)]);
    expect(sessions.map(({ attendance }) => attendance)).toEqual(["held", "held", "cancelled", "held"]);
    // The roster, the student's page, and each of their four sessions.
    expect(notion.requests).toHaveLength({ page: 3, database: 4 }[layout] + 4);
    expect(new Set(notion.requests.map(({ operation, id }) => operation + id)).size).toBe(notion.requests.length);
    expect(notion.requests.filter(({ status }) => status !== 200)).toEqual([]);
  });

  test("has no sessions to give for a student in the trash", async () => {
    const { notion, root, open } = notionSetup(layout);
    const gone = root.addStudent("Gone");
    notion.node(gone).inTrash = true;
    await expect((await open()).sessions(ref(gone), { reread: "working" })).rejects.toMatchObject({
      message: expect.stringMatching(/trash/),
    });
  });
});
