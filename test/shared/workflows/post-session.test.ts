import { describe, expect, it } from "vitest";
import { scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { runText } from "../../../shared/runs/view.ts";
import {
  cite,
  claim,
  emptyAnswer,
  rebuildItem,
  reportWith,
  sampleReply,
  sampleSession,
} from "../../support/answers.ts";
import { runOnce, testServices } from "../../support/services.ts";

async function draft(...replies) {
  const requests = [];
  const model = scriptedModel(
    replies.map((reply) => (request) => requests.push(request) && (typeof reply === "function" ? reply() : reply)),
  );
  const services = testServices({ model });
  const run = await runOnce(services, "post-session", sampleSession);
  return { run, requests, events: (await services.traces.query({})).items };
}
const unrepaired = (changes) => draft(sampleReply(changes), sampleReply(changes));
const flags = (run) => run.claims.flatMap(({ reasons }) => reasons.map(({ code }) => code));
const invented = { topics: [claim("Covered neural networks", 3, "we covered neural networks today")] };

describe("a post-session draft", () => {
  it("has both people's action items, with code's due dates and the transcript's speakers and times", async () => {
    const { run, requests } = await draft(sampleReply());
    expect(requests).toHaveLength(1);
    expect(run.notes).toContain("- [ ] Maya Okafor: Rebuild the pipeline (due 2026-12-25)");
    expect(run.notes).toContain("- [ ] Dana Whitfield: Send notes on cross-validation (due 2026-12-22)");
    expect(run.draft).toContain('> "Please rebuild the pipeline by Friday" (Dana Whitfield, turn 7, 1:15)');
    expect(run.checks).toEqual({ claims: 2, quoteFound: 2, flagged: 0 });
    expect(run.report.map(({ answer }) => answer)).toEqual(Array(5).fill("Not discussed."));
  });

  it("keeps a suggestion out of the to-dos", async () => {
    const { run } = await draft(sampleReply({ actionItems: [{ ...rebuildItem, status: "Suggested" }] }));
    expect(run.notes).toContain("## Suggested, not agreed\n\n- Maya Okafor: Rebuild the pipeline");
  });

  it("ticks an earlier item only on a quote that is there, and ages the rest", async () => {
    const earlierItems = [
      { item: 1, status: "done", evidence: cite(2, "I cleaned the café loyalty data") },
      { item: 2, status: "done", evidence: cite(2, "the baseline is finished and merged") },
    ];
    const { run } = await unrepaired({ earlierItems });
    expect(run.notes).toContain("- [x] Maya Okafor: Clean the loyalty data");
    expect(run.notes).toContain(
      "- [ ] Maya Okafor: Get a baseline model running (due 2026-11-24) (open since 2026-11-17)\n",
    );
    expect(run.draft).toContain("Write a data dictionary for the README · open for 35 days");
    expect(flags(run)).toEqual(["quote_not_found", "open_item_dropped"]);
  });

  it("closes a replaced item without ticking it, and only on a quote that is there", async () => {
    const earlierItems = [
      { item: 1, status: "open", evidence: [] },
      { item: 2, status: "replaced", evidence: rebuildItem.evidence },
      { item: 3, status: "replaced", evidence: cite(7, "let's drop the data dictionary") },
    ];
    const { run } = await unrepaired({ earlierItems });
    expect(run.notes).toContain("\n- Maya Okafor: Get a baseline model running (due 2026-11-24) (replaced)\n");
    const stillOpen = run.sections
      .flatMap(({ lines }) => lines)
      .filter(({ item }) => item?.copy && item.status === "open");
    expect(stillOpen.map(({ text }) => text)).toEqual([
      "Maya Okafor: Clean the loyalty data (due 2026-11-24)",
      "Maya Okafor: Write a data dictionary for the README",
    ]);
    expect(flags(run)).toEqual(["quote_not_found"]);
  });

  it("leaves an item open when the quote that ticks it denies it, and flags a milestone that nobody spoke of", async () => {
    const transcript =
      "Dana Whitfield: Hello Maya, how did the week go?\nMaya Okafor: I never got to the data dictionary.\nDana Whitfield: No problem at all, these things happen.";
    const earlierItems = emptyAnswer().earlierItems.with(2, {
      item: 3,
      status: "done",
      evidence: cite(2, "I never got to the data dictionary"),
    });
    const milestone = { name: "Results presented", evidence: cite(1, "how did the week go") };
    const reply = sampleReply({ actionItems: [], earlierItems, milestone });
    const run = await runOnce(testServices({ model: scriptedModel([reply, reply]) }), "post-session", {
      ...sampleSession,
      transcript,
    });
    expect(run.notes).toContain("- [ ] Maya Okafor: Write a data dictionary");
    expect(new Set(flags(run))).toEqual(new Set(["not_done", "milestone_not_shown"]));
    expect(run.report[3].flagged).toBe(true);
  });

  it.each([
    ["Completed one of last session's three action items", []],
    ["Two of her three tasks remain open", []],
    ["We agreed two new action items", []],
    ["Completed two of last session's three action items", ["number_unsupported"]],
    ["Completed all three action items", ["number_unsupported"]],
    ["Made three charts", ["number_unsupported"]],
  ])("checks %j against its own count", async (text, codes) => {
    const evidence = cite(2, "I cleaned the café loyalty data");
    const earlierItems = emptyAnswer().earlierItems.with(0, { item: 1, status: "done", evidence });
    const { run } = await unrepaired({ earlierItems, progress: [claim(text, 1, "How did the churn model go")] });
    expect([...new Set(flags(run))]).toEqual(codes);
  });

  it.each([
    ["Maya loses heart quickly when the café loyalty data is messy.", ["private_in_report"]],
    ["She loses heart quickly.", ["private_in_report"]],
    ["She cleaned the café loyalty data.", []],
  ])("keeps a private observation out of the report: %s", async (text, codes) => {
    const evidence = cite(2, "I cleaned the café loyalty data");
    const privateObservations = [{ text: "Loses heart quickly when the café loyalty data is messy", evidence }];
    const { run } = await unrepaired({ privateObservations, report: reportWith("progress", [{ text, evidence }]) });
    expect(flags(run)).toEqual(codes);
  });

  it("takes the percentage from the guide, and flags a milestone that the guide lacks", async () => {
    const services = testServices();
    const project = services.prompts.guides
      .flatMap(({ projects }) => projects)
      .find(({ name }) => name === "Customer churn model");
    const { name, percent } = project.milestones[1];
    const evidence = cite(2, "I've got a baseline running");
    const { run } = await draft(sampleReply({ milestone: { name: name.toUpperCase(), evidence } }));
    expect(run.report[3].answer).toBe(`Customer churn model: ${percent}% (${name}).`);
    const unknown = (await unrepaired({ milestone: { name: "Shipped", evidence } })).run;
    expect(unknown.report[3]).toMatchObject({ answer: "Milestone: Shipped.", flagged: true });
  });

  it("shows a commitment that no action item cites as possibly missed", async () => {
    const { run } = await draft(sampleReply({ actionItems: [rebuildItem] }));
    expect(run.draft).toMatch(/Possibly missed: .*send you my notes/);
  });

  it("gets one repair, which is told what was wrong", async () => {
    const { run, requests, events } = await draft(sampleReply(invented), sampleReply());
    expect(requests[1].messages.at(-1).content[0].text).toMatch(
      /"Covered neural networks": The quote .* is not in turn 3/,
    );
    expect(run.checks.flagged).toBe(0);
    expect(events.find(({ event }) => event === "evidence_check").repairs).toBe(1);
  });

  it("flags what the repair leaves wrong, in the draft, the notes and the report", async () => {
    const { run, requests } = await unrepaired({ ...invented, report: reportWith("topics", invented.topics) });
    expect(requests).toHaveLength(2);
    expect(run.draft).toMatch(/## ⚠ Check before you use this draft\n\n- Topics: "Covered neural networks"/);
    expect(run.notes).toContain("- Covered neural networks (unconfirmed)");
    expect(run.report.map(({ flagged }) => flagged)).toEqual([false, true, false, false, false]);
    expect(runText(run, "report")).toContain("Which topics did you cover? [⚠ flagged");
  });

  it.each([
    ["an unanswered question", { report: emptyAnswer().report.slice(1) }, "unanswered"],
    ["an unknown question", { report: [...emptyAnswer().report, { id: "extra", sentences: [] }] }, "unknown_question"],
    ["an empty string", { topics: [claim(" ", 3, "split the data before you scale it")] }, "empty_text"],
    [
      "a long answer",
      { report: reportWith("message", [{ text: "well done ".repeat(50), evidence: [] }]) },
      "over_limit",
    ],
    [
      "an unknown open item",
      { earlierItems: [...emptyAnswer().earlierItems, { item: 9, status: "open", evidence: [] }] },
      "unknown_item",
    ],
  ])("flags %s and still completes", async (_, changes, code) => {
    const { run } = await unrepaired(changes);
    expect([run.status, ...flags(run)]).toEqual(["completed", code]);
  });

  it("keeps the first answer, flagged, when the repair is cut off or cannot be had", async () => {
    const outage = () => {
      throw new AppError("model_unavailable", "down");
    };
    for (const repair of [{ text: "{", stopReason: "max_tokens" }, { text: "sorry" }, outage]) {
      expect(flags((await draft(sampleReply(invented), repair)).run)).toContain("quote_not_found");
    }
  });

  it("does not repair when the five calls are spent", async () => {
    const { run, requests } = await draft(
      ...Array(4).fill({ tools: [{ name: "get_student_context" }] }),
      sampleReply(invented),
    );
    expect([requests.length, run.checks.flagged]).toEqual([5, 1]);
  });

  it.each([
    [[{ text: "prose" }, { text: '{"topics":[]}' }], "invalid_answer"],
    [[{ ...sampleReply(), stopReason: "max_tokens" }], "model_truncated"],
    [[{ ...sampleReply(), stopReason: "refusal" }], "model_refused"],
    [[{ ...sampleReply(), stopReason: "server_timeout" }], "unknown_stop"],
  ])("fails, with no draft, as case %#", async (replies, code) => {
    const { run, events } = await draft(...replies);
    expect(run).toMatchObject({ status: "failed", error: { code } });
    expect(run.draft).toBeUndefined();
    expect(events.at(-1)).toMatchObject({ event: "run_failed", reason: code, turns: replies.length });
  });

  it.each(["cancelled", "no-show"])("records a session that was %s with no model", async (attendance) => {
    const services = { ...testServices(), model: () => Promise.reject(new AppError("not_configured", "no key")) };
    const run = await runOnce(services, "post-session", { student: "Maya Okafor", attendance });
    expect(run).toMatchObject({ status: "completed", notes: `Attendance: ${attendance}` });
  });

  it("stops before the model when the speakers name another student", async () => {
    const request = { ...sampleSession, student: "Hana Sato" };
    const run = await runOnce(testServices({ model: scriptedModel([]) }), "post-session", request);
    expect(run.error).toMatchObject({ code: "transcript_mismatch", candidates: [{ name: "Maya Okafor" }] });
    expect((await runOnce(testServices(), "post-session", { ...request, allow: ["transcript_mismatch"] })).status).toBe(
      "completed",
    );
  });
});
