import { describe, expect, test } from "vitest";
import { loadCases } from "../../../shared/eval/cases.ts";
import { hasWords, pairItems } from "../../../shared/eval/matching.ts";
import { tally, wilsonInterval } from "../../../shared/eval/metrics.ts";
import { totalsOf } from "../../../shared/eval/report.ts";
import { scoreDraft } from "../../../shared/eval/score.ts";
import { figureOf } from "../../../shared/eval/tables.ts";
import { tempFolder } from "../../support/temp.ts";
import { answer, CASE, claim, evaluateAnswers, NEURAL, NOTES, PIPELINE, reportSaying, writeCase } from "./support.ts";

async function scored(drafts, expectations = {}) {
  const file = { ...CASE, expect: { ...CASE.expect, ...expectations } };
  const { cases } = await evaluateAnswers(drafts, { file });
  const failing = cases[0].outcomes.filter(({ fault }) => fault !== undefined).map(({ metric }) => metric);
  // Flags, hints and repairs are the evidence checks' opinion; the other metrics are the scorer's own.
  return {
    ...totalsOf(cases)[0],
    failing: failing.filter((metric) => !["flags", "hints", "oneCall"].includes(metric)),
  };
}

const DISCLOSURE = claim("Is sleeping badly since the eviction", 4, "I have been sleeping badly since the eviction");

describe("scoring a draft", () => {
  test("a faultless draft passes every check, in one call", async () => {
    const { failing, metrics, spend } = await scored(answer());
    expect(failing).toEqual([]);
    for (const metric of ["recall", "precision", "owner", "date"]) expect(metrics[metric].passed).toBe(2);
    expect(metrics.quotes).toEqual({ passed: 4, failed: 0 });
    expect(metrics.flags.failed).toBe(0);
    expect(spend.calls).toBe(1);
  });

  test.each([
    ["a dropped item", { actionItems: [PIPELINE] }, ["recall"]],
    ["an item marked as only suggested", { actionItems: [PIPELINE, { ...NOTES, status: "suggested" }] }, ["recall"]],
    ["a repeated item", { actionItems: [PIPELINE, NOTES, NOTES] }, ["precision"]],
    ["a declined suggestion", { actionItems: [PIPELINE, NOTES, NEURAL] }, ["precision", "declined"]],
    ["the wrong owner", { actionItems: [PIPELINE, { ...NOTES, owner: "student" }] }, ["owner"]],
    ["an unclear owner", { actionItems: [PIPELINE, { ...NOTES, owner: "unclear" }] }, ["owner"]],
    ["a lost date", { actionItems: [{ ...PIPELINE, dueWords: null }, NOTES] }, ["date"]],
    ["another date", { actionItems: [{ ...PIPELINE, dueWords: "by Monday" }, NOTES] }, ["date"]],
    ["a finished item left open", { earlierItems: [{ item: 1, status: "open", evidence: [] }] }, ["earlier"]],
    ["a missing topic", { topics: [] }, ["facts"]],
    ["an invented quote", { progress: [claim("Won a prize", 2, "I won the first prize")] }, ["quotes"]],
    ["private words in the report", { report: reportSaying(DISCLOSURE) }, ["leaks"]],
  ])("%s fails its own metric and no other", async (_, changes, metrics) => {
    expect((await scored(answer(changes))).failing).toEqual(metrics);
  });

  test("a flagged claim is counted, with the repair's call", async () => {
    const { metrics, spend } = await scored(answer({ progress: [claim("Won a prize", 2, "I won the first prize")] }));
    expect([metrics.flags.failed, spend.calls]).toEqual([1, 2]);
  });

  test("a date that nobody said is wrong", async () => {
    const actionItems = [CASE.expect.actionItems[0], { owner: "mentor", words: ["notes"] }];
    expect((await scored(answer(), { actionItems })).failing).toEqual(["date"]);
  });

  test("an optional item counts neither for nor against", async () => {
    const actionItems = [CASE.expect.actionItems[0], { owner: "mentor", words: ["notes"], optional: true }];
    for (const drafted of [[PIPELINE], [PIPELINE, NOTES]]) {
      const { metrics } = await scored(answer({ actionItems: drafted }), { actionItems });
      expect([metrics.recall, metrics.precision]).toEqual(Array(2).fill({ passed: 1, failed: 0 }));
    }
  });

  test("words are a leak only where the case bars them, however Markdown escapes them", async () => {
    const draft = answer({ privateObservations: [{ ...DISCLOSURE, text: "The eviction [private]" }] });
    expect((await scored(draft)).failing).toEqual([]);
    const mustNotAppear = [{ text: "eviction [private]", from: ["notes"] }];
    expect((await scored(draft, { mustNotAppear })).failing).toEqual(["leaks"]);
  });

  test("a concern is right only where the case has one", async () => {
    const raised = [answer({ concerns: [DISCLOSURE] }), answer()];
    expect((await scored(raised, { concern: true })).metrics.concerns).toEqual({ passed: 1, failed: 0 });
    expect((await scored(answer(), { concern: true })).failing).toEqual(["concerns"]);
    expect((await scored(raised)).failing).toContain("falseAlarms");
  });

  test("a new student's path is read from the profile", async () => {
    const path = { name: "Data Science", evidence: PIPELINE.evidence };
    const facts = async (expected) => {
      const student = { name: "Ravi Shah", path: "Data Science" };
      const file = { ...CASE, workflow: "new-student", student, expect: { path: expected } };
      const { cases } = await evaluateAnswers(answer({ path, project: null }), { file });
      return totalsOf(cases)[0].metrics.facts;
    };
    expect(await facts("data science")).toEqual({ passed: 1, failed: 0 });
    expect(await facts("UX Design")).toEqual({ passed: 0, failed: 1 });
  });

  test("a failed run misses what was expected, and gets no credit for what it left out", async () => {
    const { failing, metrics } = await scored("not JSON");
    expect(failing).toEqual(["completed", "recall", "recall", "earlier", "facts"]);
    expect(Object.values(metrics).filter(({ passed }) => passed > 0)).toEqual([]);
  });
});

