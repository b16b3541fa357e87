import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { AppError } from "../../../shared/base/errors.ts";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { approveRun } from "../../../shared/runs/approve/approve.ts";
import { sampleSession } from "../../support/answers.ts";
import { deadlineOf, manualClock, runOnce, testServices } from "../../support/services.ts";

const intake = {
  student: "Priya Raman",
  transcript: readFileSync(shippedPath("example-data", "transcripts", "new-student-intake.txt")),
};

function setUp() {
  const services = testServices({ clock: manualClock("2026-12-22T17:00Z") });
  return {
    services,
    draft: (changes = {}) => runOnce(services, "post-session", { ...sampleSession, ...changes }),
    approve: (run, verdict = {}) => approveRun(services, run.id, verdict, deadlineOf(services)),
    brief: async (changes = {}) =>
      (await runOnce(services, "pre-session", { student: "Maya Okafor", ...changes })).draft,
    events: async (run, name) =>
      (await services.traces.query({ runId: run.id })).items.filter(({ event }) => event === name),
  };
}
const outcomes = async (promises) =>
  (await Promise.allSettled(promises)).map(({ reason }) => reason?.code ?? "saved").sort();

describe("approval", () => {
  it("is what feeds the next brief, and removes the stored transcript", async () => {
    const { services, draft, approve, brief } = setUp();
    const run = await draft();
    expect(await brief()).not.toMatch(/rebuild the pipeline/i);
    await approve(run);
    expect(await brief()).toContain("- [ ] Maya Okafor: Rebuild the pipeline (due 2026-12-25)");
    expect(await brief({ date: "2026-12-22" })).not.toMatch(/rebuild the pipeline/i);
    expect(await brief({ date: "2026-12-29" })).toContain("Write a data dictionary for the README · open for 42 days");
    expect((await services.records.get("inputs", run.id)).value).toEqual({ v: 1, deleted: true });
  });

  it("saves the mentor's edit, and traces how much was changed", async () => {
    const { draft, approve, brief, events } = setUp();
    const [untouched, edited] = [await draft({ date: "2026-12-21" }), await draft()];
    await approve(untouched);
    await approve(edited, { notes: "- [ ] Read *chapter* 4\r\n- [x] Rebuild the pipeline" });
    const open = await brief();
    expect(open).toContain("- [ ] Read \\*chapter\\* 4 · new");
    expect(open).not.toMatch(/\[ \] .*Rebuild the pipeline/);
    expect((await events(untouched, "draft_approved"))[0].editedShare).toBe(0);
    expect((await events(edited, "draft_approved"))[0].editedShare).toBeGreaterThan(0.9);
  });

  it("saves once when twenty ask at once, and refuses other notes afterwards", async () => {
    const { draft, approve, events } = setUp();
    const run = await draft();
    expect(await outcomes(Array.from({ length: 20 }, () => approve(run)))).toEqual(Array(20).fill("saved"));
    expect(await events(run, "draft_approved")).toHaveLength(1);
    await expect(approve(run, { notes: "other" })).rejects.toMatchObject({ code: "already_approved" });
  });

  it("lets one of two runs for a session through, and the other only when allowed", async () => {
    const { draft, approve, brief } = setUp();
    const runs = [await draft(), await draft()];
    expect(await outcomes(runs.map((run) => approve(run)))).toEqual(["already_saved", "saved"]);
    expect(await outcomes(runs.map((run) => approve(run, { allow: ["already_saved"] })))).toEqual(["saved", "saved"]);
    expect((await brief()).match(/\[ \] Maya Okafor: Rebuild the pipeline/g)).toHaveLength(1);
  });

  it("takes two sessions on one day when their times differ", async () => {
    const { draft, approve } = setUp();
    const runs = [await draft({ date: "2026-12-22 09:00" }), await draft({ date: "2026-12-22 16:00" })];
    expect(await outcomes(runs.map((run) => approve(run)))).toEqual(["saved", "saved"]);
  });

  it("finishes the frozen text after a write that committed and then failed", async () => {
    const { services, draft, approve, brief } = setUp();
    const run = await draft();
    const { openStore } = services;
    services.openStore = async (use) => {
      const source = await openStore(use);
      return {
        ...source,
        saveSession: (...args) =>
          source.saveSession(...args).then(() => Promise.reject(new AppError("notion_unavailable", ""))),
      };
    };
    await expect(approve(run, { notes: "- [ ] First wording" })).rejects.toMatchObject({ code: "notion_unavailable" });
    services.openStore = openStore;
    await expect(approve(run, { notes: "- [ ] Second wording" })).rejects.toMatchObject({ code: "already_approved" });
    await approve(run);
    expect((await brief()).match(/- \[ \] .* wording.*/g)).toEqual(["- [ ] First wording · new"]);
  });

  it("keeps open items open across a cancelled session, even one with edited notes", async () => {
    const { draft, approve, brief } = setUp();
    await approve(await draft({ attendance: "cancelled", date: "2026-12-15" }), {
      notes: "She had to work late.\n\nMoved to next week.",
    });
    expect(await brief()).toMatch(/Clean the loyalty data.*Cancelled or missed since: 2026-12-15/s);
  });

  it("keeps open items open across notes that say nothing of them", async () => {
    const { draft, approve, brief } = setUp();
    await approve(await draft(), { notes: "A difficult session. We only talked." });
    expect(await brief()).toContain("- [ ] Maya Okafor: Clean the loyalty data");
  });

  it("refuses the whole draft in place of its notes", async () => {
    const { draft, approve } = setUp();
    const run = await draft();
    await expect(approve(run, { notes: `${run.draft}\nMy edit` })).rejects.toThrow(/--format notes/);
  });

  it("warns of a session that is dated in the future", async () => {
    const { draft } = setUp();
    expect((await draft({ date: "2027-12-01" })).warnings[0].code).toBe("future_date");
  });

  it("refuses a brief, a failed run, empty notes and another profile's run", async () => {
    const { services, draft, approve } = setUp();
    const [brief, failed, good] = [
      await runOnce(services, "pre-session", { student: "Hana" }),
      await draft({ student: "Nobody" }),
      await draft(),
    ];
    expect(
      await outcomes([
        approve(brief),
        approve(failed),
        approve(good, { notes: " \n" }),
        approve(good, { notes: "---" }),
      ]),
    ).toEqual(["invalid_request", "invalid_request", "nothing_to_approve", "nothing_to_approve"]);
    services.profile = "notion";
    await expect(approve(good)).rejects.toThrow(/--profile to example/);
  });

  it("refuses a run that was approved under another profile, and does not call it saved", async () => {
    const { services, draft, approve } = setUp();
    const run = await draft();
    await approve(run);
    services.profile = "notion";
    await expect(approve(run)).rejects.toThrow(/--profile to example/);
  });
});

