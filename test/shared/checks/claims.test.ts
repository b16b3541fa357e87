import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkClaim } from "../../../shared/checks/flags/claims.ts";
import { codesOf, cues, groundingOf, mentor, student } from "./session.ts";

const check = (turns, turn, quote, text = "It was said.") =>
  checkClaim({ text, evidence: [{ turn, quote }] }, groundingOf(turns));

describe("a quote", () => {
  const turns = [
    mentor("How did the cross-validation go?"),
    { ...student("I didn't expect it, but recall went to 0.91 on 1,200 rows, and the slope is -3."), start: 75 },
    mentor("Okay."),
  ];

  it("is shown with the transcript's own speaker and time", () => {
    expect(check(turns, 2, "recall went to 0.91")).toEqual({
      problems: [],
      evidence: [{ turn: 2, quote: "recall went to 0.91", speaker: "Maya Okafor", start: 75, found: true }],
    });
  });

  it.each([
    [2, "i DIDN’T expect it  but\nrecall"],
    [2, "“recall went to 0.91 on 1200 rows…”"],
    [1, "did the cross validation go"],
    [1, "did the crossvalidation go"],
  ])("may differ in case, punctuation and spacing: %s %s", (turn, quote) => {
    expect(check(turns, turn, quote).problems).toEqual([]);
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
    const { problems, evidence } = check(turns, 2, quote);
    expect(codesOf(problems)).toEqual(["quote_not_found"]);
    expect(evidence[0].found).toBe(false);
  });

  it("is traced to the turn where it really is", () => {
    expect(check(turns, 1, "recall went to 0.91").problems).toEqual([
      { code: "wrong_turn", message: 'The quote "recall went to 0.91" is in turn 2, not in turn 1.' },
    ]);
  });

  it.each([0, -1, 4, 1.5, Number.NaN, 1e21])("cannot come from turn %s", (turn) => {
    const { problems, evidence } = check(turns, turn, "some invented words");
    expect(codesOf(problems)).toEqual(["no_such_turn"]);
    expect(evidence[0]).toMatchObject({ speaker: null, found: false });
  });

  it.each([
    [2, "recall"],
    [2, "it, but"],
    [2, ""],
    [2, "…"],
    [3, "Okay."],
  ])("must be long enough: %s %j", (turn, quote) => {
    expect(codesOf(check(turns, turn, quote).problems)).toEqual(["quote_too_short"]);
  });

  it("may be a bare reply beside a longer quote", () => {
    const evidence = [
      { turn: 2, quote: "recall went to 0.91" },
      { turn: 3, quote: "Okay." },
    ];
    expect(checkClaim({ text: "Recall rose.", evidence }, groundingOf(turns)).problems).toEqual([]);
  });

  it("continues into the next cues, but not into another person's speech", () => {
    const subtitles = cues("so I rebuilt", "the whole", "pipeline last night");
    expect(check(subtitles, 1, "I rebuilt the whole pipeline").problems).toEqual([]);
    expect(codesOf(check(subtitles, 3, "I rebuilt the whole pipeline").problems)).toEqual(["wrong_turn"]);
    expect(codesOf(check(turns, 1, "cross-validation go? I didn't expect").problems)).toEqual(["quote_not_found"]);
  });

  it("does not reach across a turn that was cut", () => {
    expect(codesOf(check(cues("so I rebuilt", "", "the pipeline"), 1, "I rebuilt the pipeline").problems)).toEqual([
      "quote_not_found",
    ]);
  });

  it("is found in a script without spaces", () => {
    const japanese = [student("金曜日までにパイプラインを作り直します。精度は９１％でした。")];
    expect(check(japanese, 1, "パイプラインを作り直します").problems).toEqual([]);
    expect(check(japanese, 1, "精度は91%でした").problems).toEqual([]);
    expect(codesOf(check(japanese, 1, "パイプラインを削除します").problems)).toEqual(["quote_not_found"]);
    expect(codesOf(check(japanese, 1, "精度").problems)).toEqual(["quote_too_short"]);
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
        expect(check([student(words.join(" "))], 1, quote).evidence[0].found).toBe(true);
      }),
    );
  });
});

