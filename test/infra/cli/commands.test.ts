import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { AppError } from "../../../shared/base/errors.ts";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { startAnthropic } from "../../stand-ins/anthropic.ts";
import { claim, sampleReply } from "../../support/answers.ts";
import { testCli } from "../../support/cli.ts";
import { SAMPLE_TRANSCRIPT } from "../../support/services.ts";

const post = (...more) => ["post-session", "--student", "Maya Okafor", "--transcript", SAMPLE_TRANSCRIPT, ...more];
const filesIn = (home) =>
  readdirSync(home, { recursive: true })
    .map((name) => join(home, name))
    .filter((path) => statSync(path).isFile());

async function withClaude(respond) {
  const anthropic = await startAnthropic(respond);
  onTestFinished(anthropic.close);
  return { anthropic, ...testCli(anthropic.env) };
}

describe("the cycle on the command line", () => {
  it("goes from a transcript to approved notes and the next brief", async () => {
    const { mentor, home } = testCli();
    const drafted = await mentor(post("--date", "22 December 2026"));
    expect(drafted.stdout).toContain("Made without a language model");
    expect(drafted.stdout).toMatch(
      /Maya Okafor: Rebuild the pipeline \(due 2026-12-25\)\n {2}> "Please rebuild the pipeline/,
    );
    expect(drafted.stdout).toMatch(/Dana Whitfield: Send .*notes.*\n {2}> ".*I'll send you my notes/);

    const [, id] = /mentor approve (run_\w+)/.exec(drafted.stderr);
    const notes = (await mentor(["runs", id, "--format", "notes"])).stdout;
    expect((await mentor(["approve", id, "--notes", "-"], { stdin: `${notes}\n- [ ] Bring questions` })).code).toBe(0);
    expect((await mentor(["pre-session", "--student", "maya okafor", "--date", "2026-12-29"])).stdout).toMatch(
      /Rebuild the pipeline.*Bring questions/s,
    );
    expect((await mentor(["runs"])).stdout).toMatch(
      new RegExp(`${id} +post-session +Maya Okafor +2026-12-22 +approved`),
    );
    expect(filesIn(home).filter((path) => statSync(path).mode & 0o077)).toEqual([]);

    await mentor(["runs", id, "--delete"]);
    expect((await mentor(["runs", id, "--json"])).json().error.code).toBe("run_not_found");
  });

  it("finds a new student after --approve", async () => {
    const { mentor } = testCli();
    const file = shippedPath("example-data", "transcripts", "new-student-intake.txt");
    const run = (
      await mentor(["new-student", "--student", "Priya Raman", "--transcript", file, "--approve", "--json"])
    ).json();
    expect((await mentor(["students", "--json"])).json()).toContainEqual(
      expect.objectContaining({ id: run.student.id, name: "Priya Raman" }),
    );
  });

  it("shows a flagged draft and saves nothing on --approve, unless that is allowed", async () => {
    const { mentor } = await withClaude(() =>
      sampleReply({ topics: [claim("Invented", 1, "words that nobody said")] }),
    );
    const refused = await mentor(post("--approve"));
    expect(refused).toMatchObject({
      code: 2,
      stdout: expect.stringContaining("⚠ Invented"),
      stderr: expect.stringContaining("needs_review"),
    });
    expect((await mentor(post("--approve", "--allow", "needs_review", "--json"))).json().approvedAt).toBeDefined();
  });

  it("briefs whoever is due, once", async () => {
    const { mentor, cwd, anthropic } = await withClaude();
    const nextSession = new Date(Date.now() + 3_600_000).toISOString();
    const students = [
      { recordId: "a", name: "Ana", nextSession },
      { recordId: "b", name: "Ben" },
    ];
    writeFileSync(join(cwd, "students.json"), JSON.stringify({ version: 1, students }));
    const due = async () =>
      (await mentor(["pre-session", "--due", "--json"], { env: { MENTOR_EXAMPLE_DATA: "students.json" } })).json();
    const first = await due();
    expect(first).toMatchObject([{ status: "completed", student: { name: "Ana" } }]);
    expect([await due(), anthropic.requests.length]).toEqual([first, 1]);
  });

  it("keeps a file's name and a student's words out of the trace files", async () => {
    const { mentor, cwd, home } = testCli();
    writeFileSync(join(cwd, "ZQXFILE.vtt"), readFileSync(SAMPLE_TRANSCRIPT));
    await mentor(["post-session", "--student", "Maya Okafor", "--transcript", "ZQXFILE.vtt", "--approve"]);
    const traces = filesIn(home)
      .filter((path) => path.endsWith(".jsonl"))
      .map((path) => readFileSync(path, "utf8"))
      .join("");
    expect(traces).toContain("draft_approved");
    expect(traces).not.toMatch(/ZQXFILE|Maya|Okafor|pipeline/);
  });

  it("exits 1 when the run fails, and records an interruption", async () => {
    const interrupt = new AbortController();
    const { mentor, anthropic } = await withClaude(
      () => new Promise(() => interrupt.abort(new AppError("interrupted", "Stopped."))),
    );
    anthropic.answers.push({ text: "{", stopReason: "max_tokens" });
    const cutOff = await mentor(post("--json"));
    expect([cutOff.code, cutOff.json().status, cutOff.json().error.code]).toEqual([1, "failed", "model_truncated"]);
    expect((await mentor(post(), { signal: interrupt.signal })).code).toBe(1);
    expect((await mentor(["runs"])).stdout).toContain("failed: interrupted");
  });
});

describe("bad input", () => {
  it.each([
    ["no_speech", post("--transcript", "-"), { stdin: " \n" }],
    ["transcript_too_short", post("--transcript", "-"), { stdin: "Dana: Hi.\nMaya: Hi." }],
    ["too_large", post("--transcript", "-"), { stdin: "word ".repeat(1_000_000) }],
    ["file_unreadable", post("--transcript", "missing.vtt")],
    ["student_not_found", post("--student", "Maya Okafur")],
    ["student_ambiguous", post("--student", "Maya")],
    ["invalid_date", post("--date", "2026-02-30")],
    ["ambiguous_date", post("--date", "03/04/2026")],
    ["invalid_request", ["post-session", "--student", "Maya Okafor"]],
    ["invalid_request", post("--allow", "everything")],
    ["invalid_request", post("--studnet", "x")],
    ["invalid_data_file", post(), { env: { MENTOR_EXAMPLE_DATA: shippedPath("LICENSE") } }],
    ["invalid_setting", post("--profile", "sheets")],
    ["not_configured", post(), { env: { ANTHROPIC_API_KEY: "" } }],
    ["run_not_found", ["approve", "../../etc/passwd"]],
  ])("gets %s, exit 2 and no model call (%#)", async (code, args, extra = {}) => {
    const { mentor, anthropic } = await withClaude();
    const plain = await mentor(args, extra);
    expect(plain).toMatchObject({ code: 2, stdout: "" });
    expect(plain.stderr).toMatch(new RegExp(`^[^\\n]+ \\(${code}\\)\\n( {2}stu_.*\\n)*$`));
    expect((await mentor([...args, "--json"], extra)).json().error.code).toBe(code);
    expect(anthropic.requests).toEqual([]);
  });

  it("leaves a failed lookup's run and trace", async () => {
    const { mentor } = testCli();
    const { id, error } = (await mentor(post("--student", "Maya", "--json"))).json();
    expect(error.candidates.map(({ name }) => name)).toEqual(["Maya Okafor", "Maya Lindqvist"]);
    expect((await mentor(["runs", "--json"])).json()).toMatchObject([{ id, status: "failed" }]);
    expect((await mentor(["traces", id, "--json"])).stdout).toMatch(/"outcome":"ambiguous".*"stage":"resolve"/s);
  });
});

describe("the terminal", () => {
  it("has colour and progress only on a terminal, and no colour under NO_COLOR", async () => {
    const { mentor } = testCli();
    const [piped, live, plain] = [
      await mentor(post()),
      await mentor(post(), { isTTY: true }),
      await mentor(post(), { isTTY: true, env: { NO_COLOR: "1" } }),
    ];
    expect(piped.stdout + piped.stderr).not.toContain("\u001b");
    expect(live.stdout).toContain("\u001b[36m");
    expect(live.stderr).toContain("Drafting…");
    expect(plain.stdout).not.toContain("\u001b");
  });

  it("obeys nothing in a student's name", async () => {
    const { mentor, cwd } = testCli({ MENTOR_EXAMPLE_DATA: "students.json" });
    writeFileSync(
      join(cwd, "students.json"),
      JSON.stringify({ version: 1, students: [{ recordId: "a", name: "Ana \u001b[2J\u009b1m" }] }),
    );
    for (const args of [
      ["students"],
      ["students", "--json"],
      ["pre-session", "--student", "Ana"],
      ["pre-session", "--student", "Bo"],
    ]) {
      const { stdout, stderr } = await mentor(args);
      expect(stdout + stderr).toContain("Ana");
      expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
    }
  });

  it("gives examples in every command's help", async () => {
    const { mentor } = testCli();
    const names = [
      ...(await mentor(["--help"])).stdout.split("Examples:")[0].matchAll(/^ {2}([a-z-]+) \[options\]/gm),
    ].map(([, name]) => name);
    expect(names).toEqual(expect.arrayContaining(["post-session", "week", "hours", "doctor"]));
    const subcommands = [];
    for (const name of names) {
      const { stdout } = await mentor([name, "--help"]);
      expect(stdout).toContain(`Examples:\n  mentor ${name}`);
      const listed = stdout.split("\nCommands:")[1]?.split("Examples:")[0] ?? "";
      for (const [, sub] of listed.matchAll(/^ {2}(?!help)([a-z]+) /gm)) subcommands.push([name, sub]);
    }
    expect(subcommands).toHaveLength(19);
    for (const words of subcommands) {
      expect((await mentor([...words, "--help"])).stdout).toMatch(
        new RegExp(`--json.*Examples:.*\\n  mentor ${words.join(" ")} `, "s"),
      );
    }
  });
});

describe("mentor ask", () => {
  const script = shippedPath("example-data", "ask-script.json");

  it("shows each turn of a script, whose answer comes from the tools' results", async () => {
    const { mentor, cwd, home } = testCli();
    expect((await mentor(["ask", "?", "--script", script])).stdout).toMatch(
      /Turn 1.*→ 10\.5.*Turn 2.*→ 399.*invoice 399\./s,
    );
    writeFileSync(join(cwd, "other.json"), readFileSync(script, "utf8").replace("14 *", "20 *"));
    expect((await mentor(["ask", "?", "--script", "other.json", "--json"])).json().answer).toBe(
      "That is 15 hours, so invoice 570.",
    );
    expect(filesIn(home)).toEqual([]);
  });

  it("gives Claude the date", async () => {
    const { mentor, anthropic } = await withClaude((body) => ({ text: body.messages.at(-1).content[0].content }));
    anthropic.answers.push({ tools: [{ name: "today" }] });
    expect((await mentor(["ask", "What day is it?"])).stdout).toMatch(/^[A-Z][a-z]+day \d{4}-\d\d-\d\d\n$/);
  });

  it("exits 2 and names both ways when it has neither", async () => {
    expect(await testCli().mentor(["ask", "?"])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/--model.*--script/),
    });
  });
});

describe("mentor transcript and mentor check", () => {
  it("read a file and standard input alike", async () => {
    const { mentor } = testCli();
    const piped = await mentor(["transcript", "-", "--json"], { stdin: readFileSync(SAMPLE_TRANSCRIPT) });
    expect(piped.json()).toEqual((await mentor(["transcript", SAMPLE_TRANSCRIPT, "--json"])).json());
    expect((await mentor(["transcript", SAMPLE_TRANSCRIPT])).stdout).toContain(
      "[7] 1:15 Dana Whitfield: We can practice",
    );
  });

  it("exit 1 only for notes that the transcript does not support", async () => {
    const { mentor } = testCli();
    const check = (stdin) => mentor(["check", "--transcript", SAMPLE_TRANSCRIPT, "--notes", "-", "--json"], { stdin });
    expect((await check("- Maya's recall was 0.91.")).code).toBe(0);
    const wrong = await check("# Notes\n- Maya's recall was 0.91.\n- Maya's recall was 0.75.");
    expect([wrong.code, ...wrong.json().claims.map(({ flagged }) => flagged)]).toEqual([1, false, true]);
  });
});
