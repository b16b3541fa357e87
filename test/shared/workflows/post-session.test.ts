import { describe, expect, it } from "vitest";
import { scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { readModelInput } from "../../../shared/drafting/conversation/model-input.ts";
import { approveRun } from "../../../shared/runs/approve/approve.ts";
import { runText } from "../../../shared/runs/view.ts";
import {
  cite,
  claim,
  emptyAnswer,
  rebuildItem,
  replyTo,
  reportWith,
  sampleReply,
  sampleSession,
  sendNotesItem,
} from "../../support/answers.ts";
import { deadlineOf, runOnce, testServices } from "../../support/services.ts";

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
const hints = (run) => run.claims.flatMap((claim) => claim.hints?.map(({ code }) => code) ?? []);
const invented = { topics: [claim("Covered neural networks", 3, "we covered neural networks today")] };

describe("a post-session draft", () => {
  it("has both people's action items, with code's due dates and the transcript's speakers and times", async () => {
    const { run, requests } = await draft(sampleReply());
    expect(requests).toHaveLength(1);
    expect(run.notes).toContain("- [ ] Maya Okafor: Rebuild the pipeline (due 2026-12-25)");
    expect(run.notes).toContain("- [ ] Dana Whitfield: Send notes on cross-validation (due 2026-12-22)");
    expect(run.draft).toMatch(/> "Please rebuild the pipeline by Friday.*" \(Dana Whitfield, turn 7, 1:\d\d\)/);
    expect(run.checks).toEqual({ claims: 2, quoteFound: 2, flagged: 0 });
    expect(run.report.map(({ answer }) => answer)).toEqual(Array(5).fill("Not discussed."));
  });

  it("makes an objective of an item with a done-when, and ties it to the item's line", async () => {
    const doneWhen = "the split comes before the scaling in the notebook";
    const { run } = await draft(
      sampleReply({
        actionItems: [
          { ...sendNotesItem, doneWhen },
          { ...rebuildItem, doneWhen },
        ],
      }),
    );
    const [, rebuild] = run.sections[0].lines;
    expect(run.report[2].answer).toBe(`Rebuild the pipeline (due 2026-12-25). Done when: ${doneWhen}.`);
    expect(run.report[2].lines).toMatchObject([
      { objective: { line: rebuild.id, doneWhen }, evidence: rebuild.evidence },
    ]);
  });

  it("takes the mentor's instructions as a source, for a line and for a deadline", async () => {
    const evidence = [{ sentence: 0 }];
    const model = scriptedModel([
      sampleReply({
        topics: [{ text: "The session took 35 minutes", evidence }],
        actionItems: [{ ...rebuildItem, dueWords: "by Sunday", evidence: [...rebuildItem.evidence, ...evidence] }],
      }),
    ]);
    const instructions = "The session was 35 minutes. The pipeline is due by Sunday, we agreed afterwards.";
    const run = await runOnce(testServices({ model }), "post-session", { ...sampleSession, instructions });
    expect([flags(run), hints(run)]).toEqual([[], []]);
    expect(run.notes).toContain("Rebuild the pipeline (due 2026-12-27)");
    expect(run.draft).toContain('afterwards." (your instructions)');
  });

  it("tells the model the session's length, the next date and a line on earlier sessions", async () => {
    const sessions = [
      { date: "2026-12-08", notes: ["## Topics", "- Joins", "## Private observations", "- Gives up early"] },
      { date: "2026-12-15", notes: ["- Scaling"] },
    ];
    const students = [{ recordId: "maya", name: "Maya Okafor", meets: "Tuesdays 16:00", background: "", sessions }];
    let input;
    const model = scriptedModel([
      ({ messages }) => {
        input = readModelInput(messages);
        return sampleReply({ earlierItems: [] });
      },
    ]);
    await runOnce(testServices({ model, students }), "post-session", { ...sampleSession, minutes: 35 });
    expect(input).toMatchObject({ attendance: "held", minutes: 35, nextSession: "2026-12-29 16:00" });
    expect(input.context.notes.sessionsBefore).toEqual([{ date: "2026-12-08", summary: "Joins" }]);
  });

  it.each([
    [
      "a name",
      { topics: [claim("Split the data before scaling, as Priya does", 3, "split the data before you scale it")] },
      undefined,
    ],
    [
      "a tick",
      { earlierItems: emptyAnswer().earlierItems.with(2, { item: 3, status: "done", evidence: cite(8, "Will do") }) },
      "needs_review",
    ],
    [
      "a day that only the instructions mention",
      { actionItems: [{ ...rebuildItem, dueWords: "Monday" }] },
      "needs_review",
    ],
    [
      "a task that cites the instructions",
      { actionItems: [{ ...rebuildItem, dueWords: null, evidence: [{ sentence: 0 }] }] },
      "needs_review",
    ],
    ["an owner", { actionItems: [{ ...rebuildItem, owner: "mentor" }] }, "needs_review"],
    ["a deadline", { actionItems: [{ ...rebuildItem, dueWords: "tonight" }] }, "needs_review"],
  ])("marks a doubt about %s quietly, with no second call and nothing saved of it", async (_, changes, refusal) => {
    const services = testServices({ model: scriptedModel([sampleReply(changes)]) });
    const run = await runOnce(services, "post-session", { ...sampleSession, instructions: "I was ill on Monday." });
    expect([flags(run), hints(run).length]).toEqual([[], 1]);
    expect(run.draft).toContain("> Hint: ");
    expect(run.notes).not.toMatch(/Hint|unconfirmed/);
    const outcome = await approveRun(services, run.id, { unread: true }, deadlineOf(services)).catch((error) => error);
    expect(outcome.code).toBe(refusal);
  });

  it.each([
    [{}, "- Leakage\n"],
    [{ unread: true, allow: ["needs_review"] }, "- Leakage (unconfirmed)\n"],
  ])("saves a flagged line as unconfirmed only if nobody read it: %j", async (options, saved) => {
    const services = testServices({
      model: scriptedModel([sampleReply({ topics: [{ text: "Leakage", evidence: [] }] })]),
    });
    const { id } = await runOnce(services, "post-session", sampleSession);
    expect((await approveRun(services, id, options, deadlineOf(services))).approval.notes).toContain(saved);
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
    expect([flags(run), hints(run)]).toEqual([["no_such_sentence"], ["open_item_dropped"]]);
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
    expect(flags(run)).toEqual(["no_such_sentence"]);
  });

  it("leaves an item open when the quote that ticks it denies it, and doubts a milestone that nobody spoke of", async () => {
    const transcript =
      "Dana Whitfield: Hello Maya, how did the week go?\nMaya Okafor: I never got to the data dictionary.\nDana Whitfield: No problem at all, these things happen.";
    const earlierItems = emptyAnswer().earlierItems.with(2, {
      item: 3,
      status: "done",
      evidence: cite(2, "I never got to the data dictionary"),
    });
    const milestone = { name: "Results presented", evidence: cite(1, "how did the week go") };
    const reply = replyTo(transcript, { earlierItems, milestone });
    const run = await runOnce(testServices({ model: scriptedModel([reply, reply]) }), "post-session", {
      ...sampleSession,
      transcript,
    });
    expect(run.notes).toContain("- [ ] Maya Okafor: Write a data dictionary");
    expect(flags(run)).toEqual(["not_done"]);
    expect(run.report[3].lines[0].hints).toMatchObject([{ code: "milestone_not_shown" }]);
  });

  it.each([
    ["Completed one of last session's three action items", 0],
    ["Two of her three tasks remain open", 0],
    ["We agreed two new action items", 0],
    ["Completed two of last session's three action items", 2],
    ["Completed all three action items", 1],
    ["Made three charts", 1],
  ])("checks %j against its own count", async (text, count) => {
    const evidence = cite(2, "I cleaned the café loyalty data");
    const earlierItems = emptyAnswer().earlierItems.with(0, { item: 1, status: "done", evidence });
    const { run } = await unrepaired({ earlierItems, progress: [claim(text, 1, "How did the churn model go")] });
    expect([...flags(run), ...hints(run)].filter((code) => code.startsWith("number"))).toHaveLength(count);
  });

  it.each([
    ["Maya loses heart quickly when the café loyalty data is messy.", ["private_in_report"]],
    ["She loses heart quickly.", ["private_in_report"]],
    ["She cleaned the café loyalty data.", []],
    ["With the café loyalty data Maya did well.", []],
  ])("keeps a private observation out of the report: %s", async (text, codes) => {
    const evidence = cite(2, "I cleaned the café loyalty data");
    const privateObservations = [{ text: "With the café loyalty data, Maya loses heart quickly", evidence }];
    const { run } = await unrepaired({ privateObservations, report: reportWith("progress", [{ text, evidence }]) });
    expect(flags(run)).toEqual(codes);
  });

  it("flags a milestone whose sentence denies it", async () => {
    const transcript =
      "Dana Whitfield: Hello Maya, how did the week go for you?\nMaya Okafor: I haven't presented the results, I am sorry to say.";
    const reply = replyTo(transcript, { milestone: { name: "Results presented", evidence: cite(2, "I haven't") } });
    const run = await runOnce(testServices({ model: scriptedModel([reply]) }), "post-session", {
      ...sampleSession,
      transcript,
    });
    expect(run.report[3].lines[0].reasons).toMatchObject([{ code: "not_done" }]);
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
      /"Covered neural networks": The transcript has no sentence 99999/,
    );
    expect(run.checks.flagged).toBe(0);
    expect(events.find(({ event }) => event === "evidence_check").repairs).toBe(1);
  });

  it("flags what the repair leaves wrong, in the draft and the report", async () => {
    const { run, requests } = await unrepaired({ ...invented, report: reportWith("topics", invented.topics) });
    expect(requests).toHaveLength(2);
    expect(run.draft).toMatch(/## ⚠ Check before you use this draft\n\n- Topics: "Covered neural networks"/);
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
    [
      "a number that nobody said",
      { progress: [claim("Cleaned 731 rows of data", 2, "I cleaned the café")] },
      "number_unsupported",
    ],
    ["a deadline that nobody said", { actionItems: [{ ...rebuildItem, dueWords: "by Sunday" }] }, "due_not_said"],
    ["a line with no evidence", { topics: [{ text: "Leakage", evidence: [] }] }, "no_evidence"],
  ])("flags %s, and pays for no second call", async (_, changes, code) => {
    const { run, requests } = await unrepaired(changes);
    expect([run.status, requests.length, ...flags(run)]).toEqual(["completed", 1, code]);
  });

  it("keeps the first answer, flagged, when the repair is cut off or cannot be had", async () => {
    const outage = () => {
      throw new AppError("model_unavailable", "down");
    };
    for (const repair of [{ text: "{", stopReason: "max_tokens" }, { text: "sorry" }, outage]) {
      expect(flags((await draft(sampleReply(invented), repair)).run)).toContain("no_such_sentence");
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
