import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { bundleFunction } from "../../../infra/aws/bundle.ts";
import { loadPrompts } from "../../../shared/drafting/prompts/prompts.ts";
import { testCli } from "../../support/cli.ts";
import { tempFolder } from "../../support/temp.ts";

const formWith = (fields) =>
  `{"questions": [\n${JSON.stringify({ id: "a", question: "Well?", limit: 9, ...fields })}]}`;

function folderWith(forms) {
  const folder = tempFolder();
  mkdirSync(join(folder, "forms"));
  for (const [name, content] of Object.entries(forms)) writeFileSync(join(folder, "forms", name), content);
  return folder;
}

it.for([
  [{ kind: "choice" }, "options: expected the answers to choose from"],
  [{ kind: "choice", options: ["Yes"] }, "at least two options"],
  [{ kind: "choice", options: ["Yes", "yes."] }, "listed twice"],
  [{ kind: "choice", options: ["Yes", "Not at all, no"] }, "longer than the question's limit"],
  [{ options: ["Yes", "No"] }, 'only a question with "kind": "choice"'],
  [{ kind: "date" }, '"next_session"'],
  [{ kind: "mentor", limit: undefined }, "limit: expected the most characters"],
  [{ kind: "message", forStudent: false }, "a message is written to the student"],
])("names the file, the line and the mistake in %j", ([fields, message]) => {
  const load = () => loadPrompts(folderWith({ "weekly.json": formWith(fields) }));
  expect(load).toThrow(/weekly\.json, line 2: questions\[0\]/);
  expect(load).toThrow(message);
});

it("refuses a form called none, which could never be chosen", () => {
  expect(() => loadPrompts(folderWith({ "None.json": formWith({}) }))).toThrow('"none" means no report');
});

it("uploads the forms with the stack, and nothing else from their folder", async () => {
  const promptsFolder = folderWith({ "Weekly.json": formWith({}), "rates.xlsx": "", ".hidden.json": "" });
  const bundle = tempFolder();
  await bundleFunction("post-session", bundle, { promptsFolder });
  expect(readdirSync(join(bundle, "own-prompts", "forms"))).toEqual(["Weekly.json"]);
  expect(JSON.parse(readFileSync(join(bundle, "prompts", "forms", "programme.json"), "utf8")).version).toBe(1);
}, 60_000);

it("refuses an unknown form when it is set or imported, and doctor finds one that has gone", async () => {
  const { mentor } = testCli({ MENTOR_PROFILE: "own" });
  const env = { MENTOR_PROMPTS: folderWith({ "Weekly.json": formWith({ kind: "minutes", limit: undefined }) }) };
  const refusal = { code: 2, stderr: expect.stringMatching(/no form "wekly". The forms are: "programme", "weekly"/) };
  expect(await mentor(["students", "add", "Ana Reyes", "form=wekly"], { env })).toMatchObject(refusal);
  expect((await mentor(["students", "add", "Ana Reyes", "form=WEEKLY"], { env })).code).toBe(0);
  expect(await mentor(["students", "set", "Ana", "form=wekly"], { env })).toMatchObject(refusal);

  const importing = (form) =>
    mentor(["students", "import", "-"], { env, stdin: `Name,Report form\nBo Chen,${form}\n` });
  expect(await importing("wekly")).toMatchObject(refusal);
  await importing("None");
  expect((await mentor(["students", "show", "Bo", "--json"])).json().form).toBe("None");

  const { checks } = (await mentor(["doctor", "--json"])).json();
  expect(checks.filter(({ code }) => code === "unknown_form")).toMatchObject([
    { subject: "Ana Reyes", message: expect.stringContaining('The forms are: "programme".') },
  ]);
});
