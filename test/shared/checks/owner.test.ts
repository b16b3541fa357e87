import { describe, expect, it } from "vitest";
import { checkOwner } from "../../../shared/checks/hints/owner.ts";
import { codesOf, groundingOf, line, mentor, student } from "./session.ts";

const BOTH = "Please rebuild the pipeline by Friday, and I'll send you my notes on cross-validation tonight.";
const unknown = { roles: new Map() };

describe("an action item's owner", () => {
  it.each([
    [mentor(BOTH), "rebuild the pipeline by Friday", "student"],
    [mentor(BOTH), "send you my notes", "mentor"],
    [student("I’m going to write the tests."), "going to write the tests", "student"],
    [student("Could you review my notebook?"), "review my notebook", "mentor"],
    [mentor("I'd like you to read chapter four."), "I'd like you to read chapter four", "student"],
    [mentor("Okay, so rebuild the pipeline this week."), "rebuild the pipeline", "student"],
    [mentor("I'll need you to rebuild the pipeline."), "I'll need you to rebuild the pipeline", "student"],
    [mentor("I'll ask you to rebuild the pipeline."), "I'll ask you to rebuild the pipeline", "student"],
    [mentor("I can send you the slides."), "I can send you the slides", "mentor"],
  ])("follows the quoted clause of %j: %s", (turn, quote, owner) => {
    const problems = (who) => codesOf(checkOwner(who, [{ turn: 1, quote }], groundingOf([turn])));
    expect(problems(owner)).toEqual([]);
    expect(problems(owner === "student" ? "mentor" : "student")).toEqual(["owner_mismatch"]);
    expect(problems("unclear")).toEqual([]);
  });

  it("goes by the task when one quote holds both people's", () => {
    const problems = (who) =>
      checkOwner(who, [{ turn: 1, quote: BOTH }], groundingOf([mentor(BOTH)]), "Rebuild the pipeline");
    expect(problems("student")).toEqual([]);
    expect(problems("mentor")).toEqual([
      {
        code: "owner_mismatch",
        message: "The words quoted from turn 1 make this the student's task, not the mentor's.",
      },
    ]);
  });

  it("is left alone when a known speaker's words show nothing", () => {
    const grounding = groundingOf([student("Voy a terminar el informe.")]);
    expect(checkOwner("student", [{ turn: 1, quote: "terminar el informe" }], grounding)).toEqual([]);
  });

  it("may be the student who repeats the homework as an order", () => {
    const grounding = groundingOf([student("Okay, rebuild the pipeline by Friday.")]);
    expect(checkOwner("student", [{ turn: 1, quote: "rebuild the pipeline" }], grounding)).toEqual([]);
  });

  it("is a guess when the task was left to somebody, until one of them takes it", () => {
    const grounding = groundingOf([
      mentor("Good. Somebody should ask the owner about the export."),
      student("Leave that with me."),
    ]);
    const floated = { turn: 1, quote: "ask the owner about the export" };
    expect(codesOf(checkOwner("student", [floated], grounding))).toEqual(["owner_guessed"]);
    expect(checkOwner("student", [floated, { turn: 2, quote: "Leave that with me" }], grounding)).toEqual([]);
  });

  it("is a guess when nobody knows who spoke", () => {
    const grounding = groundingOf([line(BOTH)], unknown);
    const evidence = [{ turn: 1, quote: "Please rebuild the pipeline" }];
    expect(codesOf(checkOwner("student", evidence, grounding))).toEqual(["owner_guessed"]);
    expect(checkOwner("unclear", evidence, grounding)).toEqual([]);
  });

  it.each([
    "Maya to rebuild the pipeline",
    "- maya to rebuild the pipeline",
    "Action: Maya will rebuild the pipeline",
    "Maya will containerize the pipeline",
    "Maya, can you rebuild the pipeline?",
    "Student to rebuild the pipeline",
  ])("is not a guess when the words name the owner: %s", (text) => {
    const problems = (who) => codesOf(checkOwner(who, [{ turn: 1, quote: text }], groundingOf([line(text)], unknown)));
    expect(problems("student")).toEqual([]);
    expect(problems("mentor")).toEqual(["owner_mismatch"]);
  });
});
