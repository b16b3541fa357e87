import { describe, expect, it } from "vitest";
import { identifySpeakers } from "../../../shared/transcript/speakers.ts";

function identify(labels, { student = "Maya Okafor", otherStudents = ["Leo Park"], ...known } = {}) {
  const turns = labels.map((speaker) => ({ speaker, text: "Hello." }));
  const { roles, warnings, otherStudent } = identifySpeakers(turns, { student, otherStudents, ...known });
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

const BOTH = { roles: ["mentor", "student"], codes: [] };

describe("a student's aliases", () => {
  const tomasz = {
    student: "Tomasz Wiśniewski",
    aliases: ["Tomek", "Big T", "Mum's iPad", "Galaxy S21", "🦊", "Coach T"],
  };

  it.each([
    "Tomek",
    "TOMEK W.",
    "Tomek Wisniewski",
    "Tomek's iPhone",
    "Big T",
    "Mum’s iPad",
    "Galaxy S21",
    "🦊",
    "Coach T",
  ])("make %j the student", (label) => expect(identify(["Dana Whitfield", label], tomasz)).toEqual(BOTH));

  it("do not fit someone with another surname", () => {
    expect(identify(["Dana Whitfield", "Tomek Nowak"], tomasz).roles).toEqual([undefined, undefined]);
  });

  it("win over another student's first name, with a warning", () => {
    const result = identify(["Dana Whitfield", "Tomek"], { ...tomasz, otherStudents: ["Tomek Nowak"] });
    expect(result).toEqual({ ...BOTH, codes: ["speaker_name_shared"] });
  });

  it.each([
    ["Me", "Them"],
    ["Them", "Me"],
  ])("make %j the mentor when they include %j", (mentor, alias) => {
    expect(identify([mentor, alias], { aliases: [alias] })).toEqual(BOTH);
  });

  it("leave Me and Them alone when they include neither", () => {
    expect(identify(["Me", "Them"], tomasz)).toEqual({ roles: [undefined, undefined], codes: ["speakers_unnamed"] });
  });

  it("show another student's transcript, unless the alias names nobody", () => {
    const otherStudents = [{ name: "Tomasz Wiśniewski", aliases: ["Tomek", "Them"] }];
    expect(identify(["Dana Whitfield", "Tomek"], { otherStudents }).otherStudent).toBe("Tomasz Wiśniewski");
    expect(identify(["Me", "Them"], { otherStudents, mentorNames: ["Dana"] })).toEqual(BOTH);
  });
});

describe("the mentor's names", () => {
  const dana = { mentorNames: ["DW Coaching", "Dana Whitfield"], otherStudents: ["Leo Park", "Dana Ruiz", "Dana"] };

  it.each([
    [["Me", "Them"]],
    [["Microphone", "System audio"]],
    [["You", "Maya"]],
    [["Dana", "MJ"]],
    [["Dana's iPad", "Speaker 2"]],
    [["DW Coaching", "iPhone"]],
    [["Mentor", "Speaker 2"]],
    [["Dana Whitfield", "Me"]],
  ])("settle %j", (labels) => expect(identify(labels, dana)).toEqual(BOTH));

  it("settle a nickname that is not yet an alias", () => {
    expect(identify(["Dana", "Tomek W."], { ...dana, student: "Tomasz Wiśniewski" })).toEqual(BOTH);
  });

  it.each(["Priya", "Sam Reyes", "Maya Lindqvist"])("make %j the student, with a warning", (label) => {
    expect(identify(["Dana", label], dana)).toEqual({ ...BOTH, codes: ["student_not_identified"] });
  });

  it.each([
    [
      ["Dana", "Maya", "Sam Reyes"],
      ["mentor", "student", undefined],
    ],
    [
      ["Me", "Maya", "Sam Reyes"],
      ["mentor", "student", undefined],
    ],
    [
      ["Dana Whitfield", "Dana", "MJ", "MJ's iPad"],
      ["mentor", "mentor", "student", "student"],
    ],
    [
      ["Dana", "MJ", "Sam Reyes"],
      ["mentor", undefined, undefined],
    ],
    [
      ["Dana", "Speaker 2", "Speaker 3"],
      ["mentor", undefined, undefined],
    ],
    [
      ["Dana", "MJ", "Speaker 3"],
      ["mentor", undefined, undefined],
    ],
    [
      ["Speaker 1", "Speaker 2"],
      [undefined, undefined],
    ],
    [
      ["Me", "You"],
      [undefined, undefined],
    ],
  ])("give %j the roles %j", (labels, roles) => expect(identify(labels, dana).roles).toEqual(roles));

  it.each([
    [["Dana", "Leo"], "Leo Park"],
    [["Me", "Leo"], "Leo Park"],
    [["Dana", "Dana Ruiz"], "Dana Ruiz"],
  ])("do not hide another student in %j", (labels, name) => {
    expect(identify(labels, dana).otherStudent).toBe(name);
    expect(identify(labels, { ...dana, mentorNames: ["Dana"] }).otherStudent).toBe(name);
  });

  it("do not make the mentor's second label the student", () => {
    const { roles } = identify(["Dana Whitfield", "Dana's iPad"], { mentorNames: ["Dana Whitfield"] });
    expect(roles).toEqual(["mentor", undefined]);
  });

  it("do not choose between two people of the mentor's first name", () => {
    const { roles } = identify(["Dana Whitfield", "Dana Smith", "Maya"], { mentorNames: ["Dana"] });
    expect(roles).toEqual([undefined, undefined, "student"]);
  });

  it.each([
    [
      ["Maya Lindqvist", "Maya"],
      ["mentor", "student"],
    ],
    [
      ["Maya", "Maya Okafor"],
      ["mentor", "student"],
    ],
    [
      ["Me", "Maya"],
      ["mentor", "student"],
    ],
    [
      ["Maya", "Speaker 2"],
      [undefined, undefined],
    ],
    [
      ["Maya", "MJ"],
      [undefined, undefined],
    ],
  ])("give %j the roles %j when mentor and student are both Maya", (labels, roles) => {
    expect(identify(labels, { mentorNames: ["Maya Lindqvist", "Maya"] }).roles).toEqual(roles);
  });

  it("yield to an alias that says who recorded, unless both claim the label", () => {
    expect(identify(["Them", "Me"], { ...dana, aliases: ["Me"] })).toEqual(BOTH);
    expect(identify(["Them", "Me"], { mentorNames: ["Me"], aliases: ["Me"] }).roles).toEqual([undefined, undefined]);
  });
});

it.each([[["Me", "Them"]], [["Speaker 1", "Speaker 2"]], [["Dana", "MJ"]]])(
  "the warning for %j says how to settle it",
  (labels) => {
    const turns = labels.map((speaker) => ({ speaker, text: "Hello." }));
    const [{ message }] = identifySpeakers(turns, { student: "Maya Okafor", otherStudents: [] }).warnings;
    expect(message).toContain("MENTOR_NAME");
    expect(message).toContain('mentor students set "Maya Okafor" aliases=');
  },
);
