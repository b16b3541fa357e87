import { describe, expect, it } from "vitest";
import { eraseStudent } from "../../../shared/practice/erase.ts";
import { showSession } from "../../../shared/practice/sessions/find.ts";
import { getRun } from "../../../shared/runs/run-store.ts";
import { LAYOUTS } from "../../stand-ins/notion-students.ts";
import { notionPractice, testPractice } from "../../support/practice.ts";

it("an erase takes the student out of the suggestions of a run that failed", async () => {
  const { services, open, add, brief } = testPractice();
  const [ana, ben] = [await add("Ana Silva"), await add("Ben Ito")];
  const { id, error } = await brief("Nobody Known");
  expect(error.candidates).toHaveLength(2);
  await eraseStudent(await open(), ana.id);
  expect((await getRun(services, id)).error.candidates).toEqual([{ id: ben.id, name: "Ben Ito" }]);
});

describe.each(LAYOUTS)("on a Notion %s", (layout) => {
  it("an erase that stopped once the page was in the trash is finished by the student ID", async () => {
    const { services, notion, open, add, writeUp, show } = notionPractice(layout);
    const { id } = await add("Ana Silva");
    await writeUp(id, "2026-12-01", "SECRET");
    await show(id);
    notion.fail({ on: "write", answer: 503, commits: true, retryAfter: 600 });
    await expect(eraseStudent(await open(), id)).rejects.toMatchObject({ code: "notion_unavailable" });

    expect((await eraseStudent(await open(), id)).remains[0]).toContain("in Notion's trash");
    expect(JSON.stringify(await services.records.get(`notion-index.${id}`, "pages"))).not.toContain("SECRET");
  });

  it("a session that has been listed is found without asking about every student", async () => {
    const { notion, root, open, add, writeUp, show } = notionPractice(layout);
    for (let number = 0; number < 30; number++) root.addStudent(`Student ${number}`);
    const { id } = await add("Ana Silva");
    const sessionId = await writeUp(id, "2026-12-01", "Joins.");
    await show(id);
    notion.requests.length = 0;
    expect((await showSession(await open(), sessionId)).notes).toBe("Joins.");
    expect(notion.requests.length).toBeLessThan(10);
  });
});