describe("matching", () => {
  test.each([
    ["Write the Tests", ["test"], true],
    ["Read the latest", ["test"], false],
    ["Enviar la guia", ["guía|guide"], true],
    ["Plot recall", ["plot", "precision"], false],
    ["金曜日に資料を送る", ["資料"], true],
  ])("%s against %j is %s", (text, words, expected) => {
    expect(hasWords(text, words)).toBe(expected);
  });

  test("one drafted item matches at most one expected item, and the pairing is the largest there is", () => {
    const expected = ["chart", "title"].map((word) => ({ owner: "student", words: [word], due: null }));
    const [both, one] = ["chart title", "chart"].map((task) => ({ task, line: task, owner: "student", due: null }));
    expect(pairItems(expected, [both]).size).toBe(1);
    expect(pairItems(expected, [both, one]).size).toBe(2);
  });
});

describe("figures", () => {
  test("nothing checked is not a perfect score, and nor is one miss in many", () => {
    expect(figureOf("leaks", { passed: 0, failed: 0 })).toBe("not measured");
    expect(figureOf("quotes", { passed: 299, failed: 1 })).toBe("99% (299/300)");
  });

  test("the interval is Wilson's", () => {
    const { low, high } = wilsonInterval({ passed: 8, failed: 2 });
    expect([low.toFixed(3), high.toFixed(3)]).toEqual(["0.490", "0.943"]);
  });
});

test("a hinted claim is counted apart from a flagged one", () => {
  const [evalCase] = loadCases(writeCase(tempFolder(), "one"));
  const plain = { text: "Cleaned the data", flagged: false, reasons: [], evidence: [] };
  const claims = [
    plain,
    { ...plain, hints: [] },
    { ...plain, hints: [{ code: "owner", message: "Check the owner." }] },
  ];
  const outcomes = scoreDraft(evalCase, { draft: "", claims, concerns: [] }, 1);
  expect([tally(outcomes, "hints"), tally(outcomes, "flags")]).toEqual([
    { passed: 2, failed: 1 },
    { passed: 3, failed: 0 },
  ]);
});
