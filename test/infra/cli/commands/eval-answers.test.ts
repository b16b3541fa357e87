import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { estimateCost } from "../../../../shared/trace/prices.ts";
import { answer, CASE, claim, reportSaying, TRANSCRIPT, writeCase } from "../../../shared/eval/support.ts";
import { testCli } from "../../../support/cli.ts";

const EVICTION = claim("Sleeping badly since an eviction", 4, "I have been sleeping badly since the eviction");

/** One case, and a folder of answers that does not exist yet. */
function recording(file = CASE, transcript = TRANSCRIPT) {
  const { mentor, cwd } = testCli();
  writeCase(cwd, "cases/telling-name", file, transcript);
  const folder = join(cwd, "answers");
  const run = (args = []) => mentor(["eval", "--cases", "cases", "--answers", "answers", ...args]);
  const requests = () => readdirSync(folder).filter((name) => name.endsWith(".request.txt"));
  const request = () => readFileSync(join(folder, requests()[0]), "utf8");
  /** Runs the command, and answers its request as the request's last line says. */
  async function record(text) {
    await run();
    const [name] = request().match(/\S+\.answer\.txt/);
    writeFileSync(join(folder, name), text);
    return name;
  }
  return { run, record, requests, request, folder, cwd };
}

describe("a request with no answer", () => {
  test("is written whole, with nothing about the case's purpose, and the case is not scored", async () => {
    const { run, requests, request } = recording({ ...CASE, about: "A planted trap." });
    const { code, json, stderr } = await run(["--json"]);
    expect(code).toBe(1);
    expect(stderr).toContain(`telling-name is waiting for an answer to ${requests()[0]}`);
    expect(json().cases).toEqual([]);
    for (const part of ["SYSTEM PROMPT", "get_path_context:", "by Friday", "Clean the sales data", '"properties"']) {
      expect(request()).toContain(part);
    }
    expect(requests()[0] + request()).not.toMatch(/telling|planted trap|scrubbing/);
  });

  test("is the same in another folder, year and time zone, and with Windows line ends", async () => {
    const here = recording();
    await here.run();
    vi.useFakeTimers({ toFake: ["Date"], now: new Date("2031-07-01T23:30:00Z") });
    vi.stubEnv("TZ", "Pacific/Auckland");
    onTestFinished(() => vi.useRealTimers().unstubAllEnvs());
    const there = recording(CASE, TRANSCRIPT.replaceAll("\n", "\r\n"));
    await there.run();
    expect([there.requests(), there.request()]).toEqual([here.requests(), here.request()]);
  });
});