describe("approving a new student", () => {
  it("gives them an ID and a record that the next brief finds", async () => {
    const { services, approve, brief } = setUp();
    const run = await runOnce(services, "new-student", { ...intake, learningPath: "data science" });
    expect([run.student.id, await brief({ student: "priya" })]).toEqual([undefined, undefined]);

    const notes =
      "## Profile\n- Path: Data Science\n- Session length: 30\n## Goals\n- A new job\n## Action items\n- [ ] Install Python";
    const { student } = await approve(run, { notes });
    const source = await services.openStore({});
    expect(await source.student(student)).toMatchObject({
      facts: { path: "Data Science", sessionMinutes: 30 },
      background: "## Goals\n\n- A new job",
    });
    expect(await brief({ student: student.id })).toMatch(/\[ \] Install Python.*Agenda \(30 minutes\)/s);
    expect((await services.traces.query({ studentId: student.id })).items).toContainEqual(
      expect.objectContaining({ runId: run.id, event: "run_started" }),
    );
  });

  it("adds one of two drafts for a name, and a namesake only when allowed", async () => {
    const { services, approve } = setUp();
    const runs = [await runOnce(services, "new-student", intake), await runOnce(services, "new-student", intake)];
    expect(await outcomes(runs.map((run) => approve(run)))).toEqual(["saved", "student_exists"]);
    expect((await runOnce(services, "new-student", { ...intake, student: "PRIYA  raman" })).error.code).toBe(
      "student_exists",
    );
    const added = await Promise.all(runs.map((run) => approve(run, { allow: ["student_exists"] })));
    expect(new Set(added.map(({ student }) => student.id)).size).toBe(2);
  });
});
