import { describe, expect, it } from "vitest";
import { scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { exampleStudent } from "../../../shared/students/sources/example/file.ts";
import { runOnce, testServices } from "../../support/services.ts";

const answer = (changes) => ({
  text: JSON.stringify({
    readFirst: ["She was cleaning the loyalty data.", "Ask about the baseline.", "Open with what she is pleased with."],
    agenda: [
      { minutes: 15, item: "Ask about the open items" },
      { minutes: 30, item: "Review the baseline" },
    ],
    likelyBlockers: [],
    ...changes,
  }),
});
const brief = (changes = {}) =>
  runOnce(testServices({ model: scriptedModel([answer(changes), answer(changes)]) }), "pre-session", {
    student: "Maya Okafor",
    date: "2026-12-01",
  });

describe("a brief", () => {
  it("lists the open items and the notes' age from the record, not from the model", async () => {
    const run = await brief();
    expect(run.checks.flagged).toBe(0);
    expect(run.draft).toContain("- [ ] Maya Okafor: Clean the loyalty data (due 2026-11-24) · open for 14 days");
    expect(run.draft).toContain("2026-11-17, 14 days old.");
    expect([run.notes, run.report]).toEqual([undefined, undefined]);
  });

  it.each([
    [{ agenda: [{ minutes: 50, item: "Everything" }] }, "agenda_sum"],
    [
      {
        agenda: [
          { minutes: 50, item: "Work" },
          { minutes: -5, item: "Rest" },
        ],
      },
      "agenda_sum",
    ],
  ])("flags %j", async (changes, code) => {
    expect((await brief(changes)).claims).toMatchObject([{ flagged: true, reasons: [{ code }] }]);
  });

  it("gets only a hint for having too few lines to read first", async () => {
    const { claims } = await brief({ readFirst: ["Only this."] });
    expect(claims).toMatchObject([{ flagged: false, hints: [{ code: "read_first_length" }] }]);
  });

  it("flags a figure that is nowhere in the record", async () => {
    expect((await brief({ likelyBlockers: ["Her recall was 0.37."] })).checks.flagged).toBe(1);
  });

  it("goes on without notes or a guide, and says so", async () => {
    const students = [exampleStudent.parse({ recordId: "r", name: "Ana", path: "Pottery" })];
    const run = await runOnce(testServices({ students }), "pre-session", { student: "ana" });
    expect(run.warnings.map(({ code }) => code)).toEqual(["no_guide", "no_notes", "no_session_length"]);
    expect(run.draft).toContain('There is no guide for the path "Pottery"');
  });
});
