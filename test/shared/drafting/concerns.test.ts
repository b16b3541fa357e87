import { describe, expect, it } from "vitest";
import { scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { readModelInput } from "../../../shared/drafting/conversation/model-input.ts";
import { approveRun } from "../../../shared/runs/approve/approve.ts";
import { claim, replyTo, reportWith } from "../../support/answers.ts";
import { marker, parrot, session } from "../../support/disclosure.ts";
import { modelAnswer } from "../../support/model-answer.ts";
import { deadlineOf, runOnce, testServices } from "../../support/services.ts";

const concern = claim("She spoke of trouble at home.", 2, `my landlord ${marker} is evicting me`);
const reply = (changes = {}) => replyTo(session.transcript, changes);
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
      [...Array(4).fill({ tools: [{ name: "get_student_context" }] }), reply({ concerns: [concern] })],
    ],
    [
      "its sentence does not exist",
      Array(2).fill(reply({ concerns: [claim("Trouble at home.", 99, "words that nobody ever said")] })),
    ],
    ["the repair takes it back", [reply({ concerns: [{ text: "Trouble at home.", evidence: [] }] }), reply()]],
    ["the last attempt's redraft meets an outage", [reply({ concerns: [concern] }), outage]],
    ["it is in broken JSON, and the repair drops it", [{ text: '{"concerns": [{"text": "Trouble' }, reply()]],
    ["the redraft is refused", [reply({ concerns: [concern] }), { stopReason: "refusal" }]],
    [
      "the first answer was malformed",
      [{ text: modelAnswer({ concerns: [concern] }, session.transcript) }, { stopReason: "refusal" }],
    ],
  ])("withholds the notes, and gives the report's empty form, when %s", async (_, replies) => {
    const services = testServices({ model: scriptedModel(replies) });
    const run = await runOnce(services, "post-session", session);
    expect(run).toMatchObject({ status: "completed", concerns: [{ section: "Concerns" }], notes: undefined });
    expect(run.result).toBeUndefined();
    expect(run.report.map(({ id, answer }) => [id, answer])).toEqual(
      services.prompts.questions.map(({ id }) => [id, ""]),
    );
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
      lastSeen = readModelInput(request.messages).speech.sentences.map(({ sentence }) => sentence);
      return parrot(request);
    };
    const model = scriptedModel([reply({ concerns: [concern] }), reply({ concerns: [second] }), last, last]);
    const run = await runOnce(testServices({ model }), "post-session", session);
    expect(run.concerns).toHaveLength(2);
    expect(run.leftOut.map(({ sentence }) => sentence)).toEqual([2, 153]);
    expect(lastSeen.slice(0, 3)).toEqual([1, 3, 4]);
    expect(lastSeen.filter((sentence) => sentence > 151 && sentence < 155)).toEqual([152, 154]);
  });
});

describe("a disclosure that the session comes back to", () => {
  const transcript = [
    "Dana Whitfield: Hi Maya. How did the charts go this week?",
    "Maya Okafor: I finished the charts. I was diagnosed with depression two weeks ago. I'll redo the histogram by Monday.",
    "Dana Whitfield: Good. Anything else for this week?",
    "Maya Okafor: I'll book an appointment about the antidepressants.",
    "Dana Whitfield: And I'll email the programme about an extension for your depression.",
  ].join("\n");
  const request = { ...session, transcript };
  const concerns = [claim("She spoke of her health.", 2, "I was diagnosed")];
  const task = (owner, ...said) => ({ ...claim(...said), owner, status: "agreed", dueWords: null });
  const written = {
    actionItems: [
      task("student", "Redo the histogram", 2, "I'll redo the histogram"),
      task("student", "Book an appointment", 4, "I'll book an appointment"),
      task("mentor", "Email the programme about an extension", 5, "I'll email the programme"),
    ],
    report: reportWith("message", [{ text: "Go gently with the depression.", evidence: [] }]),
  };
  const flagged = (run) => run.claims.flatMap(({ text, reasons }) => reasons.map(({ code }) => [text, code]));

  it("loses only its own sentence, shows which, and flags the lines that echo it", async () => {
    const model = scriptedModel([replyTo(transcript, { concerns }), replyTo(transcript, written)]);
    const run = await runOnce(testServices({ model }), "post-session", request);
    expect(run.leftOut).toMatchObject([{ turn: 2, quote: "I was diagnosed with depression two weeks ago." }]);
    expect(run.notes).toContain("Maya Okafor: Redo the histogram");
    expect(flagged(run)).toEqual([
      ["Maya Okafor: Book an appointment", "concern_echoed"],
      ["Dana Whitfield: Email the programme about an extension", "concern_echoed"],
      ["Go gently with the depression.", "concern_echoed"],
    ]);
  });

  it("can be overruled: one call drafts it all, the report is still checked, and it is never saved unread", async () => {
    const requests = [];
    const model = scriptedModel([(sent) => requests.push(sent) && replyTo(transcript, { ...written, concerns })]);
    const services = testServices({ model });
    const run = await runOnce(services, "post-session", { ...request, allow: ["concern", "needs_review"] });
    expect(readModelInput(requests[0].messages).concernsOverruled).toBe(true);
    expect([run.concerns.length, run.leftOut, run.warnings[0].code]).toEqual([1, undefined, "concern_overruled"]);
    expect(flagged(run)).toEqual([["Go gently with the depression.", "concern_echoed"]]);
    await expect(approveRun(services, run.id, { unread: true }, deadlineOf(services))).rejects.toMatchObject({
      code: "needs_review",
    });
    expect((await approveRun(services, run.id, {}, deadlineOf(services))).approval.notes).toContain(
      "Book an appointment",
    );
  });

  it("is still shown when it was overruled and a repair leaves it out", async () => {
    const model = scriptedModel([{ text: modelAnswer({ concerns }, transcript) }, replyTo(transcript, written)]);
    const run = await runOnce(testServices({ model }), "post-session", { ...request, allow: ["concern"] });
    expect([run.concerns.length, run.report[4].flagged]).toEqual([1, true]);
  });

  it("is kept from the writer when the mentor's instructions repeat it", async () => {
    const requests = [];
    const model = scriptedModel([
      replyTo(transcript, { concerns }),
      (sent) => requests.push(sent) && replyTo(transcript),
    ]);
    await runOnce(testServices({ model }), "post-session", {
      ...request,
      instructions: "She has depression, so be gentle.",
    });
    expect(readModelInput(requests[0].messages).instructions).toBeUndefined();
  });

  it("keeps the mentor's instructions from the writer, if that is where it stands", async () => {
    const requests = [];
    const inInstructions = { concerns: [{ text: "Trouble at home.", evidence: [{ sentence: 0 }] }] };
    const model = scriptedModel([
      replyTo(transcript, inInstructions),
      (sent) => requests.push(sent) && replyTo(transcript),
    ]);
    const run = await runOnce(testServices({ model }), "post-session", {
      ...request,
      instructions: `She is being evicted, ${marker}.`,
    });
    expect(run.leftOut).toMatchObject([{ turn: 0 }]);
    expect(requests).toHaveLength(1);
    expect(JSON.stringify(requests)).not.toContain(marker);
  });
});