describe("a statement", () => {
  const problemsOf = (said, text, context = []) =>
    checkClaim(
      { text, evidence: [{ turn: 1, quote: said }] },
      groundingOf([student(said), mentor("Ask Priya about the 7 folds on Monday.")], { context }),
    ).problems;

  it("needs text and evidence", () => {
    expect(codesOf(checkClaim({ text: " ", evidence: [] }, groundingOf([])).problems)).toEqual([
      "empty_text",
      "no_evidence",
    ]);
  });

  it("may rely on the context alone where evidence is optional", () => {
    const grounding = groundingOf([], { context: ["Recall was 0.84 with XGBoost."] });
    const codes = (text) => codesOf(checkClaim({ text, evidence: [] }, grounding, { evidence: "optional" }).problems);
    expect(codes("Ask whether XGBoost still gives 0.84.")).toEqual([]);
    expect(codes("Ask whether LightGBM still gives 0.48.")).toEqual(["number_unsupported", "name_unsupported"]);
  });

  it("may put the context's dates and percentages in a brief's own words", () => {
    const grounding = groundingOf([], {
      context: ["Rebuild the pipeline (due 2026-12-25)\n| Baseline running | 50% |"],
    });
    const codes = (text) => codesOf(checkClaim({ text, evidence: [] }, grounding, { evidence: "optional" }).problems);
    expect(codes("She promised it for Friday 25 December, and is 50% through.")).toEqual([]);
    expect(codes("She promised it for Monday, and is 60% through.")).toEqual([
      "date_unsupported",
      "number_unsupported",
    ]);
  });

  it.each([
    ["I have one thousand eight hundred and forty customers", "She has 1,840 customers."],
    ["that merged a hundred and twelve cards", "Merged 112 cards."],
    ["I used 5 folds for it", "Used five-fold validation."],
    ["the mean is zero point one six", "16% leave."],
    ["the score was point nine one", "The score is 0.91."],
    ["the accuracy is ninety-nine percent", "Accuracy was 0.99."],
    ["there are 41k orders in it", "There are forty-one thousand orders."],
    ["I tried both models today", "Tried two models."],
    ["I reached the third milestone", "Reached milestone 3."],
    ["I added a feature to it", "First she added one feature, one of many."],
    ["I can meet at four pm then", "Can meet at 16:00."],
    ["it's due on the fifteenth of January", "Due Jan 15, 2027."],
    ["I will finish it by Friday", "To finish by 2026-12-25."],
    ["I will send it tomorrow", "Will send it on Wednesday."],
    ["I opened a pull request on git hub", "Opened a PR on GitHub."],
    ["the f1 score looks fine", "Maya's F1 may improve, Dana said."],
    ["it went up a lot this time", "Accuracy improved. Overfitting remains. Student felt relieved."],
    ["we went over it all", "Code reviewed together. Feedback sent to her."],
    ["it says four oh four", "It returns a 404."],
    ["I can do 12/28 for that", "Can do December 28."],
    ["José helped with the charts", "She thanked Jose."],
    ["voy a terminar los tres gráficos para el viernes", "Will finish three charts by Friday."],
    ["lo entrego el quince de enero", "Hands it in on 15 January."],
    ["金曜日までに作り直します", "Will rebuild it by Friday."],
    ["ich baue das Modell neu", "Sie hat die Arbeit an der Pipeline begonnen."],
  ])("is supported by %j: %s", (said, text) => {
    expect(problemsOf(said, text)).toEqual([]);
  });

  it.each([
    ["recall went to 0.91", "Recall is 91.", "number_unsupported"],
    ["recall went to 0.91", "Recall is 0.19.", "number_unsupported"],
    ["I used twenty-five folds", "Used five folds.", "number_unsupported"],
    ["I used pandas 2.1.3", "Used pandas 2.1.4.", "number_unsupported"],
    ["I used five folds", "Used seven folds.", "number_unsupported"],
    ["I added three features", "Added one feature.", "number_unsupported"],
    ["I will finish it by Friday", "To finish by Monday.", "date_unsupported"],
    ["I will finish it by Friday", "To finish by Tuesday.", "date_unsupported"],
    ["I will finish it by Friday", "To finish by 2026-12-26.", "date_unsupported"],
    ["I will finish it by Friday", "To finish by 2027-12-25.", "date_unsupported"],
    ["I will send it tonight", "Will send it tomorrow.", "date_unsupported"],
    ["the exam is on 15 January", "The exam is on 15 February.", "date_unsupported"],
    ["the exam is in January", "The exam is in March.", "date_unsupported"],
    ["I paired with Omar on it", "Paired with Priya.", "name_unsupported"],
    ["I rebuilt the pipeline", "Priya rebuilt the pipeline.", "name_unsupported"],
    ["I rebuilt the pipeline", "Priya's pipeline was rebuilt.", "name_unsupported"],
    ["the F1 score looks fine", "The R2 score is fine.", "name_unsupported"],
    ["voy a terminarlo para el viernes", "Will finish by Monday.", "date_unsupported"],
  ])("is not supported by %j: %s", (said, text, code) => {
    expect(codesOf(problemsOf(said, text))).toEqual([code]);
  });

  describe("beside a long context", () => {
    const context = [
      "Meets: Monday 16:00\nMilestone 3: a baseline with 10 folds. Read 4 chapters. Last recall was 0.84.",
    ];

    it.each([
      ["the baseline is running now", "Reached milestone 3."],
      ["recall went to 0.91", "Recall rose from 0.84 to 0.91."],
      ["see you at the usual time", "They meet on Monday."],
    ])("takes from it what is about the same thing: %j, %s", (said, text) => {
      expect(problemsOf(said, text, context)).toEqual([]);
    });

    it.each([
      ["I made some charts for it", "Made 4 charts."],
      ["I used five folds for it", "Used 10 folds."],
      ["it went up to 0.91", "Recall is 0.84."],
      ["I will finish the charts soon", "Will finish the charts by Monday."],
    ])("does not let it support anything else: %j, %s", (said, text) => {
      expect(problemsOf(said, text, context)).toHaveLength(1);
    });
  });

  it("is not supported by a chance number far off in a long turn", () => {
    const turns = [student(`I made three charts. ${"And then we talked some more. ".repeat(60)}I have four cats.`)];
    expect(codesOf(check(turns, 1, "I made three charts", "Made four charts.").problems)).toEqual([
      "number_unsupported",
    ]);
    expect(check(turns, 1, "And then we talked", "Has four cats.").problems).toEqual([]);
  });
});