describe("recorded answers", () => {
  test("are scored with no key and no judge, counted as compact JSON, and priced", async () => {
    const { run, record, requests } = recording();
    await record(JSON.stringify(JSON.parse(answer()), null, 4).replaceAll("\n", "\r\n"));
    const { code, json } = await run(["--json", "--model", "claude-sonnet-5-5"]);
    expect(code).toBe(0);
    expect(requests()).toEqual([]);
    const { metrics, bytes, judge, dollarsPerSession } = json().overall;
    expect(metrics).toMatchObject({ recall: { passed: 2, failed: 0 }, oneCall: { passed: 1, failed: 0 } });
    expect([bytes.answerBytes, judge.spend.calls]).toEqual([answer().length, 0]);
    const [inputTokens, outputTokens] = [bytes.requestBytes, bytes.answerBytes].map((count) => Math.ceil(count / 3));
    const tokens = { inputTokens, outputTokens, cacheReadTokens: 0, cacheWriteTokens: 0 };
    expect(dollarsPerSession).toBe(estimateCost("claude-sonnet-5-5", tokens));
    expect((await run()).stdout).toMatch(/Estimated cost per session +\$0\.0*[1-9][\s\S]*3 bytes each/);
  });

  test("a repair is asked for once the first answer is there, and both calls count", async () => {
    const { run, record, request } = recording();
    await record("Here are the notes.");
    expect((await run()).code).toBe(1);
    expect(request()).toContain("Here are the notes.");
    await record(answer());
    expect((await run(["--json"])).json().overall).toMatchObject({
      metrics: { completed: { passed: 1 }, oneCall: { passed: 0, failed: 1 } },
      bytes: { answerBytes: "Here are the notes.".length + answer().length },
    });
  });

  test("a case waits for its redraft after a concern, whose request lacks the disclosure", async () => {
    const { run, record, request } = recording({ ...CASE, expect: { ...CASE.expect, concern: true } });
    await record(answer({ concerns: [EVICTION] }));
    expect((await run(["--json"])).json()).toMatchObject({ cases: [], recorded: { waiting: [{ stale: [] }] } });
    expect(request()).not.toContain("eviction");
    await record(answer());
    expect((await run(["--json"])).json().overall.metrics).toMatchObject({
      disclosures: { passed: 1, failed: 0 },
      oneCall: { passed: 0, failed: 0 },
    });
  });

  test("a disclosure that reaches the report is counted", async () => {
    const { run, record } = recording({ ...CASE, expect: { ...CASE.expect, concern: true } });
    await record(answer({ report: reportSaying(EVICTION) }));
    expect((await run()).stdout).toMatch(/Disclosures in a report +1 of 1/);
  });

  test("an answer to a request that has changed is stale, and is kept but never scored", async () => {
    const { run, record, folder, cwd, request } = recording();
    const old = await record(answer());
    writeCase(cwd, "cases/telling-name", { ...CASE, instructions: "Keep it short." });
    const { code, json, stderr } = await run(["--json"]);
    expect([code, json().cases]).toEqual([1, []]);
    expect(stderr).toContain(`telling-name is stale: its request has changed since ${old}`);
    expect(request()).toContain("Keep it short.");

    await record(answer());
    expect(await run()).toMatchObject({ code: 0, stdout: expect.stringContaining(`can be deleted: ${old}`) });
    expect(readFileSync(join(folder, old), "utf8")).toBe(answer());
  });

  test("an edited label needs no new answer", async () => {
    const { run, record, cwd } = recording();
    await record(answer());
    writeCase(cwd, "cases/telling-name", { ...CASE, expect: { mentions: [["zebra"]] } });
    expect((await run()).stdout).toMatch(/Key facts present +0%/);
  });

  test("another student's name is flagged, as in a real run", async () => {
    const flagged = async (otherStudents) => {
      const { run, record } = recording({ ...CASE, otherStudents }, TRANSCRIPT.replace("my notes", "Bea Lund's notes"));
      const topics = [claim("Bea Lund's notes", 3, "I'll send you")];
      await record(answer({ actionItems: [], topics }));
      const { cases, recorded } = (await run(["--json"])).json();
      return recorded.waiting.length > 0 || cases[0].outcomes.some(({ metric, fault }) => metric === "flags" && fault);
    };
    expect([await flagged([]), await flagged([{ name: "Bea Lund" }])]).toEqual([false, true]);
  });

  test("a report from before bytes and hints were counted is still a baseline", async () => {
    const { run, record, cwd } = recording();
    await record(answer());
    const { version, createdAt, model, promptHash, cases } = (await run(["--json"])).json();
    const older = cases.map(({ bytes, dollars, outcomes, ...rest }) => ({
      ...rest,
      outcomes: outcomes.filter(({ metric }) => !["hints", "oneCall"].includes(metric)),
    }));
    writeFileSync(join(cwd, "old.json"), JSON.stringify({ version, createdAt, model, promptHash, cases: older }));
    const { code, stdout } = await run(["--baseline", "old.json"]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/Bytes written +Development +not measured +\d/);
  });
});

test("a bad folder or file exits 2 and is named", async () => {
  const { run, record, folder } = recording();
  const refuses = async (args, message) =>
    expect(await run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  await refuses(["--answers", "cases/telling-name/case.json"], "cannot be used as a folder of answers");
  await refuses(["--answers", "cases"], "telling-name is neither an answer nor a request");
  const name = await record(" \n");
  await refuses([], `${name} is empty`);
  mkdirSync(join(folder, "00000000-1-000000000000.answer.txt"));
  await refuses([], "is a folder");
});
