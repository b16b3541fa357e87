import { describe, expect, it } from "vitest";
import { scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { readModelInput } from "../../../shared/drafting/conversation/model-input.ts";
import { approveRun } from "../../../shared/runs/approve/approve.ts";
import { claim, sampleReply } from "../../support/answers.ts";
import { marker, parrot, session } from "../../support/disclosure.ts";
import { deadlineOf, runOnce, testServices } from "../../support/services.ts";

const concern = claim("She spoke of trouble at home.", 2, `my landlord ${marker} is evicting me`);
const outage = () => {
  throw new AppError("model_unavailable", "down");
};

describe("a worrying disclosure", () => {
  it("reaches the mentor, and neither the report, the notes, the next brief nor a trace", async () => {
    const requests = [];
    const services = testServices({
      model: scriptedModel(Array(9).fill((request) => requests.push(request) && parrot(request))),
    });
    const run = await runOnce(services, "post-session", session);

    expect(run.concerns[0].evidence[0]).toMatchObject({ turn: 2, found: true, quote: expect.stringContaining(marker) });
    expect(run.draft.indexOf(marker)).toBeLessThan(run.draft.indexOf("## Notes"));
    expect(run.notes).toContain("rebuild the pipeline");
    expect(JSON.stringify(requests.slice(1))).not.toContain(marker);

    await expect(approveRun(services, run.id, { unread: true }, deadlineOf(services))).rejects.toMatchObject({
      code: "needs_review",
    });
    await approveRun(services, run.id, {}, deadlineOf(services));
    const brief = await runOnce(services, "pre-session", { student: "Maya Okafor", date: "2026-12-29" });
    expect(brief.draft).toContain("rebuild the pipeline");
    const elsewhere = [
      run.notes,
      run.report,
      run.claims,
      run.result,
      run.warnings,
      brief,
      await services.traces.query({}),
      services.logs,
    ];
    expect(JSON.stringify(elsewhere)).not.toContain(marker);
  });

  it.each([
    [
      "no call is left",
      [...Array(4).fill({ tools: [{ name: "get_student_context" }] }), sampleReply({ concerns: [concern] })],
    ],
    [
      "its words cannot be found",
      Array(2).fill(sampleReply({ concerns: [claim("Trouble at home.", 99, "words that nobody ever said")] })),
    ],
    [
      "the repair takes it back",
      [sampleReply({ concerns: [{ text: "Trouble at home.", evidence: [] }] }), sampleReply()],
    ],
    ["the last attempt's redraft meets an outage", [sampleReply({ concerns: [concern] }), outage]],
    ["the redraft is refused", [sampleReply({ concerns: [concern] }), { stopReason: "refusal" }]],
    ["the first answer was malformed", [{ text: JSON.stringify({ concerns: [concern] }) }, { stopReason: "refusal" }]],
  ])("withholds the notes and the report when %s", async (_, replies) => {
    const services = testServices({ model: scriptedModel(replies) });
    const run = await runOnce(services, "post-session", session);
    expect(run).toMatchObject({ status: "completed", concerns: [{ section: "Concerns" }], notes: undefined });
    expect([run.report, run.result]).toEqual([undefined, undefined]);
    expect(run.warnings.map(({ code }) => code)).toContain("withheld");
    await expect(approveRun(services, run.id, {}, deadlineOf(services))).rejects.toMatchObject({
      code: "nothing_to_approve",
    });
    expect(
      (await approveRun(services, run.id, { notes: "- My own notes" }, deadlineOf(services))).approvedAt,
    ).toBeDefined();
  });

  it("cuts again when the redraft reports another", async () => {
    let lastSeen;
    const second = claim("More trouble.", 1, "How did the churn model go this week");
    const last = (request) => {
      lastSeen = readModelInput(request.messages).turns.map(({ text }) => text !== "");
      return parrot(request);
    };
    const model = scriptedModel([
      sampleReply({ concerns: [concern] }),
      sampleReply({ concerns: [second] }),
      last,
      last,
    ]);
    const run = await runOnce(testServices({ model }), "post-session", session);
    expect(run.concerns).toHaveLength(2);
    expect(lastSeen).toEqual([false, false, true, true]);
  });
});
