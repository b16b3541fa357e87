import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { userText } from "../../../shared/agent/model.ts";
import { localModel } from "../../../shared/agent/models/local/model.ts";
import { CUTS, startLocalServer, TOKENIZERS } from "../../stand-ins/local-server.ts";
import { sampleReply } from "../../support/answers.ts";
import { testCli } from "../../support/cli.ts";
import { DRAFT_SAMPLE } from "../../support/draft-command.ts";

const SENTENCES = [
  "I will rebuild the pipeline by Friday. ",
  "金曜日までにパイプラインを作り直します。",
  "Я перестрою конвейер к пятнице. ",
  "ฉันจะสร้างไปป์ไลน์ใหม่ภายในวันศุกร์ ",
];

const conversation = fc.record({
  sentence: fc.constantFrom(...SENTENCES),
  lengths: fc.array(fc.integer({ min: 20, max: 150 }), { minLength: 1, maxLength: 3 }),
  answerTokens: fc.integer({ min: 1, max: 600 }),
  tokenizer: fc.constantFrom(...Object.keys(TOKENIZERS)),
  usage: fc.constantFrom("whole", "without cached tokens"),
});

/** `sizeFor` is given the true number of tokens in the prompt. Returns the stop reason, or the error's code. */
async function outcome({ sentence, lengths, answerTokens, tokenizer, usage }, cut, sizeFor) {
  const tokenize = TOKENIZERS[tokenizer];
  const texts = lengths.flatMap((length) => ["Go on.", sentence.repeat(length)]).slice(1);
  const messages = texts.map((text, at) => ({ ...userText(text), role: at % 2 ? "assistant" : "user" }));
  const contextSize = sizeFor(["Draft.", ...texts].reduce((sum, text) => sum + tokenize(text).length + 2, 0));
  const respond = () => ({ thinkingTokens: answerTokens });
  const { url, close } = await startLocalServer({ contextSize, cut, tokenize, usage, respond });
  const request = { system: "Draft.", messages, tools: [], toolChoice: "auto", signal: new AbortController().signal };
  const ask = () =>
    localModel({ id: "local:m", url })
      .reply(request)
      .then(
        ({ stopReason }) => stopReason,
        ({ code }) => code,
      );
  // The second request finds the server's cache warm.
  const outcomes = new Set([await ask(), await ask()]);
  close();
  return [...outcomes].join();
}

const always = (expected, cut, sizeFor) =>
  fc.assert(
    fc.asyncProperty(conversation, fc.double({ min: 0, max: 1, noNaN: true }), async (each, share) => {
      expect(await outcome(each, cut, (prompt) => Math.floor(sizeFor(prompt, each, share)))).toBe(expected);
    }),
    { numRuns: 40 },
  );

describe.each([...Object.entries(CUTS), ["refuses a long prompt", undefined]])("a server that %s", (_, cut) => {
  it("is caught when the prompt does not fit, even by one token", () =>
    always("context_too_small", cut, (prompt, _, share) => Math.max(2, (prompt - 1) * (1 - 0.8 * share))));

  it("is caught when the prompt fits and the answer pushes part of it out", () =>
    always("context_too_small", cut, (prompt, { answerTokens }, share) => prompt + (answerTokens - 1) * share));

  it("raises no alarm when both fit", () =>
    always("end_turn", cut, (prompt, { answerTokens, tokenizer }, share) => {
      const tokensPerFiller = TOKENIZERS[tokenizer](" a").length;
      return prompt + tokensPerFiller * (answerTokens + 24) + 1000 * share;
    }));
});

describe("through the command", () => {
  const respond = (body) => (body.tools ? { text: "READY" } : sampleReply());
  const cliOn = async (options) => testCli((await startLocalServer({ respond, ...options })).env);

  it.each(Object.keys(CUTS))("a server that %s gives no draft, and the mentor is told what to raise", async (name) => {
    const { mentor } = await cliOn({ contextSize: 2048, cut: CUTS[name] });
    expect(await mentor(DRAFT_SAMPLE)).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(/without saying so.*OLLAMA_CONTEXT_LENGTH.*context_too_small/s),
    });
  });

  it("a server that counts no tokens gives no draft, and is not accused of cutting", async () => {
    const { mentor } = await cliOn({ usage: "none" });
    expect(await mentor(DRAFT_SAMPLE)).toMatchObject({
      stdout: "",
      stderr: expect.stringMatching(/does not say how many tokens it read.*model_rejected/s),
    });
  });

  it("a sound server is asked to count once for each call", async () => {
    const { env, calls, requests } = await startLocalServer({
      respond,
      contextSize: 32_768,
      cut: CUTS["keeps the last tokens"],
    });
    expect((await testCli(env).mentor(DRAFT_SAMPLE)).code).toBe(0);
    expect([calls.length, requests.length]).toEqual([2, 4]);
  });

  it.each([
    [4096, /failed +model: Tried a session of about an hour.*OLLAMA_CONTEXT_LENGTH/],
    [32_768, /ok +model: The context of local:tiny:1b holds a session/],
  ])("doctor says whether a context of %i tokens will do", async (contextSize, line) => {
    const { mentor } = await cliOn({ contextSize, cut: CUTS["drops the oldest messages"] });
    expect((await mentor(["doctor"])).stdout).toMatch(line);
  });
});
