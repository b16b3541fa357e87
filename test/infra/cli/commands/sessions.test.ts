import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { testCli } from "../../../support/cli.ts";
import { todoList } from "../../../support/practice.ts";
import { SAMPLE_TRANSCRIPT } from "../../../support/services.ts";
import { recordCli } from "./record-setup.ts";

async function withSession() {
  const cli = recordCli();
  await cli.add("Ana Silva", "rate=£35");
  await cli.add("Bo Chen");
  const id = await cli.writeUp("Ana", "2026-03-03", todoList("Ana: Read chapter 1", "Mentor: Send the slides"));
  return { ...cli, id, session: () => cli.json(["sessions", "show", id]) };
}

describe("mentor sessions", () => {
  it("amends the notes that it showed, and the brief before that is out of date", async () => {
    const { mentor, json, id, openItems } = await withSession();
    const brief = await json(["pre-session", "--student", "Ana"]);
    expect((await mentor(["sessions", "show", id])).stdout).toMatch(
      /^Ana Silva's session of 2026-03-03\n.*Rate +£35.*Read chapter 1.*# Report/s,
    );
    const { stdout } = await mentor(["sessions", "show", id, "--format", "notes"]);
    await json(["sessions", "amend", id, "--notes", "-"], { stdin: stdout.replace("chapter 1", "chapter 2") });
    expect(await openItems()).toEqual(["Read chapter 2", "Send the slides"]);
    expect((await mentor(["runs", brief.id])).stdout).toContain("out of date");
  });

  it("amends each detail, and leaves those that are not named", async () => {
    const { mentor, json, id } = await withSession();
    const amend = (...flags) => json(["sessions", "amend", id, ...flags]);
    await amend("--date", "2026-03-04", "--attendance", "late-cancelled", "--charge", "17.50", "--sent");
    expect(await amend("--minutes", "0", "--answer", "message=See you, x=1.", "--sent")).toMatchObject({
      date: "2026-03-04",
      attendance: "late-cancelled",
      minutes: 0,
      charge: 17.5,
      reportSentAt: expect.any(String),
    });
    expect((await mentor(["sessions", "show", id, "--format", "report"])).stdout).toMatch(/\nSee you, x=1\.\n$/);
    const cleared = await amend("--no-sent", "--charge", "");
    expect([cleared.reportSentAt, cleared.charge]).toEqual([undefined, undefined]);
  });

  it("moves a session with its items", async () => {
    const { mentor, id, openItems } = await withSession();
    expect((await mentor(["sessions", "move", id, "--student", "Bo"])).stdout).toContain("now Bo Chen's session");
    expect([await openItems("--student", "Ana"), (await openItems("--student", "Bo")).length]).toEqual([[], 2]);
  });

  it("says what a withdrawal would undo, and does it only with --yes", async () => {
    const { mentor, json, draft, openItems } = await withSession();
    const run = await draft("Ana", "2026-03-10");
    const stdin = `${run.notes.replace("[ ] Ana", "[x] Ana")}\n- [ ] Draw the chart`;
    const { sessionId } = await json(["approve", run.id, "--notes", "-"], { stdin });

    const refused = await mentor(["sessions", "withdraw", sessionId]);
    expect(refused).toMatchObject({ code: 2, stdout: "" });
    expect(refused.stderr).toMatch(/go with it:\n {2}- Draw the chart\n.*open again:\n {2}- Read chapter 1\n.*--yes/);
    expect(await openItems()).toEqual(["Draw the chart", "Send the slides"]);

    expect((await mentor(["sessions", "withdraw", sessionId, "--yes"])).stdout).toContain("Withdrew Ana Silva's");
    expect(await openItems()).toEqual(["Read chapter 1", "Send the slides"]);
    expect((await mentor(["runs", run.id])).stderr).toContain("has been withdrawn");
  });

  it("withdraws on a terminal, unless the session changed while the question waited", async () => {
    const { onTerminal, json, id, show } = await withSession();
    const first = await onTerminal(["sessions", "withdraw", id]);
    await json(["sessions", "amend", id, "--minutes", "20"]);
    expect([await first.answer("y\r"), first.shown()]).toEqual([2, expect.stringContaining("changed_meanwhile")]);
    expect(await (await onTerminal(["sessions", "withdraw", id])).answer("yes\r")).toBe(0);
    expect((await show("Ana")).sessions).toEqual([]);
  });

  it.each([
    ["changed_meanwhile", "amend", "--minutes", "5", "--revision", "old"],
    ["changed_meanwhile", "move", "--student", "Bo", "--revision", "old"],
    ["changed_meanwhile", "withdraw", "--yes", "--revision", "old"],
    ["invalid_request", "amend"],
    ["invalid_request", "amend", "--minutes", "long"],
    ["invalid_request", "amend", "--answer", "nothing=x"],
    ["invalid_request", "move"],
    ["student_not_found", "move", "--student", "Cy"],
  ])("gives %s for %s %s, and changes nothing", async (code, command, ...flags) => {
    const { mentor, id, session } = await withSession();
    const before = await session();
    const result = await mentor(["sessions", command, id, ...flags, "--json"]);
    expect([result.code, result.json().error.code]).toEqual([2, code]);
    expect(await session()).toEqual(before);
  });
});

