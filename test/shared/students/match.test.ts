import { describe, expect, it } from "vitest";
import { studentIdOf } from "../../../shared/base/ids.ts";
import { findStudent } from "../../../shared/students/match.ts";

const names = [
  "Maya Okafor",
  "Maya Lindqvist",
  "José Álvarez",
  "Søren O'Neil-Berg",
  "Ana",
  "Ana Silva",
  "Ana Silva Costa",
  "王小明",
];
const aliases = { "Maya Okafor": ["MJ", "Sunny"], "Maya Lindqvist": ["Sunny", "José", "Little Bee"] };
const roster = names.map((name) => ({ name, id: studentIdOf(name), facts: { aliases: aliases[name] } }));

function outcome(sought) {
  try {
    return findStudent(roster, sought).name;
  } catch ({ code, candidates }) {
    return `${code}: ${candidates.map(({ name }) => name).join(", ")}`;
  }
}

describe("finding a student", () => {
  it.each([
    ["  maya   OKAFOR ", "Maya Okafor"],
    ["jose", "José Álvarez"],
    ["Jose\u0301 Alvarez", "José Álvarez"],
    ["soren o’neil", "Søren O'Neil-Berg"],
    ["王 小明", "王小明"],
    ["Ana Silva", "Ana Silva"],
    [studentIdOf("Ana").toUpperCase(), "Ana"],
    ["mj", "Maya Okafor"],
    ["little bee", "Maya Lindqvist"],
    ["Sunny", "student_ambiguous: Maya Okafor, Maya Lindqvist"],
    ["Little", expect.stringMatching(/^student_not_found/)],
    ["Maya", "student_ambiguous: Maya Okafor, Maya Lindqvist"],
    ["Ana", "student_ambiguous: Ana, Ana Silva, Ana Silva Costa"],
    ["Maya Okafur", "student_not_found: Maya Okafor"],
    ["Okafor", "student_not_found: Maya Okafor"],
    ["Jose Alv", "student_not_found: José Álvarez"],
    ["?", `student_not_found: ${names.join(", ")}`],
  ])("gives the right answer for %j", (sought, expected) => {
    expect(outcome(sought)).toEqual(expected);
  });

  it("says how to add a student who is not found", () => {
    expect(() => findStudent(roster, "Zed")).toThrow("`mentor students add`");
  });
});
