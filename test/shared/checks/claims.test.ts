import { describe, expect, it } from "vitest";
import { checkClaim } from "../../../shared/checks/check-claim.ts";
import { codesOf, groundingOf, mentor, student } from "./session.ts";

/** These statements are free paraphrases, so the hint for that is left out. */
const check = (turns, turn, quote, text, more = {}) =>
  checkClaim({ text, evidence: [{ turn, quote }] }, groundingOf(turns, more)).filter(
    ({ code }) => code !== "quote_unrelated",
  );

describe("a statement's evidence", () => {
  const codes = (text, ...quotes) =>
    codesOf(
      checkClaim(
        { text, evidence: quotes.map((quote, at) => ({ turn: at + 1, quote })) },
        groundingOf(quotes.map(student)),
      ),
    );

  it.each(["Okay.", "It, but.", "精度"])("gets a hint if it is only %j", (quote) => {
    expect(codes("Recall rose.", quote)).toEqual(["quote_too_short"]);
  });

  it("may be a bare reply beside a longer quote", () => {
    expect(codes("Recall rose.", "Recall went to 0.91.", "Okay.")).toEqual([]);
  });

  it("gets a hint if it is about something else, unless it is in another language", () => {
    expect(codes("Covered neural networks.", "Split the data before you scale it.")).toEqual(["quote_unrelated"]);
    expect(codes("Split the data first.", "Teile die Tabelle, und zwar vor der Skalierung.")).toEqual([]);
  });
});

describe("a statement", () => {
  const problemsOf = (said, text, context = []) =>
    check([student(said), mentor("Ask Priya about the 7 folds on Monday.")], 1, said, text, { context });

  it("needs text and evidence", () => {
    expect(codesOf(checkClaim({ text: " ", evidence: [] }, groundingOf([])))).toEqual(["empty_text", "no_evidence"]);
  });

  it("may rely on the context alone where evidence is optional", () => {
    const grounding = groundingOf([], { context: ["Recall was 0.84 with XGBoost."] });
    const codes = (text) => codesOf(checkClaim({ text, evidence: [] }, grounding, "optional"));
    expect(codes("Ask whether XGBoost still gives 0.84.")).toEqual([]);
    expect(codes("Ask whether LightGBM still gives 0.48.")).toEqual(["number_unsupported", "name_unsupported"]);
  });

  it("may put the context's dates and percentages in a brief's own words", () => {
    const grounding = groundingOf([], {
      context: ["Rebuild the pipeline (due 2026-12-25)\n| Baseline running | 50% |"],
    });
    const codes = (text) => codesOf(checkClaim({ text, evidence: [] }, grounding, "optional"));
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
    ["two hundred and ten meg, from one point two gig", "The image fell from 1.2 GB to 210 MB."],
    [
      "it says E conn refused, one two seven dot zero dot zero dot one, five four three two",
      "It gives ECONNREFUSED on 127.0.0.1:5432.",
    ],
    ["we can start at six", "Can start at 18:00."],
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
    ["the port is five four three two", "The port is 5433.", "number_unsupported"],
    ["I used five folds", "Used seven folds.", "number_not_cited"],
    ["I added three features", "Added one feature.", "number_unsupported"],
    ["I will finish it by Friday", "To finish by Monday.", "due_not_cited"],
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
    ["voy a terminarlo para el viernes", "Will finish by Monday.", "date_not_cited"],
  ])("is not supported by %j: %s", (said, text, code) => {
    expect(codesOf(problemsOf(said, text))).toEqual([code]);
  });

  it("may name what the session keeps coming back to", () => {
    const turns = [mentor("How is Josh?"), student("Josh is fine."), student("I gave him the upgrade.")];
    expect(check(turns, 3, turns[2].text, "Gave the upgrade to Josh.")).toEqual([]);
  });

  it("may state what the mentor's instructions do", () => {
    const turns = [student("We went through the charts.")];
    const codes = (more) => codesOf(check(turns, 1, turns[0].text, "Went through the charts for 45 minutes.", more));
    expect(codes({})).toEqual(["number_unsupported"]);
    expect(codes({ instructions: "The session was 45 minutes." })).toEqual([]);
  });

  it("is flagged for a percentage that only the guide's milestones have", () => {
    const problems = problemsOf("recall is about 60 percent", "Recall is 85 percent.", ["| Model tuned | 85% |"]);
    expect(codesOf(problems)).toEqual(["number_unsupported"]);
  });

  it("gets only a hint for a number that a record holds about something else", () => {
    const problems = problemsOf("I did the rest of them", "Ran the two calls.", ["Do two more interviews"]);
    expect(codesOf(problems)).toEqual(["number_not_cited"]);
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
    expect(codesOf(check(turns, 1, "I made three charts", "Made four charts."))).toEqual(["number_not_cited"]);
    expect(check(turns, 1, "And then we talked", "Has four cats.")).toEqual([]);
  });
});
