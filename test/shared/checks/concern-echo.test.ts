import { expect, it } from "vitest";
import { numberSentences } from "../../../shared/checks/evidence/sentences.ts";
import { concernTerms, echoes } from "../../../shared/checks/flags/concern-echo.ts";
import { mentor, student } from "./session.ts";

/** The concern cites all that the student says. */
function isEcho(said, line, { summary = "Something personal came up.", notes = [] } = {}) {
  const { sentences } = numberSentences([mentor("How is the histogram?"), student(said)]);
  const concern = { text: summary, evidence: sentences.slice(1) };
  return echoes(line, concernTerms([concern], sentences, { work: ["Build a pipeline"], notes }));
}

it.each([
  ["I have HIV.", "Good luck with the HIV nurse"],
  ["I am in debt.", "Sort out the debts"],
  ["I have something to tell you. I have cancer.", "Go to the cancer scan"],
  ["実はうつ病です。", "うつ病の診察を予約する"],
])("%j is echoed by %j", (said, line) => {
  expect(isEcho(said, line)).toBe(true);
});

it("the words of the work are no echo, though the disclosure uses them", () => {
  expect(isEcho("The pipeline and the histogram gave me a panic attack.", "Redo the histogram and the pipeline")).toBe(
    false,
  );
});

it("a word of earlier notes belongs to the work, unless the concern is about it", () => {
  const notes = ["Wireframes. An extension for the depression."];
  const options = { notes, summary: "She spoke of depression." };
  const said = "My depression stopped the wireframes.";
  expect([isEcho(said, "Finish the wireframes", options), isEcho(said, "Ask about the depression", options)]).toEqual([
    false,
    true,
  ]);
});
