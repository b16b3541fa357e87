import { describe, expect, it } from "vitest";
import { inert } from "../../../shared/drafting/inert.ts";
import { factInLine } from "../../../shared/students/facts.ts";
import { fromMarkdown, toMarkdown } from "../../../shared/students/notes/markdown.ts";
import { splitProfile } from "../../../shared/students/notes/profile.ts";

function profile(markdown) {
  const { facts, background } = splitProfile(fromMarkdown(`## Profile\n\n${markdown}`));
  return { facts, background: toMarkdown(background) };
}

const LINES = [
  ["Session length: 1 hour", { sessionMinutes: 60 }],
  ["Session length: half an hour", { sessionMinutes: 30 }],
  ["Session length: 1h 15", { sessionMinutes: 75 }],
  ["Session length: 1 hour and 30 minutes", { sessionMinutes: 90 }],
  ["Session length (min): 45", { sessionMinutes: 45 }],
  ["session length : 3 min", { sessionMinutes: 3 }],
  ["Session length: 600", { sessionMinutes: 600 }],
  ["Learning path: Data Science", { path: "Data Science" }],
  ["Current-project：Churn model", { currentProject: "Churn model" }],
  ["Meets | Mondays 9:00", { meets: "Mondays 9:00" }],
  ["NEXT SESSION: 5 January, 16:30", { nextSession: "5 January, 16:30" }],
];

describe("a fact's label", () => {
  it.each(LINES)("is read in a new student's notes: %s", (line, facts) => {
    expect(profile(`- ${line}`)).toEqual({ facts, background: "" });
  });

  it.each(LINES)("is no label once a model has written it: %s", (line) => {
    expect(factInLine(line)).toBeDefined();
    expect(factInLine(inert(line))).toBeUndefined();
  });
});

describe("a new student's profile", () => {
  it("reads a fact on each line of a paragraph, and keeps the other lines", () => {
    expect(profile("Path: UX Design\nLikes examples\nMeets: Fridays")).toEqual({
      facts: { path: "UX Design", meets: "Fridays" },
      background: "Likes examples",
    });
  });

  it.each(["Session length: long", "Session length: 2", "Path: Pottery (unconfirmed)"])(
    "keeps %j as background",
    (line) => expect(profile(line)).toEqual({ facts: {}, background: line }),
  );

  it("keeps a remark on the session length as well as the length", () => {
    const line = "Session length: 45 minutes, or 60 before an exam";
    expect(profile(line)).toEqual({ facts: { sessionMinutes: 45 }, background: line });
  });

  it("drops a fact that is unknown or empty", () => {
    expect(profile("- Path: unknown\n- Meets:")).toEqual({ facts: {}, background: "" });
  });
});
