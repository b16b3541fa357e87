import { describe, expect, it } from "vitest";
import { cutPassages } from "../../../shared/drafting/concerns/passages.ts";
import { cues, mentor, student } from "../checks/session.ts";

describe("cutting a disclosure", () => {
  const quote = "my landlord is evicting me";
  const turns = [
    mentor("How was your week?"),
    student(`Hard, ${quote}. I did some charts.`),
    mentor("Let's look at those."),
    mentor("Please rebuild the pipeline."),
  ];

  it("blanks the whole turn, keeps the numbering and leaves the original alone", () => {
    expect(cutPassages(turns, [{ turn: 2, quote }])).toEqual({
      turns: turns.with(1, student("")),
      cut: [2],
      complete: true,
    });
    expect(turns[1].text).toContain(quote);
  });

  it("finds the words when the wrong turn is cited", () => {
    expect(cutPassages(turns, [{ turn: 1, quote }])).toMatchObject({ cut: [1, 2], complete: true });
    expect(cutPassages(turns, [{ turn: 99, quote }])).toMatchObject({ cut: [2], complete: true });
  });

  it.each([
    [[]],
    [[{ turn: 2, quote: "I am losing my home" }]],
    [
      [
        { turn: 2, quote },
        { turn: 2, quote: "" },
      ],
    ],
  ])("is incomplete with %j", (evidence) => {
    expect(cutPassages(turns, evidence).complete).toBe(false);
  });

  it("cuts every repetition, however many", () => {
    const echoes = Array.from({ length: 6 }, () => mentor("About your landlord evicting you."));
    expect(cutPassages([...turns, ...echoes], [{ turn: 2, quote }]).cut).toEqual([2, 5, 6, 7, 8, 9, 10]);
  });

  it("cuts a reply that repeats one distinctive word", () => {
    expect(cutPassages(turns.with(2, mentor("I'm sorry about the eviction.")), [{ turn: 2, quote }]).cut).toEqual([
      2, 3,
    ]);
  });

  it("cuts a repetition made of small words", () => {
    const dark = [
      student("I don't want to be here."),
      mentor("Back to the charts."),
      mentor("You said you don't want to be here."),
    ];
    expect(cutPassages(dark, [{ turn: 1, quote: "I don't want to be here" }]).cut).toEqual([1, 3]);
  });

  it("keeps turns that only share the session's subject", () => {
    const work = mentor("Back to the data pipeline.");
    const said = "the data pipeline gives me panic attacks";
    expect(cutPassages([work, work, work, student(said), work], [{ turn: 4, quote: said }]).cut).toEqual([4]);
  });

  describe("with only its first words cited", () => {
    const said = "diagnosed with bipolar disorder on Friday";
    const opening = [mentor("How is the churn model?"), student(`I was ${said}.`)];
    const cutOf = (...after) => cutPassages([...opening, ...after], [{ turn: 2, quote: said }]).cut;
    const foggy = student("The lithium makes me foggy in the mornings.");

    it("cuts the conversation that follows", () => {
      expect(cutOf(mentor("Thank you for telling me."), foggy, mentor("Then we will go slower."))).toEqual([
        2, 3, 4, 5,
      ]);
    });

    it.each([
      "Please write the README by Friday.",
      "The churn figures look right to me.",
      "Anyway, what else happened?",
      "I finished the wireframes.",
    ])("stops at %j", (work) => {
      expect(cutOf(mentor("Thank you for telling me."), mentor(work), student("Okay, good."))).toEqual([2, 3]);
    });

    it("goes on past sympathy that mentions the work", () => {
      expect(cutOf(mentor("I'm so sorry, the churn model can wait."), foggy)).toEqual([2, 4]);
    });

    it("cuts no more than four replies", () => {
      const chat = Array.from({ length: 8 }, (_, at) => (at % 2 ? student : mentor)("Quite so."));
      expect(cutOf(...chat)).toEqual([2, 3, 4, 5, 6]);
    });
  });

  it("follows the sentence across subtitle cues", () => {
    const subtitles = cues(
      "Hello.",
      "since the arrest",
      "my landlord is",
      "evicting me",
      "from the flat.",
      "Back to the charts.",
    );
    expect(cutPassages(subtitles, [{ turn: 3, quote }]).cut).toEqual([2, 3, 4, 5]);
  });
});
