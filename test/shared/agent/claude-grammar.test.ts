import { expect, it, onTestFinished } from "vitest";
import * as z from "zod";
import { parseAnswer } from "../../../shared/agent/json-schema.ts";
import { userText } from "../../../shared/agent/model.ts";
import { localServices } from "../../../shared/wiring/local-services.ts";
import { readSettings } from "../../../shared/wiring/settings.ts";
import { API_ERRORS, startAnthropic } from "../../stand-ins/anthropic.ts";
import { sampleReply, sampleSession } from "../../support/answers.ts";
import { testCli } from "../../support/cli.ts";
import { DRAFT_SAMPLE } from "../../support/draft-command.ts";
import { runOnce } from "../../support/services.ts";
import { tempFolder } from "../../support/temp.ts";

async function refusingGrammars(grammarError = API_ERRORS.grammarTooLarge) {
  const anthropic = await startAnthropic();
  onTestFinished(anthropic.close);
  anthropic.account.grammarError = grammarError;
  const hadGrammar = () => anthropic.requests.map(({ body }) => "output_config" in body);
  const services = () =>
    localServices(readSettings({ env: { ...anthropic.env, MENTOR_HOME: tempFolder() } }), () => {});
  return { ...anthropic, ...testCli(anthropic.env), hadGrammar, services };
}

const fenced = (json) => `Here it is:\n\n\`\`\`json\n${json}\n\`\`\`\n`;

it.each(["grammarTooLarge", "schemaTooComplex"])(
  "drafts through a tool call and a repair after one %s",
  async (error) => {
    const { mentor, answers, requests, hadGrammar } = await refusingGrammars(API_ERRORS[error]);
    answers.push(
      { thinking: "Hm.", tools: [{ name: "get_latest_session_notes", input: { before: "2026-11-17" } }] },
      { thinking: "Hm.", text: "Maya did well." },
      { thinking: "Hm.", text: fenced(sampleReply().text) },
    );
    expect(await mentor(DRAFT_SAMPLE)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Rebuild the pipeline"),
    });
    expect(hadGrammar()).toEqual([true, false, false, false]);
    expect(requests[1].body.system[0].text).toContain(JSON.stringify(requests[0].body.output_config.format.schema));
  },
);

it("is refused once in a process, however many runs follow", async () => {
  const { services, hadGrammar } = await refusingGrammars();
  const shared = await services();
  for (const date of ["2026-12-22", "2026-12-23"])
    expect(await runOnce(shared, "post-session", { ...sampleSession, date })).toMatchObject({ status: "completed" });
  expect(hadGrammar().filter(Boolean)).toHaveLength(1);
});

it("keeps the grammar in a conversation that began with it, when another conversation is refused", async () => {
  const { services, account, hadGrammar } = await refusingGrammars();
  const model = await (await services()).model();
  const answerSchema = { type: "object", additionalProperties: false };
  const ask = (messages) =>
    model.reply({
      system: "s",
      messages,
      tools: [],
      toolChoice: "auto",
      answerSchema,
      signal: new AbortController().signal,
    });
  const opening = userText("first");
  account.grammarError = undefined;
  const { content } = await ask([opening]);
  account.grammarError = API_ERRORS.grammarTooLarge;
  await ask([userText("second")]);
  account.grammarError = undefined;
  await ask([opening, { role: "assistant", content }, userText("again")]);
  expect(hadGrammar()).toEqual([true, true, false, true]);
});

it("is a warning in doctor, for each workflow", async () => {
  const result = await (await refusingGrammars()).mentor(["doctor", "--json"]);
  const codes = result.json().checks.flatMap(({ subject, code }) => (subject === "model" ? code : []));
  expect(codes).toEqual(Array(3).fill("schema_in_prompt"));
  expect(result.code).toBe(0);
});

const JSON_TEXT = JSON.stringify({ a: "x ``` } y" });
const schema = z.object({ a: z.string() });

it.each([
  JSON_TEXT,
  fenced(JSON_TEXT),
  `The answer is ${JSON_TEXT}. Anything else?`,
  `I left {placeholders} out.\n${fenced(JSON_TEXT)}Empty objects are {}.`,
])("reads the answer in %j", (text) => {
  expect(parseAnswer(schema, text)).toEqual({ answer: JSON.parse(JSON_TEXT) });
});

it.each([
  "",
  "No.",
  '{"b": {"a": "x"}, "c": ',
  `${fenced('{"a":"x"}')}Or rather: {"a":"y"}`,
  fenced('{"a":"x"}').repeat(2),
])("does not guess at the answer in %j", (text) => {
  expect(parseAnswer(schema, text)).toEqual({ fault: "It is not JSON." });
});
