import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { API_ERRORS, startAnthropic } from "../../stand-ins/anthropic.ts";
import { startLocalServer } from "../../stand-ins/local-server.ts";
import { testCli } from "../../support/cli.ts";
import { SAMPLE_TRANSCRIPT } from "../../support/services.ts";
import { answer, CASE, verdict, writeCase } from "../eval/support.ts";

/** Each starts a server that gives these texts as its answers, and returns the settings for it. */
const SERVERS = {
  async "Claude that refuses any grammar"(texts) {
    const { env, account, close } = await startAnthropic(() => ({
      text: `Here:\n\`\`\`json\n${texts.shift()}\n\`\`\``,
    }));
    onTestFinished(close);
    account.grammarError = API_ERRORS.schemaTooComplex;
    return env;
  },
  async "a local model"(texts) {
    return (await startLocalServer({ respond: (body) => ({ text: body.tools ? "READY" : texts.shift() }) })).env;
  },
};

describe.each(Object.entries(SERVERS))("with %s", (_, start) => {
  it("mentor check shows the judge's ruling", async () => {
    const ruling = { claim: 1, evidence: [], reason: "She only thought about it.", verdict: "unsupported" };
    const { mentor, cwd } = testCli(await start([JSON.stringify({ rulings: [ruling] })]));
    writeFileSync(join(cwd, "notes.md"), "- Maya will rebuild the pipeline by Friday.");
    const { stdout } = await mentor(["check", "--transcript", SAMPLE_TRANSCRIPT, "--notes", "notes.md"]);
    expect(stdout).toMatch(/She only thought about it.*1 flagged/s);
  });

  it("mentor eval drafts a case and has it judged", async () => {
    const { mentor, cwd } = testCli(await start([answer(), verdict()]));
    writeCase(cwd, "cases/one", CASE);
    const { code, json } = await mentor(["eval", "--cases", "cases", "--json"]);
    expect(json().totals).toMatchObject([{ judge: { means: { accuracy: 4, objectives: 3, tone: 5 } } }]);
    expect(code).toBe(0);
  });
});
