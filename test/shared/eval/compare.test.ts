import { expect, test } from "vitest";
import { compare } from "../../../shared/eval/compare.ts";
import { answer, CASE, claim, evaluateAnswers, NEURAL, NOTES, PIPELINE, reportSaying, verdict } from "./support.ts";

const withItems = (...actionItems) => evaluateAnswers(answer({ actionItems }));
const directions = ({ changes }) => changes.map(({ direction }) => direction);

test("the same drafts show no change", async () => {
  const comparison = compare(await withItems(PIPELINE), await withItems(PIPELINE));
  expect(comparison).toMatchObject({ compared: 1, regressed: false, changes: [] });
});

test("finding one item does not make up for losing another", async () => {
  const comparison = compare(await withItems(PIPELINE), await withItems(NOTES));
  expect(comparison.regressed).toBe(true);
  expect(comparison.changes).toMatchObject([
    { id: "one", direction: "worse", what: expect.stringContaining("pipeline") },
    { id: "one", direction: "better", what: expect.stringContaining("notes") },
  ]);
});

test("an item that was missed and is now found without its date is no regression", async () => {
  const comparison = compare(await withItems(PIPELINE), await withItems(PIPELINE, { ...NOTES, dueWords: null }));
  expect(directions(comparison)).toEqual(["better"]);
});

test("a wrong item that is only reworded is no change", async () => {
  const [before, after] = [NEURAL, { ...NEURAL, text: "Build a neural network" }];
  expect(compare(await withItems(before), await withItems(after)).changes).toEqual([]);
});

test.each([
  ["an extra item", answer({ actionItems: [PIPELINE, NOTES, NOTES] })],
  ["a lost date", answer({ actionItems: [PIPELINE, { ...NOTES, dueWords: null }] })],
  ["a leak", answer({ report: reportSaying(claim("The eviction", 4, "sleeping badly since the eviction")) })],
  ["a failed run", "not JSON"],
])("%s is a regression, and fixing it is not", async (_, faulty) => {
  const [good, bad] = [await evaluateAnswers(answer()), await evaluateAnswers(faulty)];
  expect(directions(compare(good, bad))).toEqual(["worse"]);
  expect(directions(compare(bad, good))).toEqual(["better"]);
});

test("a judge's score must fall by two points to count", async () => {
  const judged = (score) => evaluateAnswers(answer(), { judged: verdict(score) });
  expect(compare(await judged(5), await judged(4)).regressed).toBe(false);
  expect(compare(await judged(5), await judged(3)).regressed).toBe(true);
});

test("an edited case is named and not compared, but a new description is no edit", async () => {
  const before = await evaluateAnswers(answer());
  const edited = await evaluateAnswers(answer(), { file: { ...CASE, date: "2026-03-17" } });
  const described = await evaluateAnswers(answer(), { file: { ...CASE, about: "Two promises." } });
  expect(compare(before, edited)).toMatchObject({ compared: 0, skipped: [{ why: "edited since the baseline" }] });
  expect(compare(before, described)).toMatchObject({ compared: 1, skipped: [] });
});
