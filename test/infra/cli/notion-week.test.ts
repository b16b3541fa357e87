import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import * as b from "../../stand-ins/notion-blocks.ts";
import { LAYOUTS } from "../../stand-ins/notion-students.ts";
import { notionCli } from "../../support/notion-cli.ts";

const INTAKE = resolve("example-data/transcripts/new-student-intake.txt");
const SESSION = `Dana Whitfield: Welcome back, Priya. We went over how to group the bus delays by route today.
Priya Raman: I'll draw the histogram of delays by Friday.
Dana Whitfield: Good. Anything else that you want to take on this week?
Priya Raman: I'll write the glossary of columns by Monday.`;

const postSession = ["post-session", "--student", "Priya", "--transcript", "-", "--date", "2026-03-10", "--json"];

test.each(LAYOUTS)("on a %s: a student is added, a to-do is ticked, and the brief shows the rest", async (layout) => {
  const { mentor, notion, root } = await notionCli(layout);
  async function approved(args: string[], stdin?: string) {
    const run = (await mentor(args, { stdin })).json();
    const approval = await mentor(["approve", run.id, "--json"]);
    expect(approval).toMatchObject({ code: 0, stderr: "" });
    return approval.json();
  }

  const intake = ["--transcript", INTAKE, "--date", "2026-03-03", "--learning-path", "Data Science", "--json"];
  const { student } = await approved(["new-student", "--student", "Priya Raman", ...intake]);
  expect((await mentor(["students", "--json"])).json()).toMatchObject([student]);
  await approved(postSession, SESSION);

  const sessions = notion.pagesIn(notion.pagesIn(root.id)[0].id);
  expect(sessions.map(({ title }) => title)).toEqual(["2026-03-03", "2026-03-10"]);
  notion.tick(sessions[1].id, "histogram");

  notion.requests.length = 0;
  const brief = (await mentor(["pre-session", "--student", "Priya", "--date", "2026-03-17", "--json"])).json();
  expect(brief.draft).toContain("glossary of columns");
  expect(brief.draft).not.toContain("histogram");
  expect(brief.warnings.map(({ code }) => code)).not.toContain("no_guide");
  // The roster, the student, and both sessions with their reports, which have changed since they were indexed.
  expect(notion.requests.length).toBeLessThanOrEqual(8);
});

describe("approving 250 blocks and a 5,000-character paragraph ends as one complete copy", () => {
  const lines = [...Array.from({ length: 249 }, (_, at) => `Task ${at}.`), "word ".repeat(1000).trim()];
  const notes = lines.map((line) => (line.startsWith("Task") ? `- [ ] ${line}` : `\n${line}`)).join("\n");

  /** Without the grey lines, the details, the report and the items' tags. */
  const ownWords = (line: string) => (/^(Notes$|Task |word )/.test(line) ? line.replace(/ \[#itm_.*/, "") : []);

  async function drafted() {
    const cli = await notionCli("database");
    const student = cli.root.addStudent("Priya Raman");
    const approve = ["approve", (await cli.mentor(postSession, { stdin: SESSION })).json().id, "--notes", "-"];
    const saved = () => cli.notion.pagesIn(student).map(({ id }) => cli.notion.linesIn(id).flatMap(ownWords));
    return { ...cli, approve, saved };
  }

  test("when a write commits and then answers 503", async () => {
    const { mentor, notion, approve, saved } = await drafted();
    notion.fail({ on: "create_page", commits: true, answer: 503 });
    expect((await mentor(approve, { stdin: notes })).code).toBe(0);
    expect(saved()).toEqual([["Notes", ...lines]]);
  });

  test("when the command is killed halfway and run again", async () => {
    const { mentor, notion, approve, saved, env, home, cwd } = await drafted();
    const tsx = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
    const child = spawn(process.execPath, ["--import", tsx, resolve("infra/cli/bin.ts"), ...approve], {
      cwd,
      env: { ...env, MENTOR_HOME: home, MENTOR_TIMEZONE: "UTC" },
      stdio: ["pipe", "ignore", "inherit"],
    });
    notion.fail({ on: "append_children", commits: true, answer: "hang", onFire: () => child.kill("SIGKILL") });
    child.stdin.end(notes);
    expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
    expect(saved()[0].length).toBeLessThan(lines.length);

    expect((await mentor(approve.slice(0, 2))).code).toBe(0);
    expect(saved()).toEqual([["Notes", ...lines]]);
  });

  test("when twenty approvals run at once", async () => {
    const { mentor, approve, saved } = await drafted();
    const results = await Promise.all(Array.from({ length: 20 }, () => mentor(approve, { stdin: notes })));
    expect(results.map(({ code }) => code)).toEqual(Array(20).fill(0));
    expect(saved()).toEqual([["Notes", ...lines]]);
  });
});

test("traces tell an API error, an unknown name and a student with no notes apart", async () => {
  const { mentor, notion, root, home } = await notionCli("page");
  const recordId = root.addStudent("Priya Raman", {}, [b.paragraph("Plans routes.")]);
  async function traced(student: string) {
    const run = (await mentor(["pre-session", "--student", student, "--json"])).json();
    const files = readdirSync(home, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".jsonl"));
    const written = files.map((name) => readFileSync(join(home, name), "utf8")).join("");
    expect(written.replaceAll("-", "")).not.toMatch(new RegExp(`Priya|routes|${recordId}|${root.id}`));
    const events = written
      .split("\n")
      .filter((line) => line.includes(run.id))
      .map((line) => JSON.parse(line));
    const named = (name: string) => events.filter(({ event }) => event === name);
    return {
      error: run.error?.code,
      statuses: [...new Set(named("notion_request").map(({ httpStatus }) => httpStatus))],
      retrievals: Object.fromEntries(named("notion_retrieval").map(({ sought, outcome }) => [sought, outcome])),
    };
  }

  expect(await traced("Priya")).toMatchObject({
    error: undefined,
    statuses: [200],
    retrievals: { student: "found", notes: "not_found" },
  });
  expect(await traced("Maya Okafor")).toEqual({
    error: "student_not_found",
    statuses: [200],
    retrievals: { student: "not_found" },
  });
  notion.fail({ answer: 503, times: Infinity });
  expect(await traced("Maya Okafor")).toEqual({
    error: "notion_unavailable",
    statuses: [503],
    retrievals: { student: "error" },
  });
});

test.each([
  [{ NOTION_TOKEN: "wrong" }, /does not accept NOTION_TOKEN/],
  [{ NOTION_ROOT: "f".repeat(32) }, /NOTION_ROOT is not shared/],
  [{ NOTION_ROOT: `https://docs.example.com/${"f".repeat(32)}` }, /NOTION_ROOT is not a Notion link/],
])("%j gets its own message, and never the example's students", async (env, message) => {
  const { mentor } = await notionCli("page", env);
  const result = await mentor(["pre-session", "--student", "Maya Okafor"]);
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
});
