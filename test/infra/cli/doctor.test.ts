import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { loadPrompts } from "../../../shared/drafting/prompts/prompts.ts";
import { startAnthropic } from "../../stand-ins/anthropic.ts";
import * as b from "../../stand-ins/notion-blocks.ts";
import { LAYOUTS } from "../../stand-ins/notion-students.ts";
import { testCli } from "../../support/cli.ts";
import { notionCli } from "../../support/notion-cli.ts";
import { tempFolder } from "../../support/temp.ts";

const [guide] = loadPrompts().guides;
const SOUND = { path: guide.name, currentProject: guide.projects[0].name };

const troubles = (result) =>
  result
    .json()
    .checks.filter(({ status }) => status !== "ok")
    .map(({ subject, code }) => `${subject}: ${code}`);

async function claude() {
  const anthropic = await startAnthropic();
  onTestFinished(anthropic.close);
  return anthropic;
}

test("the shipped setup passes, in plain lines", async () => {
  const { code, stdout } = await testCli().mentor(["doctor"]);
  expect(stdout).toMatch(/^ok +settings: Profile example, model offline/);
  expect(stdout).toMatch(/ok +students: \d+ students in the students file[\s\S]*\n0 failures/);
  expect(code).toBe(0);
});

test("a setting that cannot be read is named", async () => {
  const result = await testCli({ MENTOR_TIMEZONE: "Mars/Olympus" }).mentor(["doctor", "--json"]);
  expect(result.json()).toMatchObject({ ok: false, checks: [{ message: expect.stringMatching(/MENTOR_TIMEZONE/) }] });
  expect(result.code).toBe(2);
});

test("it goes on after a broken guide and a bad key, as far as the students", async () => {
  const anthropic = await claude();
  const prompts = tempFolder();
  mkdirSync(join(prompts, "paths"));
  writeFileSync(join(prompts, "paths", "mine.md"), "No heading");
  const { mentor } = testCli({ ...anthropic.env, ANTHROPIC_API_KEY: "wrong", MENTOR_PROMPTS: prompts });
  const result = await mentor(["doctor", "--json"]);
  expect(troubles(result)).toEqual(["prompts: invalid_data_file", "model: model_unauthorized"]);
  expect(result.json().checks.at(-1)).toMatchObject({ subject: "students", status: "ok" });
  expect(anthropic.requests).toHaveLength(1);
});

test("the model is sent each workflow's own schema and tools, and nothing about a student", async () => {
  const anthropic = await claude();
  const { mentor } = testCli(anthropic.env);
  expect((await mentor(["doctor"])).code).toBe(0);
  const probes = anthropic.requests.splice(0).map(({ body }) => body);
  await mentor(["pre-session", "--student", "Maya Okafor"]);
  const { output_config, tools } = anthropic.requests[0].body;
  expect(new Set(probes.map((probe) => JSON.stringify(probe.output_config))).size).toBe(3);
  expect(probes).toContainEqual(expect.objectContaining({ output_config, tools }));
  expect(JSON.stringify(probes)).not.toContain("Maya");
});

test("a rejected schema is named by its workflow, and the others are still tried", async () => {
  const anthropic = await claude();
  anthropic.answers.push({ text: "{}" }, { status: 400 });
  const { code, stdout } = await testCli(anthropic.env).mentor(["doctor"]);
  expect(stdout).toMatch(/failed +model: .*rejects .* pre-session.*\nok +model: .*accepts .* post-session/);
  expect(code).toBe(1);
});

describe.each(LAYOUTS)("on a Notion %s", (layout) => {
  test("it names everything it cannot use, with the way to fix it, and writes nothing", async () => {
    const { mentor, notion, root } = await notionCli(layout);
    root.addStudent("Ana Silva", { ...SOUND, meets: "Tuesdays 4:30 PM" }, [b.page("2026-03-03", b.paragraph("Fine"))]);
    root.addStudent("ana silva", { path: "Pottery" });
    root.addStudent("Ben Ito", { ...SOUND, currentProject: "Moon base", meets: "now and then" }, [
      b.paragraph("Next session: soon\nSession length: long"),
      b.page("Kickoff"),
      b.page("03/04/2026"),
      b.syncedCopy("f".repeat(32)),
    ]);
    const result = await mentor(["doctor", "--json"]);
    expect(result.json().checks.filter(({ status }) => status !== "ok")).toMatchObject(
      [
        ["Ana Silva", "duplicate_name", /Rename them.*stu_\w+, stu_/],
        ["ana silva", "no_guide", /"Pottery".*MENTOR_PROMPTS/],
        ["Ben Ito", "unknown_project", new RegExp(`"Moon base".*${SOUND.currentProject}`)],
        ["Ben Ito", "unreadable_meets", /now and then.*Tuesdays/],
        ["Ben Ito", "unreadable_next_session", /soon.*2026-12-22/],
        ["Ben Ito", "no_date", /"Kickoff".*2026-12-22/],
        ["Ben Ito", "ambiguous_date", /"03\/04\/2026".*2026-12-22/],
        ["Ben Ito", "unreadable_session_length", /long.*minutes/],
        ["Ben Ito", "incomplete", /Share any synced/],
      ].map(([subject, code, message]) => ({ subject, code, message: expect.stringMatching(message) })),
    );
    expect(result.code).toBe(0);
    expect(notion.requests.filter(({ isWrite }) => isWrite)).toEqual([]);
  });

  test("it says how to share a root that is not shared", async () => {
    const { mentor, notion, root } = await notionCli(layout);
    notion.node(root.id).unshared = true;
    const { code, stdout } = await mentor(["doctor"]);
    expect(stdout).toMatch(/failed +students: .*NOTION_ROOT is not shared.*Connections/);
    expect(code).toBe(2);
  });
});

test("a root that only holds the database of students is pointed out", async () => {
  const { mentor, notion, root } = await notionCli("page");
  notion.addDatabase("Mentees", {}, root.id);
  expect((await mentor(["doctor"])).stdout).toMatch(/rows of "Mentees", set NOTION_ROOT/);
});

test("one unreadable student does not stop it, and an outage does", async () => {
  const { mentor, notion, root } = await notionCli("page");
  const [ana, , cy] = ["Ana", "Ben\u001b[2J", "Cy", "Di"].map((name) => root.addStudent(name));
  notion.fail({ on: ({ id }) => id === ana, answer: 404 });
  notion.fail({ on: ({ id }) => id === cy, answer: 429, retryAfter: 120 });
  const { stdout } = await mentor(["doctor"]);
  expect(stdout).toMatch(/Ana: .*notion_not_shared.*\nwarning Ben: .*\n.*Cy: .*rate_limited.*\n.*1 more student went/);
});
