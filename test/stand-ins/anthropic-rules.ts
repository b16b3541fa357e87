// What the Messages API is documented to refuse with a 400.

const SAMPLING = ["temperature", "top_p", "top_k"];
const KEYWORDS = new Set(
  "type properties required additionalProperties items enum const anyOf allOf description title default format minItems $ref $defs".split(
    " ",
  ),
);

/** The reason the request would be refused, if there is one. `earlier` maps each thinking signature to the request that produced it. */
export function whyInvalid(body, earlier): string | undefined {
  if (!(body.max_tokens > 0)) return "max_tokens: required";
  const sampling = SAMPLING.find((name) => name in body);
  if (sampling) return `${sampling} is not supported`;
  if (body.thinking && body.thinking.type !== "adaptive") return "only adaptive thinking is supported";
  if (body.tool_choice && !["auto", "none"].includes(body.tool_choice.type)) return "tool_choice cannot force a tool";
  if (body.tool_choice && !body.tools?.length) return "tool_choice needs tools";
  if (body.tools?.some((tool) => !/^[\w-]{1,64}$/.test(tool.name))) return "invalid tool name";
  if (JSON.stringify(body).split('"cache_control":').length > 5) return "at most four cache_control blocks";
  return historyProblem(body, earlier) ?? schemaProblem(body);
}

const blocksOf = (message) =>
  typeof message?.content === "string" ? [{ type: "text", text: message.content }] : (message?.content ?? []);

function historyProblem(body, earlier): string | undefined {
  const { messages } = body;
  if (messages?.[0]?.role !== "user") return "the first message must be the user's";
  if (messages.at(-1).role !== "user") return "assistant prefill is not supported";
  for (const [at, message] of messages.entries()) {
    const blocks = blocksOf(message);
    if (blocks.length === 0 || blocks.some((block) => block.type === "text" && !block.text.trim()))
      return "empty content";
    if (blocks.some((block) => block.type === "text" && !block.text.isWellFormed())) return "invalid surrogate";
    const asked = blocksOf(messages[at - 1]).filter((block) => block.type === "tool_use");
    const answered = blocks.filter((block) => block.type === "tool_result");
    if (asked.some(({ id }) => !answered.some((result) => result.tool_use_id === id)))
      return "tool_use without tool_result";
    if (answered.some((result) => !asked.some(({ id }) => result.tool_use_id === id)))
      return "tool_result without tool_use";
    if (blocks.slice(0, answered.length).some((block) => block.type !== "tool_result"))
      return "tool results must come first";
    if (asked.length > 0 && !body.tools?.length) return "tool_use needs tools";
    for (const { signature } of blocks.filter((block) => block.type === "thinking")) {
      const prefix = ({ system, tools, messages: all }) => JSON.stringify([system, tools, all.slice(0, at)]);
      if (!earlier.has(signature) || prefix(earlier.get(signature)) !== prefix(body))
        return "history changed before a thinking block";
    }
  }
  return undefined;
}

function schemaProblem(body): string | undefined {
  const format = body.output_config?.format;
  if (format && format.type !== "json_schema") return "unknown output format";
  const nodes = [
    format?.schema,
    ...(body.tools ?? []).filter((tool) => tool.strict).map((tool) => tool.input_schema),
  ].filter(Boolean);
  let optional = 0;
  let unions = 0;
  for (const node of nodes) {
    const unsupported = Object.keys(node).find((keyword) => !KEYWORDS.has(keyword));
    if (unsupported || node.minItems > 1) return `schema keyword ${unsupported ?? "minItems"} is not supported`;
    if (node.type === "object" && node.additionalProperties !== false)
      return "objects need additionalProperties: false";
    optional += Object.keys(node.properties ?? {}).filter((name) => !node.required?.includes(name)).length;
    if (node.anyOf || Array.isArray(node.type)) unions++;
    nodes.push(
      ...Object.values({ ...node.properties, ...node.$defs }),
      ...(node.anyOf ?? []),
      ...(node.items ? [node.items] : []),
    );
  }
  return optional > 24 || unions > 16 ? "the schemas are too complex" : undefined;
}
