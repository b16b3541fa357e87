import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createQuoteIndex } from "../../../shared/checks/evidence/quotes.ts";
import { cues, mentor, student } from "./session.ts";

const isFound = (turns, turn, quote) => createQuoteIndex(turns).locate({ turn, quote }) !== undefined;

describe("a quote", () => {
  const turns = [
    mentor("How did the cross-validation go?"),
    student("I didn't expect it, but recall went to 0.91 on 1,200 rows, and the slope is -3."),
  ];

  it.each([
    [2, "i DIDN’T expect it  but\nrecall"],
    [2, "“recall went to 0.91 on 1200 rows…”"],
    [1, "did the cross validation go"],
    [1, "did the crossvalidation go"],
  ])("may differ in case, punctuation and spacing: %s %s", (turn, quote) => {
    expect(isFound(turns, turn, quote)).toBe(true);
  });

  it.each([
    "I did expect it, but recall",
    "call went to 0.91",
    "but recall went to 0.9",
    "recall went to 91",
    "91 on 1,200 rows",
    "on 1.200 rows, and",
    "and the slope is 3",
    "I ... expect it, but recall",
  ])("may not change, halve or skip a word or number: %s", (quote) => {
    expect(isFound(turns, 2, quote)).toBe(false);
  });

  it("continues into the next cues, but not into another person's speech or across a cut", () => {
    expect(isFound(cues("so I rebuilt", "the whole", "pipeline last night"), 1, "I rebuilt the whole pipeline")).toBe(
      true,
    );
    expect(isFound(turns, 1, "cross-validation go? I didn't expect")).toBe(false);
    expect(isFound(cues("so I rebuilt", "", "the pipeline"), 1, "I rebuilt the pipeline")).toBe(false);
  });

  it("is found in a script without spaces", () => {
    const japanese = [student("金曜日までにパイプラインを作り直します。精度は９１％でした。")];
    expect(isFound(japanese, 1, "精度は91%でした")).toBe(true);
    expect(isFound(japanese, 1, "パイプラインを削除します")).toBe(false);
  });

  it("is found whenever it is a run of the turn's own words", () => {
    const word = fc.constantFrom(
      "a",
      "the",
      "0.91",
      "-3",
      "it's",
      "café",
      "F1",
      "x-ray,",
      "1,200",
      "模型",
      "no.",
      "(5)",
    );
    fc.assert(
      fc.property(fc.array(word, { minLength: 1, maxLength: 30 }), fc.nat(), fc.nat(), (words, a, b) => {
        const from = a % words.length;
        const quote = words.slice(from, from + 1 + (b % 8)).join(" ");
        expect(isFound([student(words.join(" "))], 1, quote)).toBe(true);
      }),
    );
  });
});
