import { describe, expect, it } from "vitest";
import { checkNotes } from "../../../shared/checks/any-notes/check-notes.ts";
import { codesOf, mentor, student } from "./session.ts";

const TURNS = [
  mentor("How did the week go?"),
  student("I finished cleaning the loyalty data. That merged a hundred and twelve cards."),
  mentor("And what is the recall of the baseline?"),
  student("About thirty percent."),
  student("I haven't started the data dictionary."),
  mentor("Accuracy is the wrong ruler when the classes are uneven."),
  student("That makes sense."),
  mentor("Please rebuild the pipeline by Friday, and I'll send you my notes on cross-validation tonight."),
  student("Will do."),
  mentor("Good luck."),
  student("Thanks, bye."),
];
const checkLine = (text) => checkNotes(text, TURNS).claims[0];

describe("checking anyone's notes", () => {
  it("takes one claim from each line or bullet, and none from headings, rules or code", () => {
    const notes =
      "# Title\r\n\r\nOld title\n===\n**Topics**\nNext steps:\n- one\n  * **two**\n3. three\n- [x] four\\_b\n---\n```\ncode\n```\n> five\n```\nsix";
    expect(checkNotes(notes, TURNS).claims.map(({ text }) => text)).toEqual([
      "one",
      "two",
      "three",
      "four_b",
      "five",
      "six",
    ]);
    expect(checkNotes(" \n", TURNS)).toEqual({ claims: [] });
  });

  it.each([
    ["Maya completed the cleaning of the loyalty data and merged 112 cards.", 2],
    ["Baseline recall is 30%.", 3],
    ["Maya has not started the data dictionary.", 5],
    ["Dana explained that accuracy misleads with uneven classes.", 6],
    ["Maya will rebuild the pipeline by Friday (turn 8).", 8],
    ["- [ ] Maya Okafor: Rebuild the pipeline (due 2026-12-25)", 8],
    ["- [ ] Dana Whitfield: Send notes on cross-validation (due 2026-12-22)", 8],
    ['- [ ] Owner unclear: Rebuild the pipeline (due "by Friday")', 8],
  ])("passes %j and points at turn %i", (text, turn) => {
    const { flagged, reasons, turns } = checkLine(text);
    expect([flagged, reasons, turns[0]]).toEqual([false, [], turn]);
  });

  it.each(["Not discussed.", "None agreed."])("passes the placeholder %j", (text) => {
    expect(checkLine(text).flagged).toBe(false);
  });

  it.each([
    ["Maya merged 120 cards.", "number_unsupported"],
    ["Maya will rebuild the pipeline by Monday.", "date_unsupported"],
    ["- [ ] Maya Okafor: Clean the loyalty data (due 2026-12-25)", "date_unsupported"],
    ["Maya cleaned the loyalty data with Priya.", "name_unsupported"],
    ["Maya is moving abroad for a banking job.", "not_said"],
    ["Maya said that accuracy is the wrong ruler for uneven classes.", "wrong_speaker"],
    ["Dana will rebuild the pipeline.", "owner_mismatch"],
    ["Maya did not finish cleaning the loyalty data.", "reversed"],
    ["Maya has started the data dictionary.", "reversed"],
    ["Maya finished the data dictionary.", "reversed"],
    ["Therefore the pipeline needs rebuilding.", "reasoning_added"],
  ])("flags %j", (text, code) => {
    const { flagged, reasons } = checkLine(text);
    expect([flagged, codesOf(reasons)]).toEqual([true, [code]]);
  });

  it("does not hold the guide's percentage or earlier sessions' dates against this product's own notes", () => {
    const notes = [
      "Attendance: held",
      "- [x] Maya Okafor: Clean the loyalty data (due 2026-11-24)",
      "- [ ] Maya Okafor: Read about joins (due 2026-11-24) (open since 2026-11-17)",
      "- Customer Churn: 25% (Data cleaned)",
      "- Merged 120 cards (unconfirmed)",
    ];
    expect(checkNotes(notes.join("\n"), TURNS).claims.map(({ flagged }) => flagged)).toEqual([
      false,
      false,
      false,
      false,
      true,
    ]);
  });

  it("flags a worked-out date that falls on another weekday than was said", () => {
    const { claims } = checkNotes("- Rebuild the pipeline (due 2026-12-28)", [
      mentor("Rebuild the pipeline by Friday."),
    ]);
    expect(codesOf(claims[0].reasons)).toEqual(["date_unsupported"]);
  });
});

describe("an item that mentor-desk saved as replaced", () => {
  it("is skipped, as its words come from an earlier session", () => {
    const notes = "Attendance: held\n\n- Maya Okafor: Draw 12 wireframes in Figma (due 2026-11-24) (replaced)";
    const { claims } = checkNotes(notes, [{ speaker: "Dana Whitfield", text: "Let's drop that one." }]);
    expect(claims.map(({ flagged }) => flagged)).toEqual([false, false]);
  });
});

it("reads notes that were copied with no-break spaces or terminal colours like plain ones", () => {
  const turns = [{ speaker: "Maya", text: "I will rebuild the pipeline." }];
  const copied = "\u001b[32m-\u00a0Maya\u00a0will rebuild the pipeline.\u001b[0m";
  expect(checkNotes(copied, turns)).toEqual(checkNotes("- Maya will rebuild the pipeline.", turns));
});
