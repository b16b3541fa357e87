import { describe, expect, it } from "vitest";
import { checkDone } from "../../../shared/checks/flags/finished-work.ts";
import { checkMilestone } from "../../../shared/checks/hints/milestone.ts";
import { codesOf, groundingOf, mentor, student } from "./session.ts";

describe("an item that is called done", () => {
  const codes = (said, quote = said) =>
    codesOf(checkDone("Write a data dictionary", [{ turn: 1, quote }], groundingOf([student(said)])));

  it.each([
    ["I never got to the data dictionary, sorry."],
    ["I never got to the data dictionary.", "got to the data dictionary"],
    ["I finished cleaning the data, but the data dictionary isn't done."],
    ["I still need to write the dictionary."],
    ["No, I haven't."],
  ])("is flagged on %j", (said, quote = said) => {
    expect(codes(said, quote)).toEqual(["not_done"]);
  });

  it.each([
    "I wrote the data dictionary, but I haven't cleaned the data.",
    "I hadn't started the data dictionary on Monday, but I finished it last night.",
    "I didn't have any trouble with the data dictionary.",
    "The data dictionary didn't take long.",
    "It's in the README now, though I never found the owner's glossary.",
  ])("passes on %j", (said) => {
    expect(codes(said)).toEqual([]);
  });
});

describe("a milestone", () => {
  const codes = (name, said, asked = "Hello.") =>
    codesOf(checkMilestone(name, [{ turn: 2, quote: said }], groundingOf([mentor(asked), student(said)])));

  it("gets a hint when its quote is about something else", () => {
    expect(codes("Results presented", "See you next week.")).toEqual(["milestone_not_shown"]);
  });

  it.each([
    ["Results presented", "The presentation went well."],
    ["Site deployed", "It went live on Sunday."],
    ["Wireframes drawn", "Yes, all of them, on Sunday.", "Did you finish the wireframes?"],
    ["Results presented", "Ya le enseñé todo a la dueña."],
  ])("%s passes on %j", (name, said, asked = undefined) => {
    expect(codes(name, said, asked)).toEqual([]);
  });
});
