import { expect, it } from "vitest";
import { shippedPath } from "../../../../shared/base/package-root.ts";
import { testCli } from "../../../support/cli.ts";
import { SAMPLE_TRANSCRIPT } from "../../../support/services.ts";
import { recordCli } from "./record-setup.ts";

async function withDraft(workflow = "post-session", student = "Maya Okafor", transcript = SAMPLE_TRANSCRIPT) {
  const cli = recordCli(testCli());
  const run = await cli.json([workflow, "--student", student, "--date", "2026-12-22", "--transcript", transcript]);
  return { ...cli, run, edit: (...flags) => cli.mentor(["edit", run.id, ...flags]) };
}

it("keeps edits from one command to the next, shows them, and approves them", async () => {
  const { mentor, json, run, edit } = await withDraft();
  expect((await edit()).stdout).toMatch(/--add action-items.*--line line-1 .*Rebuild.*--answer message/s);
  await edit("--line", "line-1", "--text", "Start again", "--due", "");
  await edit("--add", "topics", "--text", "Window functions");
  expect((await edit("--answer", "message", "--text", "Well done.")).stdout).toMatch(
    /line-1 +changed +Maya Okafor: Start again\n/,
  );

  expect((await mentor(["runs", run.id])).stdout).toMatch(/With your edits.*Start again.*Window functions.*Well done/s);
  expect((await mentor(["runs", run.id, "--unedited"])).stdout).not.toMatch(/Start again|Well done\./);
  const session = await json(["sessions", "show", (await json(["approve", run.id])).sessionId]);
  expect(session.notes).toMatch(/Start again\n.*Window functions/s);
  expect(session.report.at(-1).answer).toBe("Well done.");
});

it("asks before it discards, and refuses half an edit or an old revision", async () => {
  const { mentor, json, run, edit } = await withDraft();
  await edit("--line", "line-1", "--remove");
  for (const flags of [
    ["--discard"],
    ["--text", "x"],
    ["--line", "line-2"],
    ["--line", "line-2", "--due", "2027-02-30"],
  ])
    expect((await edit(...flags)).code, flags.join(" ")).toBe(2);
  expect((await mentor(["approve", run.id, "--revision", "0"])).stderr).toContain("edited somewhere else");
  expect((await json(["runs", run.id])).notes).not.toBe(run.notes);
  await edit("--discard", "--yes");
  expect((await json(["runs", run.id])).notes).toBe(run.notes);
});

it("redoes a new student's draft under another name and date, and lists the first as replaced", async () => {
  const { mentor, json, run } = await withDraft(
    "new-student",
    "Priya Ramen",
    shippedPath("example-data", "transcripts", "new-student-intake.txt"),
  );
  const next = await json(["redo", run.id, "--student", "Priya Raman", "--date", "2026-12-15"]);
  expect(next).toMatchObject({ status: "completed", student: { name: "Priya Raman" }, date: "2026-12-15" });
  expect((await mentor(["runs"])).stdout).toMatch(/Priya Ramen .* replaced/);
  expect((await mentor(["runs", run.id])).stderr).toContain(next.id);
});

it("shows the talk around a turn", async () => {
  const { mentor, run } = await withDraft();
  expect((await mentor(["runs", run.id, "--turn", "7"])).stdout).toMatch(/^5\. .*\n7\. Dana Whitfield: .*\n8\. /s);
});
