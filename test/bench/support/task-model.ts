import assert from "node:assert/strict";
import { type Answer, anthropicStandIn } from "../../stand-ins/anthropic.ts";
import { ANSWER, KEY, MODEL, QUESTION, TOOLS } from "../agents/task.ts";
import { listen, type Reply, replyOf } from "./loopback.ts";
import { inFreshProcess } from "./processes.ts";

const INPUT = { name: "Maya Okafor" };
const RESULTS = TOOLS.map(({ run }) => run(INPUT));
const badRequest = (body: string): Reply => ({ status: 400, type: "text/plain", body });

/** Has the tests' stand-in stream an answer once, so that the timed runs only replay its bytes. */
async function recorded(standIn, answer: Answer): Promise<Reply> {
  standIn.answers.push(answer);
  const messages = [{ role: "user", content: QUESTION }];
  return replyOf(
    await standIn.fetch("http://127.0.0.1/v1/messages", {
      method: "POST",
      headers: { authorization: `Bearer ${KEY}`, "anthropic-version": "2023-06-01" },
      body: JSON.stringify({ model: MODEL, max_tokens: 1, stream: true, messages }),
    }),
  );
}

/** The model's side of the agents' task, with no delay. It answers only once all three results are right. */
export async function startTaskModel() {
  // One stand-in gives the two replies different ids. LangChain would take equal ids for the same message.
  const standIn = anthropicStandIn();
  const calls = await recorded(standIn, { tools: TOOLS.map(({ name }) => ({ name, input: INPUT })) });
  const answer = await recorded(standIn, { text: ANSWER });
  let requests = 0;

  const server = await listen((text, { headers }) => {
    requests++;
    const { messages, tools, stream } = JSON.parse(text);
    if (!stream) return badRequest("Every agent must stream.");
    // The built-in `fetch` adds this header to each request, and `node:http` does not.
    if (!headers["sec-fetch-mode"]) return badRequest("Every agent must use the built-in fetch.");
    if (tools.length !== TOOLS.length) return badRequest("The tools are wrong.");
    if (messages.length === 1) return calls;
    const results = messages.at(-1).content.map(({ content }) => content);
    return RESULTS.every((result) => results.includes(result)) ? answer : badRequest("The tool results are wrong.");
  });

  /** Returns when each run ended, in milliseconds from just before the process started. */
  async function runAgentIn(bundle: string, runs: number): Promise<number[]> {
    requests = 0;
    const { startedAt, answers, endedAt } = await inFreshProcess("agent.mjs", [bundle, server.url, String(runs)]);
    for (const given of answers) assert.equal(given, ANSWER, `${bundle} gave a wrong answer`);
    assert.equal(requests, 2 * runs, `${bundle} did not make two requests a run`);
    return endedAt.map((at) => at - startedAt);
  }

  return { runAgentIn, close: server.close };
}
