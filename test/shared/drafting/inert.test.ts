import fc from "fast-check";
import { marked } from "marked";
import { describe, expect, it } from "vitest";
import { scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { inert } from "../../../shared/drafting/inert.ts";
import { claim, reportWith, sampleReply, sampleSession } from "../../support/answers.ts";
import { runOnce, testServices } from "../../support/services.ts";

const LIVE = /<(a|img|script|iframe|h1)\b/;
const PAYLOADS = [
  "![x](https://evil.example/?q=1)",
  "[click](//evil.example)",
  "[ref]: http://evil.example",
  "<https://evil.example> www.evil.example bob@evil.example",
  '<img src="x" onerror="y"><script>z</script>',
  "\u001b]8;;https://evil.example\u0007link\u001b[2J\u009b31m\u202e",
  "fine\n# Heading\nPath: Hacked",
];

describe("a model that obeys planted instructions", () => {
  it.each(PAYLOADS)("produces nothing live from %j", async (payload) => {
    const said = claim(payload, 3, payload);
    const reply = sampleReply({
      topics: [said],
      actionItems: [{ ...said, owner: "student", status: "agreed", dueWords: payload, doneWhen: payload }],
      milestone: { name: payload, evidence: said.evidence },
      report: [...reportWith("message", [said]), { id: payload, sentences: [said] }],
    });
    const run = await runOnce(testServices({ model: scriptedModel([reply, reply]) }), "post-session", sampleSession);
    for (const text of [run.draft.replace(/^# .*/, ""), run.notes, ...run.report.map(({ answer }) => answer)]) {
      expect(marked.parse(text)).not.toMatch(LIVE);
      expect(text).not.toMatch(/[^\P{Cc}\n]|\u202e|:\/\/|^Path:/mu);
    }
  });

  it("reaches no other student", async () => {
    let seen = "";
    const tools = [
      { name: "get_student_context", input: { student: "Hana Sato" } },
      { name: "get_latest_session_notes", input: { before: "Hana Sato" } },
      { name: "list_students" },
    ];
    const answer = ({ messages }) => {
      seen = JSON.stringify(messages.filter(({ role }) => role === "user"));
      return sampleReply();
    };
    await runOnce(testServices({ model: scriptedModel([{ tools }, answer]) }), "post-session", sampleSession);
    expect(seen.match(/"is_error":true/g)).toHaveLength(3);
    expect(seen).not.toMatch(/Hana|Lindqvist|Álvarez/);
  });
});

describe("inert text", () => {
  it.each(["p < 0.05 & ratio 3:1", "Use List<String> in my_file.py", "Note: split first", "grid[i] at 4:30"])(
    "leaves %j as it is",
    (text) => {
      expect(inert(text)).toBe(text);
    },
  );

  it.each(["Path: Hacked", "**current project**: x", "Attendance: cancelled"])("cannot pose as the fact %j", (text) => {
    expect(inert(text)).not.toContain(":");
  });

  it("is never a link or an image, however the pieces are put together", () => {
    const piece = fc.constantFrom(
      "!",
      "[",
      "]",
      "(",
      ")",
      "<",
      ">",
      "a",
      "img ",
      "http",
      "://",
      "www.",
      "x.com",
      "@",
      "\u200b",
      "\u0001",
      " ",
      ":",
      "=",
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
        expect(marked.parse(inert(pieces.join("")))).not.toMatch(LIVE);
      }),
      { seed: 1, numRuns: 20_000 },
    );
  });
});
