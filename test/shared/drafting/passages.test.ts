import { describe, expect, it } from "vitest";
import { numberSentences } from "../../../shared/checks/evidence/sentences.ts";
import { sentencesToCut } from "../../../shared/drafting/concerns/passages.ts";
import { mentor, student } from "../checks/session.ts";

const cutOf = (turns, ...cited) =>
  [...sentencesToCut(numberSentences(turns).sentences, new Set(cited))].sort((a, b) => a - b);

describe("cutting a disclosure", () => {
  const turns = [
    mentor("How was your week?"),
    student("My landlord is evicting me. I did some charts."),
    mentor("Let's look at those."),
  ];

  it("takes its sentence, and leaves the rest of the turn", () => {
    expect(cutOf(turns, 2)).toEqual([2]);
  });

  it("takes every repetition that the model did not cite", () => {
    const echoes = Array.from({ length: 3 }, () => mentor("About your landlord evicting you."));
    expect(cutOf([...turns, ...echoes], 2)).toEqual([2, 5, 6, 7]);
  });

  it("takes a repetition made of small words", () => {
    const dark = [
      student("I don't want to be here."),
      mentor("Back to the charts."),
      mentor("You said you don't want to be here."),
    ];
    expect(cutOf(dark, 1)).toEqual([1, 3]);
  });

  it("keeps Japanese sentences that only share an ending", () => {
    expect(cutOf([student("うつ病で困っています。"), student("パイプラインを作っています。")], 1)).toEqual([1]);
  });

  it("keeps sentences that only share the session's subject, or a short reply", () => {
    const work = mentor("Back to the data pipeline.");
    expect(
      cutOf(
        [work, work, student("The data pipeline gives me panic attacks."), mentor("Okay."), work, mentor("Okay.")],
        3,
        4,
      ),
    ).toEqual([3, 4]);
  });
});
