import { describe, expect, it } from "vitest";
import { readTranscript } from "../../../shared/transcript/read.ts";

const linesOf = (input) => readTranscript(input).turns.map(({ speaker, text }) => `${speaker ?? ""}|${text}`);
const asNotes = (text) => text.split(/\n+/).map((line) => `|${line}`);
const stamp = (seconds) => new Date(seconds * 1000).toISOString().slice(11, 23);
const vtt = (...cues) =>
  `WEBVTT\n\n${cues.map(([start, text]) => `${stamp(start)} --> ${stamp(start + 1)}\n${text}`).join("\n\n")}`;

const TALK = ["Dana|How did it go?", "Maya|Quite well.", "Dana|Good.", "Maya|Thanks."];
const TYPED = TALK.map((turn) => turn.replace("|", ": ")).join("\n");
const TIMED = TALK.map((turn, at) => turn.replace("|", `  0:1${at}\n`)).join("\n\n");

describe("a mentor's own notes", () => {
  it.each([
    "Action items\n- Maya to rebuild it by Friday\n- I will send the link",
    "Action items:\nMaya: rebuild it by Friday\nDana: send the link",
    "Next steps:\n- rebuild it by Friday",
    "Homework\n- rebuild it by Friday",
  ])("stay below a typed conversation, with no speaker: %j", (notes) => {
    expect(linesOf(`${TYPED}\n\n${notes}`)).toEqual([...TALK, ...asNotes(notes)]);
    expect(readTranscript(`${TYPED}\n\n${notes}`).warnings).toEqual([]);
  });

  it("stay under any heading, without the summary and the footer among them", () => {
    const below = "## Blockers\nA slow laptop.\n## Summary\nA short call.\n## Notes\nTired.\n\nExported from Jotter";
    expect(linesOf(`${TYPED}\n${below}`)).toEqual([...TALK, ...asNotes("Blockers\nA slow laptop.\nNotes\nTired.")]);
  });

  it.each(["My notes\nShe was tired.", "Notes\nI owe her a link."])("stay below an export: %j", (notes) => {
    expect(linesOf(`${TIMED}\n\n${notes}`)).toEqual([...TALK, ...asNotes(notes)]);
  });

  it("are not an export's action items", () => {
    expect(linesOf(`${TIMED}\n\nAction items\nMaya to deploy it.`)).toEqual(TALK);
  });

  it.each([TYPED, TIMED])("stay under a divider", (talk) => {
    expect(linesOf(`${talk}\n\n---\nI owe her a link.`)).toEqual([...TALK, "|I owe her a link."]);
  });

  it("stay above a typed conversation", () => {
    expect(linesOf(`Action items\n- send the link\n\n${TYPED}`)).toEqual(["|- send the link", ...TALK]);
  });

  it("name no speaker in a list of versions", () => {
    const versions = ["Python:3.11", "Python:3.12", "Node:20", "Node:22"];
    expect(linesOf([TYPED, ...versions].join("\n")).at(-1)).toBe(`Maya|Thanks. ${versions.join(" ")}`);
  });
});

describe("real speech", () => {
  it("stays under headings that a summary would use", () => {
    const recap = "## Recap\nDana: Last week was the join.\nMaya: Yes, done on Monday.";
    const lines = linesOf(`${recap}\n## This week\n${TYPED}\n## Next steps\nDana: Rebuild it.\nMaya: Will do.`);
    expect([lines[0], ...lines.slice(-2)]).toEqual([
      "Dana|Last week was the join.",
      "Dana|Rebuild it.",
      "Maya|Will do.",
    ]);
  });

  it("stays when its last paragraph opens like a footer", () => {
    const last = "Recorded with OBS is fine for the demo.";
    expect(linesOf(`${TIMED}\n\n${last}`).at(-1)).toBe(`Maya|Thanks. ${last}`);
  });

  it("stays when a copy opens in mid-sentence with a number", () => {
    expect(linesOf(`so we dropped 3 columns and\n\n${TIMED}`)).toEqual(["|so we dropped 3 columns and", ...TALK]);
  });

  it.each([
    ["So you will send the notebook over to me by Friday?", "I will send the notebook over to you by Friday."],
    ["Can have the cleaned notebook pushed by Monday.", "Can't have the cleaned notebook pushed by Monday."],
    ["The README template and the notes are due on Thursday.", "The README template and the notes are due on Tuesday."],
    ["It is due by the end of the week.", "It is due by the end of the week?"],
    ["All right, see you next week.", "All right, see you next week."],
  ])("is no echo when it answers %j at once", (first, second) => {
    const input = vtt([1, "Maya: Hi."], [5, `Dana: ${first}`], [5.9, `Maya: ${second}`]);
    expect(linesOf(input)).toEqual(["Maya|Hi.", `Dana|${first}`, `Maya|${second}`]);
  });

  it("is no growing caption when two people start again", () => {
    const input = vtt([1, "Maya: No."], [3, "Maya: No, not that."], [5, "Dana: Okay."], [7, "Dana: Okay, this."]);
    expect(linesOf(input)).toEqual(["Maya|No. No, not that.", "Dana|Okay. Okay, this."]);
  });

  it("stays when it is said again after a pause, among growing captions", () => {
    const input = vtt([1, "Split"], [2, "Split it"], [3, "Split it first."], [50, "Split it first."]);
    expect(linesOf(input)).toEqual(["|Split it first.", "|Split it first."]);
  });
});

describe("the times of JSON segments", () => {
  it.each([
    ["seconds, after a long pause", [0, 2, 1500, 1503], 1500],
    ["seconds, in long silent segments", [0.5, 220.25, 220.25, 500.5], 220.25],
    ["milliseconds, in a short clip", [0, 150, 160, 300], 0.16],
    ["milliseconds, two hours in", [7_200_000, 7_200_400, 7_201_000, 7_201_700], 7201],
  ])("are read in %s", (_, [start, end, nextStart, nextEnd], expected) => {
    const segments = [
      { speaker: "A", text: "Hi there.", start, end },
      { speaker: "B", text: "Sorry, back.", start: nextStart, end: nextEnd },
    ];
    expect(readTranscript(JSON.stringify(segments)).turns[1].start).toBe(expected);
  });

  it("are kept for sentences in a language without spaces", () => {
    const segments = Array.from({ length: 22 }, (_, at) => ({ text: `今日は第${at}章を読みました`, start: at * 5 }));
    expect(readTranscript(JSON.stringify(segments)).turns.at(-1).start).toBe(105);
  });
});
