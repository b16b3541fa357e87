import { describe, expect, it } from "vitest";
import { checkClaim } from "../../../shared/checks/check-claim.ts";
import { codesOf, groundingOf, mentor, student } from "./session.ts";

const turns = [
  mentor("Please rebuild the pipeline by Friday."),
  student("I'll also do five SQL exercises."),
  mentor("Monday is fine for the slides. And I'll send you my notes on thresholds tonight."),
];
const grounding = groundingOf(turns, { context: ["Meets: Tuesdays", "Clean the data (due 2026-11-24)"] });
const PIPELINE = [{ turn: 1, quote: "rebuild the pipeline" }];
const SQL = [{ turn: 2, quote: "do five SQL exercises" }];
const NOTES = [{ turn: 3, quote: "I'll send you my notes on thresholds tonight" }];
const codes = (text, evidence, isTask = false) =>
  codesOf(checkClaim({ text, evidence, isTask }, grounding, "optional"));

describe("a due date inside a statement", () => {
  it.each([
    ["Please send me the pipeline by Tuesday.", []],
    ["Please send me the pipeline on Tuesday.", []],
    ["Have the dictionary finished by the end of this week.", []],
    ["Do five SQL exercises by next week", SQL],
    ["Do five SQL exercises by the end of the month", SQL],
    ["The answers should be in before this weekend.", SQL],
    ["Rebuild the pipeline by next week", PIPELINE],
  ])("is flagged when nobody said it: %s", (text, evidence) => {
    expect(codes(text, evidence)).toEqual(["due_not_said"]);
  });

  it("gets a hint when it was said, but not in the cited turns", () => {
    expect(codes("Do five SQL exercises today", SQL)).toEqual(["due_not_cited"]);
  });

  it("needs no verb in a task", () => {
    expect(codes("Five SQL answers, pushed to the repo this week", SQL, true)).toEqual(["due_not_said"]);
    expect(codes("Five SQL answers that use the joins from today", SQL, true)).toEqual([]);
  });

  it("cannot be another task's", () => {
    expect(codes("Send notes on thresholds by Monday", NOTES)).toEqual(["due_of_other_task"]);
  });

  it.each([
    ["See you on Tuesday.", []],
    ["Well done today.", []],
    ["Good luck this week, and enjoy the weekend.", []],
    ["We will look at thresholds next week.", []],
    ["I look forward to seeing it next time.", []],
    ["Bring your questions next time.", []],
    ["The cleaning, due 2026-11-24, is still open.", []],
    ["She had not used SQL before today.", SQL],
    ["Rebuild the pipeline by Friday", PIPELINE],
    ["Rebuild the pipeline by 25 December", PIPELINE],
    ["Rebuild the pipeline by the end of this week", PIPELINE],
    ["I will send my notes today.", NOTES],
  ])("is not flagged in: %s", (text, evidence) => {
    expect(codes(text, evidence)).toEqual([]);
  });
});

describe("a greeting", () => {
  it.each(["Happy holidays, and Merry Christmas.", "Have a lovely Easter, and a Happy New Year."])(
    "names nobody: %s",
    (text) => {
      expect(codes(text, [])).toEqual([]);
    },
  );

  it("does not hide a name or a due date", () => {
    expect(codes("Merry Christmas to you and Priya.", [])).toEqual(["name_unsupported"]);
    expect(codes("Finish it by Christmas.", [])).toEqual(["name_unsupported"]);
  });
});
