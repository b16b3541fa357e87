import type { Message, ModelRequest } from "../../agent/model.ts";

const part = (title: string, body: string): string => `======== ${title} ========\n\n${body}\n`;

/** One request, for a model that can read nothing else. It is made from the request alone, so it holds no labels. */
export function requestText({ system, tools, messages, answerSchema }: ModelRequest, answerFile: string): string {
  const toolTexts = tools.map(
    ({ name, description, inputSchema }) => `${name}: ${description}\nInput: ${JSON.stringify(inputSchema)}`,
  );
  const what = answerSchema ? "the JSON alone, with no code fence" : "the text alone";
  return [
    part("SYSTEM PROMPT", system),
    ...(tools.length > 0 ? [part("TOOLS (no further call can be made)", toolTexts.join("\n\n"))] : []),
    ...messages.map(({ role, content }) => part(role.toUpperCase(), content.flatMap(blockText).join("\n\n"))),
    ...(answerSchema ? [part("JSON SCHEMA OF THE ANSWER", JSON.stringify(answerSchema, null, 2))] : []),
    part("YOUR ANSWER", `Write the assistant's next message (${what}) to ${answerFile}, in this file's folder.`),
  ].join("\n");
}

function blockText(block: Message["content"][number]): string[] {
  switch (block.type) {
    case "text":
      return [block.text];
    case "tool_use":
      return [`[Tool call ${block.id}] ${block.name} ${JSON.stringify(block.input)}`];
    case "tool_result":
      return [`[${block.is_error ? "Error" : "Result"} of ${block.tool_use_id}]\n${block.content}`];
    default:
      return [];
  }
}
