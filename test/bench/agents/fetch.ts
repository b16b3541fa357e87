import { KEY, MAX_TOKENS, MODEL, QUESTION, SYSTEM, TOOLS } from "./task.ts";

/** Reads a reply's server-sent events as they arrive, and joins each block's pieces. */
async function readBlocks(response: Response) {
  const blocks = [];
  const inputs = [];
  let unfinishedLine = "";
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    const lines = (unfinishedLine + chunk).split("\n");
    unfinishedLine = lines.pop();
    for (const line of lines.filter((each) => each.startsWith("data: "))) {
      const { type, index, content_block, delta } = JSON.parse(line.slice("data: ".length));
      if (type === "content_block_start") blocks[index] = content_block;
      if (type !== "content_block_delta") continue;
      if (delta.type === "input_json_delta") inputs[index] = (inputs[index] ?? "") + delta.partial_json;
      for (const field of ["text", "thinking", "signature"]) if (delta[field]) blocks[index][field] += delta[field];
    }
  }
  return blocks.map((block, index) => (inputs[index] ? { ...block, input: JSON.parse(inputs[index]) } : block));
}

/** The baseline: no library, validation, retries, timeouts or limit on calls. */
export function createAgent(url: string) {
  const headers = {
    authorization: `Bearer ${KEY}`,
    "anthropic-version": "2023-06-01",
    "content-type": "application/json",
  };
  const input_schema = { type: "object", properties: { name: { type: "string" } }, required: ["name"] };
  const tools = TOOLS.map(({ name, description }) => ({ name, description, input_schema }));
  const resultOf = ({ id, name, input }) => ({
    type: "tool_result",
    tool_use_id: id,
    content: TOOLS.find((tool) => tool.name === name).run(input),
  });

  return async () => {
    const messages = [{ role: "user", content: QUESTION }];
    for (;;) {
      const body = JSON.stringify({
        model: MODEL,
        max_tokens: MAX_TOKENS,
        system: SYSTEM,
        tools,
        messages,
        stream: true,
      });
      const content = await readBlocks(await fetch(`${url}/v1/messages`, { method: "POST", headers, body }));
      const calls = content.filter(({ type }) => type === "tool_use");
      if (calls.length === 0) return content.at(-1).text;
      messages.push({ role: "assistant", content }, { role: "user", content: calls.map(resultOf) });
    }
  };
}
