import { describe, expect, it } from "vitest";
import { identifySpeakers } from "../../../shared/transcript/speakers.ts";

function identify(labels, { student = "Maya Okafor", otherStudents = ["Leo Park"] } = {}) {
  const turns = labels.map((speaker) => ({ speaker, text: "Hello." }));
  const { roles, warnings, otherStudent } = identifySpeakers(turns, { student, otherStudents });
  return { roles: labels.map((label) => roles.get(label)), codes: warnings.map((each) => each.code), otherStudent };
}

describe("finding the student", () => {
  it.each([
    "MAYA OKAFOR",
    "Máya Ọkafor",
    "maya",
    "Okafor, Maya",
    "Maya O.",
    "M. Okafor",
    "Maya A. Okafor",
    "Maya Okafor (she/her)",
    "Maya she/her",
    "Maya’s iPhone",
    "Mayas iPad (2)",
    "iPhone de Maya",
    "iPhone (Maya)",
    "Maya Okafor | Acme",
    "Acme Labs - Maya Okafor",
    "Maya @ Acme",
    "Maya 🌻",
    "maya.okafor@example.com",
    "mokafor92",
    "Student",
    "Maya (student)",
  ])("knows %j, and the one other person as the mentor", (label) => {
    expect(identify(["Dana Whitfield", label])).toEqual({ roles: ["mentor", "student"], codes: [] });
  });

  it.each([
    ["王小明", "王 小明"],
    ["Майя", "Майя Иванова"],
    ["Alex Rivera", "Alexander Rivera"],
    ["Jose Garcia", "José García López"],
    ["Chris' iPhone", "Chris Bell"],
    ["Li", "Li Na"],
  ])("knows %j as %s", (label, student) => {
    expect(identify(["Dana Whitfield", label], { student }).roles).toEqual(["mentor", "student"]);
  });

  it("does not take another Maya for her", () => {
    const result = identify(["Dana Whitfield", "Maya Lindqvist"]);
    expect(result).toEqual({ roles: [undefined, undefined], codes: ["student_not_identified"] });
  });

  it("follows both across a change of label", () => {
    const { roles } = identify(["Dana Whitfield", "Maya Okafor", "Dana", "Maya's iPhone"]);
    expect(roles).toEqual(["mentor", "student", "mentor", "student"]);
  });

  it("names no mentor when two other people speak", () => {
    expect(identify(["Dana Whitfield", "Maya", "Sam Reyes"]).roles).toEqual([undefined, "student", undefined]);
  });

  it("does not count a note-taking bot as a person", () => {
    expect(identify(["Dana", "Maya", "Fireflies.ai Notetaker"]).roles).toEqual(["mentor", "student", undefined]);
  });

  it.each([
    [["Maya", "Maya Okafor"]],
    [["Maya Lindqvist", "Maya Okafor"]],
    [["Maya (Mentor)", "Maya"]],
    [["Mentor", "Mentee"]],
  ])("tells the mentor from the student in %j", (labels) => {
    expect(identify(labels).roles).toEqual(["mentor", "student"]);
  });
});

describe("unnamed speakers", () => {
  it("are quoted in the warning", () => {
    const turns = ["Me", "Them"].map((speaker) => ({ speaker, text: "Hello." }));
    const { warnings } = identifySpeakers(turns, { student: "Maya Okafor", otherStudents: [] });
    expect(warnings[0].message).toContain('The speakers are not named ("Me", "Them")');
  });

  it.each([[["Me", "Them"]], [["SPEAKER_01", "SPEAKER_00"]], [["Speaker A", "Unknown Speaker"]], [[null, "iPhone"]]])(
    "gives %j no role, and says so",
    (labels) => {
      expect(identify(labels)).toEqual({ roles: [undefined, undefined], codes: ["speakers_unnamed"] });
    },
  );

  it("keeps the student's role beside an unnamed speaker", () => {
    expect(identify(["Me", "Maya"])).toEqual({ roles: [undefined, "student"], codes: ["speakers_unnamed"] });
  });
});

describe("another student's transcript", () => {
  const otherStudents = ["Leo Park", "Maya Chen", "Dana Ruiz"];

  it.each([
    [["Dana Whitfield", "Leo Park"], "Leo Park"],
    [["Dana Whitfield", "leo"], "Leo Park"],
    [["Me", "Leo"], "Leo Park"],
    [["Mentor", "Leo (student)"], "Leo Park"],
    [["Dana", "Leo Park"], "Leo Park"],
    [["Dana Whitfield", "Maya Chen"], "Maya Chen"],
    [["Dana Whitfield", "Maya C."], "Maya Chen"],
    [["Maya", "Leo Park"], "Leo Park"],
  ])("is noticed in %j", (labels, name) => {
    expect(identify(labels, { otherStudents }).otherStudent).toBe(name);
  });

  it.each([
    [["Dana", "Maya Okafor"]],
    [["Dana", "Speaker 2"]],
    [["Dana", "Student"]],
    [["Dana Whitfield", "MJ"]],
    [["Dana Whitfield", "Maya Okafor", "Leo Park"]],
  ])("is not claimed for %j", (labels) => {
    expect(identify(labels, { otherStudents }).otherStudent).toBeUndefined();
  });

  it("accepts a first name that two students share, with a warning", () => {
    const result = identify(["Dana Whitfield", "Maya"], { otherStudents });
    expect(result).toEqual({ roles: ["mentor", "student"], codes: ["speaker_name_shared"] });
  });

  it("does not make a second student the mentor", () => {
    expect(identify(["Leo Park", "Maya Okafor"]).roles).toEqual([undefined, "student"]);
  });

  it("finds the one among a thousand who share a first name", () => {
    const letters = (number) => [...String(number)].map((digit) => "abcdefghij"[digit]).join("");
    const many = Array.from({ length: 1000 }, (_, at) => `Leo X${letters(at)}`);
    expect(identify(["Dana Whitfield", many[731]], { otherStudents: many }).otherStudent).toBe(many[731]);
  });
});
