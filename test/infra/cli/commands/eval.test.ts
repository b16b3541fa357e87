import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Parser } from "htmlparser2";
import { describe, expect, onTestFinished, test } from "vitest";
import { answer, CASE, PIPELINE, prompts, verdict, writeCase } from "../../../shared/eval/support.ts";
import { startAnthropic } from "../../../stand-ins/anthropic.ts";
import { testCli } from "../../../support/cli.ts";

/** One case in `cases/`, and a stand-in whose `replies` a test may change. */
async function withClaude(file = CASE) {
  const replies = { draft: { text: answer() }, judge: { text: verdict() } };
  const anthropic = await startAnthropic((body) => (body.tools ? replies.draft : replies.judge));
  onTestFinished(anthropic.close);
  const { mentor, cwd, home } = testCli(anthropic.env);
  writeCase(cwd, "cases/one", file);
  const run = (args = [], extra = {}) => mentor(["eval", "--cases", "cases", ...args], extra);
  return { run, cwd, home, replies, requests: anthropic.requests };
}

describe("with the offline drafter", () => {
  test("runs the shipped cases, reports each set apart, and leaves only its report", async () => {
    const { mentor, home } = testCli();
    const { code, stdout } = await mentor(["eval"]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/Development \(\d+ cases\) +Held out \(\d+ cases\)/);
    expect(stdout).toMatch(/Runs completed +100% \S+ +100%/);
    // The first column alone: a test on the held-out set would invite tuning on it.
    expect(stdout).toMatch(/^Leaks +0 of/m);
    expect(stdout).toMatch(/^Quotes found +100%/m);
    expect(stdout).toMatch(/Judge: tone +not measured +not measured/);

    const files = readdirSync(home, { recursive: true })
      .map((name) => join(home, name))
      .filter((path) => statSync(path).isFile());
    expect(files.sort()).toEqual([expect.stringMatching(/report\.html$/), expect.stringMatching(/report\.json$/)]);
    for (const path of files) expect(stdout).toContain(path);
  }, 60_000);
});

describe("with a Claude model", () => {
  test("the judge reads the sources and the draft, but not the labels, and is counted apart", async () => {
    const { run, requests } = await withClaude();
    const { code, json } = await run(["--json"]);
    expect(code).toBe(0);
    expect(json().totals).toMatchObject([
      { spend: { calls: 1 }, judge: { means: { accuracy: 4, objectives: 3, tone: 5 }, spend: { calls: 1 } } },
    ]);
    expect(json().totals[0].spend.outputTokens).toBe(Math.ceil(answer().length / 4));

    const { system, messages } = requests[1].body;
    expect(system[0].text).toBe(prompts.text("judge"));
    const material = JSON.parse(messages[0].content[0].text);
    expect(material.transcript[1]).toMatch(/^\[2\] Ravi Shah: I finished/);
    expect(material.notes).toContain("Rebuild the pipeline (due 2026-03-13)");
    expect(JSON.stringify(requests)).not.toContain("scrubbing");
  });

  test("a score off the scale is not averaged, and the other scores are kept", async () => {
    const { run, replies } = await withClaude();
    replies.judge = { text: verdict(9) };
    const { code, stdout, stderr } = await run();
    expect(code).toBe(1);
    expect(stdout).toMatch(/Judge: accuracy +not measured/);
    expect(stdout).toMatch(/Action-item recall +100%/);
    expect(stderr).toMatch(/one was not judged.*invalid_answer/);
  });

  test("a refused case is reported as failed", async () => {
    const { run, replies } = await withClaude();
    replies.draft = { stopReason: "refusal" };
    expect(await run()).toMatchObject({ code: 1, stderr: expect.stringMatching(/one failed.*model_refused/) });
  });

  test("a wrong key, or Ctrl-C, ends the evaluation with no report", async () => {
    const { run, cwd } = await withClaude();
    expect((await run(["--out", "out"], { env: { ANTHROPIC_API_KEY: "wrong" } })).code).toBe(2);
    expect((await run(["--out", "out"], { signal: AbortSignal.abort() })).code).not.toBe(0);
    expect(existsSync(join(cwd, "out", "report.json"))).toBe(false);
  });
});

describe("--baseline", () => {
  test.each(["before", "before/report.json", "before/report.html"])("%s shows a regression", async (baseline) => {
    const { run, replies } = await withClaude();
    await run(["--out", "before"]);
    expect(await run(["--baseline", baseline])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("No regression"),
    });

    replies.draft = { text: answer({ actionItems: [PIPELINE] }) };
    const { code, stdout } = await run(["--baseline", baseline]);
    expect(code).toBe(1);
    expect(stdout).toMatch(/one +worse +Action-item recall, mentor: notes/);
    expect(stdout).toMatch(/Action-item recall +Development +100% \(2\/2\) +50% \(1\/2\)/);
  });

  test("what --json prints is a baseline too", async () => {
    const { run, cwd } = await withClaude();
    writeFileSync(join(cwd, "printed.json"), (await run(["--json"])).stdout);
    const { json } = await run(["--baseline", "printed.json", "--json"]);
    expect(json().comparison).toMatchObject({ compared: 1, regressed: false });
  });

  test("bad input exits 2 before any model call, and the baseline is never replaced", async () => {
    const { run, cwd, requests } = await withClaude();
    await run(["--out", "before.json"]);
    const before = readFileSync(join(cwd, "before.json"), "utf8");
    writeFileSync(join(cwd, "newer.json"), before.replace('"version": 1', '"version": 2'));
    writeFileSync(join(cwd, "other.json"), before.replace('"id": "one"', '"id": "two"'));
    requests.length = 0;
    for (const [args, message] of [
      [["--baseline", "missing.json"], "does not exist"],
      [["--baseline", "cases/one/case.json"], "not an evaluation report"],
      [["--baseline", "newer.json"], "make a new baseline"],
      [["--baseline", "other.json"], "none of these cases"],
      [["--baseline", "before.html", "--out", "before.json"], "would replace its baseline"],
      [["--out", "cases/one/transcript.txt"], "cannot be written"],
      [["--cases", "nowhere"], "not a folder"],
      [["--cases", "before.json/inside"], "not a folder"],
      [["--baseline", "before.json/inside"], "does not exist"],
    ]) {
      expect(await run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    }
    expect(requests).toEqual([]);
    expect(readFileSync(join(cwd, "before.json"), "utf8")).toBe(before);
  });
});

test("the page has charts, loads nothing, and keeps a user's text as text", async () => {
  const markup = '</script><img src="x" onerror="alert(1)">';
  const { run, cwd, replies } = await withClaude({ ...CASE, about: markup });
  replies.judge = { text: verdict(4, markup) };
  await run(["--out", "out"]);

  const tags = [];
  let text = "";
  new Parser({
    onopentag: (name, attributes) => tags.push({ name, ...attributes }),
    ontext: (piece) => (text += piece),
  }).end(readFileSync(join(cwd, "out", "report.html"), "utf8"));
  expect(tags.filter(({ src, href }) => src || href)).toEqual([]);
  expect(tags.filter(({ name }) => name === "script")).toMatchObject([{ type: "application/json" }]);
  expect(tags).toContainEqual(expect.objectContaining({ name: "rect", class: "found", width: "100.0%" }));
  expect(text).toContain(`Accuracy: 4 of 5. ${markup}`);
  expect((await run(["--baseline", "out/report.html"])).code).toBe(0);
});
