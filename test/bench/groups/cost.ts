import assert from "node:assert/strict";
import { answerOf } from "../../../shared/agent/endings.ts";
import { runAgent } from "../../../shared/agent/loop.ts";
import { claudeModel } from "../../../shared/agent/models/claude.ts";
import { anthropicStandIn, STAND_IN_KEY } from "../../stand-ins/anthropic.ts";
import { runOnce, testServices } from "../../support/services.ts";
import { MODEL } from "../agents/task.ts";
import { SESSION, ZOOM } from "../support/inputs.ts";
import { type Row, rounded } from "../support/table.ts";

function recordedClaude() {
  const { fetch, requests, answers } = anthropicStandIn();
  const model = claudeModel({ id: MODEL, apiKey: STAND_IN_KEY, baseUrl: "http://127.0.0.1", fetch });
  return { model, requests, answers, bytesSent: (): number => requests.reduce((sum, { bytes }) => sum + bytes, 0) };
}

/** The bytes sent if our request held the raw exported file, and the model had to call tools for its context. */
async function baselineBytes({ system, tools, messages, output_config }): Promise<number> {
  const [request, calls, results] = messages.map(({ content }) => content);
  const claude = recordedClaude();
  claude.answers.push({ tools: calls.map(({ name }) => ({ name })) }, { text: "{}" });
  const agent = {
    model: claude.model,
    system: system[0].text,
    tools: tools.map(({ name, description, input_schema }) => ({
      name,
      description,
      inputSchema: input_schema,
      run: async () => results[calls.findIndex((call) => call.name === name)].content,
    })),
    answerSchema: output_config.format.schema,
    signal: new AbortController().signal,
  };
  const content = request.map((block) =>
    block.text.startsWith("<transcript>") ? { ...block, text: `<transcript>\n${ZOOM}\n</transcript>` } : block,
  );
  answerOf((await runAgent(agent, [{ role: "user", content }])).ending);

  const contents = (blocks) => blocks.map((block) => block.content);
  assert.equal(claude.requests.length, 2);
  assert.deepEqual(contents(claude.requests[1].body.messages[2].content), contents(results));
  return claude.bytesSent();
}

/** What a post-session run sends to the model. Nothing here is timed. */
export async function cost(): Promise<Row[]> {
  const claude = recordedClaude();
  const run = await runOnce(testServices({ model: claude.model }), "post-session", SESSION);
  assert.equal(run.status, "completed");
  const plainBytes = await baselineBytes(claude.requests[0].body);
  return [
    {
      work: "45 minutes of Zoom",
      measured: "model calls",
      result: claude.requests.length,
      unit: "call",
      target: { atMost: 1 },
    },
    {
      work: "Bytes sent / raw file and one more call",
      measured: `${rounded(claude.bytesSent())} / ${rounded(plainBytes)} B`,
      result: claude.bytesSent() / plainBytes,
      unit: "×",
      target: { atMost: 0.45 },
    },
  ];
}
