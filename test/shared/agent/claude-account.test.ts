import { inspect } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { userText } from "../../../shared/agent/model.ts";
import { claudeModel } from "../../../shared/agent/models/claude.ts";
import { isTransient } from "../../../shared/base/errors.ts";
import { API_ERRORS, STAND_IN_KEY, startAnthropic } from "../../stand-ins/anthropic.ts";
import { testCli } from "../../support/cli.ts";
import { DRAFT_SAMPLE, everythingIn } from "../../support/draft-command.ts";

async function setUp() {
  const anthropic = await startAnthropic();
  onTestFinished(anthropic.close);
  return { ...anthropic, ...testCli({ ...anthropic.env, MENTOR_DEBUG: "1" }) };
}

it.each([
  ["noCredit", "spend_limit", /has no credit\. Buy some/],
  ["ownLimit", "spend_limit", /limit that you set\. Raise it/],
  ["workspaceLimit", "spend_limit", /workspace has reached.*Raise the workspace's/],
  ["contractLimit", "spend_limit", /its contract.*ask whoever/],
  ["enforcedLimit", "spend_limit", /usage tier.*higher tier/],
  ["noWorkspace", "not_configured", /Set ANTHROPIC_WORKSPACE_ID/],
])(
  "gives %s its cause and way out after one request, and keeps none of the server's words",
  async (name, code, message) => {
    const { mentor, home, answers, requests } = await setUp();
    answers.push({ ...API_ERRORS[name], message: `${API_ERRORS[name].message} ECHOED` });
    const result = await mentor([...DRAFT_SAMPLE, "--json"]);
    expect(result.json().error).toEqual({ code, message: expect.stringMatching(message) });
    expect(isTransient(code)).toBe(false);
    expect(requests).toHaveLength(1);
    expect(result.stdout + result.stderr + everythingIn(home)).not.toContain("ECHOED");
  },
);

it("shows the server's words to nothing that prints the error", async () => {
  const { url, answers } = await setUp();
  answers.push({ status: 400, message: "ECHOED" });
  const error = await claudeModel({ id: "claude-opus-5-5", apiKey: STAND_IN_KEY, baseUrl: url })
    .reply({
      system: "s",
      messages: [userText("q")],
      tools: [],
      toolChoice: "auto",
      signal: new AbortController().signal,
    })
    .catch((thrown) => thrown);
  expect(error.serverWords()).toBe("ECHOED");
  expect(inspect(error, { showHidden: true }) + JSON.stringify(error)).not.toContain("ECHOED");
});

it("sends the workspace's ID when it is set, and says when it is the wrong one", async () => {
  const { mentor, account } = await setUp();
  account.workspaceId = "wrkspc_01";
  const draftIn = (id) => mentor(DRAFT_SAMPLE, { env: { ANTHROPIC_WORKSPACE_ID: id } });
  expect((await draftIn("wrkspc_02")).stderr).toContain("did not accept ANTHROPIC_WORKSPACE_ID");
  expect((await draftIn(" wrkspc_01 ")).code).toBe(0);
});

it("never sends a blank workspace ID", async () => {
  const { mentor, requests } = await setUp();
  expect((await mentor(DRAFT_SAMPLE, { env: { ANTHROPIC_WORKSPACE_ID: " " } })).code).toBe(0);
  expect(requests[0].headers).not.toHaveProperty("anthropic-workspace-id");
});

it.each(["wrkspc_01\r\nx-other: 1", "wrkspc_é", "sk-ant-misplaced"])("refuses the workspace ID %j", async (id) => {
  const { mentor, requests } = await setUp();
  const { stderr } = await mentor(DRAFT_SAMPLE, { env: { ANTHROPIC_WORKSPACE_ID: id } });
  expect(stderr).toMatch(/ANTHROPIC_WORKSPACE_ID must be a workspace's ID/);
  expect(stderr).not.toContain(id);
  expect(requests).toEqual([]);
});

it("has doctor quote the server, on one line that a terminal cannot obey", async () => {
  const { mentor, answers } = await setUp();
  for (const args of [["doctor"], ["doctor", "--json"]]) {
    answers.push({ status: 400, message: "Your credit\u001b[2J balance\n\u202eis odd" });
    expect((await mentor(args)).stdout).toMatch(/The server said: \\?"Your credit balance is odd\\?"/);
  }
});

it("shows a refusal's category in the command's message and in the stored run", async () => {
  const { mentor, answers } = await setUp();
  answers.push({ stopReason: "refusal", stopDetails: { type: "refusal", category: "bio" } });
  const result = await mentor([...DRAFT_SAMPLE, "--json"]);
  const word = /category was "bio"\. Harmless work in the life sciences/;
  expect(result.stderr).toMatch(word);
  expect((await mentor(["runs", result.json().id, "--json"])).json().error.message).toMatch(word);
});