describe("mentor items", () => {
  it("lists, ticks, drops and reopens", async () => {
    const { mentor, json, openItems, show } = await withSession();
    const [read, send] = await json(["items"]);
    expect((await mentor(["items"])).stdout).toMatch(`Ana Silva\nID `);
    expect(await openItems("--owner", "mentor")).toEqual(["Send the slides"]);

    expect((await mentor(["items", "done", read.id])).stdout).toBe(`Done ${read.id}  Read chapter 1\n`);
    expect(await json(["items", "drop", send.id, "--student", "Ana"])).toMatchObject([{ status: "dropped" }]);
    expect((await mentor(["items"])).stdout).toMatch(/^No open items\./);
    expect((await mentor(["students", "show", "Ana"])).stdout).toMatch(`${send.id}  dropped`);

    await json(["items", "reopen", read.id, send.id]);
    expect((await show("Ana")).items).toEqual([read, send]);
  });

  it.each([
    ["item_not_found", "itm_0000000000"],
    ["item_not_found", "--student", "Bo"],
    ["invalid_request", "--owner", "mentor"],
  ])("gives %s beside %s, and ticks none", async (code, ...more) => {
    const { mentor, json } = await withSession();
    const before = await json(["items"]);
    expect((await mentor(["items", "done", before[0].id, ...more, "--json"])).json().error.code).toBe(code);
    expect(await json(["items"])).toEqual(before);
  });
});

describe("mentor approve", () => {
  const post = ["post-session", "--student", "Maya Okafor", "--transcript", SAMPLE_TRANSCRIPT];

  it("names the session, and with --replace saves in its place", async () => {
    const { mentor, id, draft, openItems } = await withSession();
    const approve = ["approve", (await draft("Ana", "2026-03-03")).id, "--notes", "-"];
    const stdin = todoList("Draw the chart");
    expect((await mentor(approve, { stdin })).stderr).toContain("already_saved");
    expect((await mentor([...approve, "--replace"], { stdin })).stdout).toContain(`as session ${id}.`);
    expect(await openItems()).toEqual(["Draw the chart"]);
  });

  it("names the session after --approve", async () => {
    const { mentor, show } = recordCli(testCli());
    const { stderr } = await mentor([...post, "--approve"]);
    expect(stderr).toContain(`as session ${(await show("Maya Okafor")).sessions[0].id}.`);
  });

  it.each([
    ["a list", (edits) => edits],
    ["an object", (edits) => ({ edits, report: [{ id: "message", answer: "Mine." }] })],
  ])("takes --edits as %s", async (_, fileOf) => {
    const { json, cwd, openItems } = recordCli(testCli());
    const run = await json(post);
    const [line] = run.sections.find(({ id }) => id === "action-items").lines;
    const file = fileOf([{ line: line.id, text: "Book the room" }]);
    writeFileSync(join(cwd, "edits.json"), JSON.stringify(file));
    const { sessionId } = await json(["approve", run.id, "--edits", "edits.json"]);
    expect(await openItems()).toContain("Book the room");
    const { report } = await json(["sessions", "show", sessionId]);
    expect(report.at(-1).answer).toBe(file.report?.[0].answer ?? run.report.at(-1).answer);
  });

  it.each([
    ['[\n{"line" "x"}]', "Standard input, line 2: this is not valid JSON"],
    ['[{"line": "line-1", "txet": "x"}]', '"edits[0]" has no field "txet"'],
    ['[{"line": "line-1", "owner": "me"}]', '"edits[0].owner" must be one of'],
    ['["line-1"]', 'Each entry of "edits" must be an object'],
    ['{"line": "line-1"}', "The fields are: edits, report"],
  ])("refuses the edits %j", async (stdin, message) => {
    const { mentor, json } = recordCli(testCli());
    const { id } = await json(post);
    const refused = await mentor(["approve", id, "--edits", "-"], { stdin });
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    expect((await json(["runs", id])).approvedAt).toBeUndefined();
  });
});
