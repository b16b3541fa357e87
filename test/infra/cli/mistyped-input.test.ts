import { expect, it } from "vitest";
import { multipart, refusalOf, SESSION, testApi } from "../../shared/http/setup.ts";
import { testCli } from "../../support/cli.ts";

it.for(["0026-12-22", "22 Dec 2062 16:30", "0202-12-22", "2206-12-22"])("refuses a session on %s", async (date) => {
  const { mentor } = testCli();
  const noShow = ["post-session", "--student", SESSION.student, "--attendance", "no-show"];
  const { sessionId } = (await mentor([...noShow, "--approve", "--json"])).json();
  const refusal = { code: 2, stderr: expect.stringContaining(`in the year ${/\d{4}/.exec(date)[0]}`) };
  expect(await mentor([...noShow, "--date", date])).toMatchObject(refusal);
  expect(await mentor(["sessions", "amend", sessionId, "--date", date])).toMatchObject(refusal);
  expect(await mentor(["students", "set", SESSION.student, `nextSession=${date}`])).toMatchObject(refusal);
  expect(await refusalOf(testApi().call("POST", "/v1/post-session", { ...SESSION, date }))).toEqual([
    400,
    "invalid_date",
  ]);
});

it.for(["", " \r\n", "\ufeff"])("says that a file of %j is empty", async (text) => {
  const piped = await testCli().mentor(["post-session", "--student", "Hana", "--transcript", "-"], { stdin: text });
  expect(piped).toMatchObject({ code: 2, stderr: expect.stringContaining("The file is empty") });
  const form = multipart({ ...SESSION, transcript: new File([text], "call.vtt") });
  expect((await testApi().post("/v1/post-session", form)).error.message).toContain("The file is empty");
});

it("moves a transcript only to a workflow that takes one", async () => {
  const { post, call } = testApi();
  const { id } = await post("/v1/post-session", SESSION);
  const asBrief = call("POST", `/v1/runs/${id}/redo`, { workflow: "pre-session" });
  expect(await refusalOf(asBrief)).toEqual([400, "invalid_request"]);
});
