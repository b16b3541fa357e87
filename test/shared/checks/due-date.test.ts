import { afterEach, describe, expect, it, vi } from "vitest";
import { resolveDue as resolveTaskDue } from "../../../shared/checks/check-due-date.ts";
import { findDueWords } from "../../../shared/checks/language/due-phrases.ts";
import { codesOf, cues, groundingOf, mentor, student } from "./session.ts";

/** For a task that is worded as its first quote is. */
const resolveDue = (words, evidence, grounding) =>
  resolveTaskDue(words, { text: evidence[0].quote, evidence }, grounding);

function due(words, { sessionDate = "2026-12-22", said = words } = {}) {
  const grounding = groundingOf([mentor(`Please rebuild the pipeline ${said}.`)], { sessionDate });
  return resolveDue(words, [{ turn: 1, quote: "rebuild the pipeline" }], grounding);
}

describe("a due date said on Tuesday 22 December 2026", () => {
  afterEach(() => vi.unstubAllEnvs());

  it.each([
    ["by Friday", "2026-12-25"],
    ["by Fri", "2026-12-25"],
    ["this Friday at the latest", "2026-12-25"],
    ["by end of day Friday", "2026-12-25"],
    ["on Monday morning", "2026-12-28"],
    ["next Monday", "2026-12-28"],
    ["by Tuesday", "2026-12-29"],
    ["Friday next week", "2027-01-01"],
    ["a week from Friday", "2027-01-01"],
    ["tonight", "2026-12-22"],
    ["this evening", "2026-12-22"],
    ["tomorrow at 9", "2026-12-23"],
    ["the day after tomorrow", "2026-12-24"],
    ["in two weeks", "2027-01-05"],
    ["within 3 days", "2026-12-25"],
    ["in a fortnight", "2027-01-05"],
    ["end of the month", "2026-12-31"],
    ["by the end of February", "2027-02-28"],
    ["the 15th", "2027-01-15"],
    ["by the twenty-eighth", "2026-12-28"],
    ["Friday the 8th", "2027-01-08"],
    ["by January 5", "2027-01-05"],
    ["by the 3rd of May", "2027-05-03"],
    ["by 28/12", "2026-12-28"],
    ["2027-01-04", "2027-01-04"],
  ])("%j is %s", (words, date) => {
    expect(due(words)).toEqual({ date, problems: [] });
  });

  it.each([
    "next time",
    "soon",
    "next week",
    "by the end of the week",
    "over the weekend",
    "in a few days",
    "next Friday",
    "Thursday or Friday",
    "after Friday",
    "the day before Friday",
    "every Monday",
    "by 3/4",
    "in March",
    "para el viernes",
    "before the second milestone",
  ])("%j names no single day", (words) => {
    expect(due(words)).toEqual({ problems: [] });
  });

  it.each([
    ["by February 30", "due_impossible"],
    ["Friday the 28th", "due_impossible"],
    ["yesterday", "due_past"],
    ["last Friday", "due_past"],
    ["by December 1", "due_past"],
    ["by 2025-03-01", "due_past"],
  ])("%j is a problem", (words, code) => {
    const { date, problems } = due(words);
    expect([date, codesOf(problems)]).toEqual([undefined, [code]]);
  });

  it("may have been said with a hesitation", () => {
    expect(due("by Friday", { said: "by, um, Friday" })).toEqual({ date: "2026-12-25", problems: [] });
  });

  it("cannot be that of another task in the same sentence", () => {
    const quote = "Please rebuild the pipeline by Friday, and I'll send you my notes tonight.";
    const codes = (words) =>
      codesOf(
        resolveTaskDue(
          words,
          { text: "Rebuild the pipeline", evidence: [{ turn: 1, quote }] },
          groundingOf([mentor(quote)]),
        ).problems,
      );
    expect([codes("by Friday"), codes("tonight")]).toEqual([[], ["due_of_other_task"]]);
  });

  it("must have been said", () => {
    expect(due("by Monday", { said: "by Friday" })).toEqual({
      problems: [{ code: "due_not_said", message: 'The due date "by Monday" is not in the transcript.' }],
    });
  });

  it("is read with the words that the model left off", () => {
    expect(due("Friday", { said: "by next Friday" })).toEqual({ problems: [] });
    expect(due("by Friday", { said: "by Friday next week" }).date).toBe("2027-01-01");
    expect(due("tomorrow", { said: "the day after tomorrow" }).date).toBe("2026-12-24");
  });

  it("cannot be borrowed from another task in the same turn", () => {
    const grounding = groundingOf([
      mentor("Please rebuild the pipeline by Friday, and I'll send you my notes tonight."),
    ]);
    const evidence = [{ turn: 1, quote: "Please rebuild the pipeline" }];
    expect(codesOf(resolveDue("tonight", evidence, grounding).problems)).toEqual(["due_of_other_task"]);
    expect(resolveDue("by Friday", evidence, grounding).date).toBe("2026-12-25");
  });

  it("is not the day of the next meeting", () => {
    const due = (said) =>
      resolveDue(
        "next week",
        [
          { turn: 1, quote: "write the tests" },
          { turn: 2, quote: said },
        ],
        groundingOf([student("I'll write the tests."), mentor(said)]),
      );
    expect(codesOf(due("See you next week").problems)).toEqual(["due_of_other_task"]);
    expect(due("Before I see you next week").problems).toEqual([]);
  });

  describe("that the next turns discuss", () => {
    const asked = "Please rebuild the pipeline by Friday";
    const after = (...turns) =>
      codesOf(
        resolveDue("by Friday", [{ turn: 1, quote: asked }], groundingOf([mentor(`${asked}.`), ...turns])).problems,
      );

    it.each([
      ["Friday's tight, I have double shifts. Could we say Monday?", "Monday is fine."],
      ["Can we push the pipeline to Monday?", "Sure."],
      ["Sure.", "Actually, make it Monday."],
    ])("has changed after %j, %j", (first, second) => {
      expect(after(student(first), mentor(second))).toEqual(["due_changed"]);
    });

    it.each([
      ["Could we say Monday?", "No, it blocks the rest."],
      ["Could we say Monday?", "I do need it by Friday."],
      ["Can we move our next meeting to Monday?", "Sure."],
      ["Can we push the slides to Monday?", "Sure."],
      ["Sure. I'll write the README too.", "For that, let's say Monday."],
      ["Sure.", "And when can you do the slides?"],
    ])("is unchanged after %j, %j", (first, second) => {
      expect(after(student(first), mentor(second))).toEqual([]);
    });
  });

  it("may be in the cue that the quote runs into", () => {
    const grounding = groundingOf(cues("please rebuild the", "pipeline by Friday"));
    expect(resolveDue("by Friday", [{ turn: 1, quote: "rebuild the pipeline" }], grounding).date).toBe("2026-12-25");
  });

  it.each(["Pacific/Kiritimati", "Pacific/Pago_Pago", "America/Santiago"])("is the same on a machine in %s", (zone) => {
    vi.stubEnv("TZ", zone);
    expect(
      ["tonight", "tomorrow", "in two weeks"].map((words) => due(words, { sessionDate: "2026-09-05" }).date),
    ).toEqual(["2026-09-05", "2026-09-06", "2026-09-19"]);
  });
});

describe("a due date's words in a sentence", () => {
  it.each([
    ["Rebuild it by Friday, please.", "by Friday"],
    ["I'll send Monday's slides tomorrow morning.", "tomorrow morning"],
    ["Fix the bug from Monday before our next session.", "before our next session"],
    ["Have it ready by the end of the month.", "by the end of the month"],
    ["Send it by the 15th.", "by the 15th"],
    ["Read the second chapter.", undefined],
    ["I sat in the sun last Friday.", undefined],
    ["Use an 80/20 split, it may help.", undefined],
  ])("%j: %s", (sentence, words) => {
    expect(findDueWords(sentence)).toBe(words);
  });
});
