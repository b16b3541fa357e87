import { describe, expect, it } from "vitest";
import { readTranscript } from "../../../shared/transcript/read.ts";
import { flowed, pdfFile, printed } from "./pdf-file.ts";

const linesOf = ({ turns }) => turns.map(({ speaker, text }) => `${speaker ?? ""}|${text}`);
const pageOf = (...texts) => printed(flowed(texts));
const TALK = pageOf("Dana: Did the join work?", "José: It did.");

describe("a PDF", () => {
  it("has the fingerprint of the same words as text, and the caller's bytes stay whole", () => {
    const file = pdfFile([TALK]);
    expect(readTranscript(file)).toEqual(readTranscript("Dana: Did the join work?\nJosé: It did."));
    expect(file).toEqual(pdfFile([TALK]));
  });

  it("loses page headers and numbers in the middle of a turn, and says so", () => {
    const pages = [
      ["Dana Whitfield  0:03", "How was it?", "", "Maya Okafor  0:09", "I dropped the"],
      ["duplicates.", "", "Dana Whitfield  0:15", "Good."],
    ].map((texts, at) => printed([["Weekly mentoring", 40], ...flowed(texts), [`Page ${at + 1} of 2`, 760]]));
    const read = readTranscript(pdfFile(pages));
    expect(linesOf(read)).toEqual([
      "Dana Whitfield|How was it?",
      "Maya Okafor|I dropped the duplicates.",
      "Dana Whitfield|Good.",
    ]);
    expect(read.warnings).toEqual([{ code: "text_skipped", message: expect.stringContaining('"Weekly mentoring"') }]);
  });

  it("loses the day of printing that a browser puts on a single page", () => {
    const margins = printed([
      ["12/25/26, 9:00 AM  Weekly export", 22, 8],
      ["about:blank  1/1", 775, 8],
    ]);
    expect(linesOf(readTranscript(pdfFile([`${margins}\n${TALK}`])))).toEqual([
      "Dana|Did the join work?",
      "José|It did.",
    ]);
  });

  it("keeps a turn's heading that happens to open every page", () => {
    const pages = [1, 2].map((at) =>
      printed([[`Dana  0:${at}0`, 40], ...flowed(["Go on.", "", `Maya  0:${at}5`, "Yes."])]),
    );
    expect(linesOf(readTranscript(pdfFile(pages)))).toEqual(["Dana|Go on.", "Maya|Yes.", "Dana|Go on.", "Maya|Yes."]);
  });

  it("joins wrapped lines of notes, and no others", () => {
    const wrapped = ["She rebuilt the whole pipeline this week and then checked it again with cross-", "validation"];
    expect(linesOf(readTranscript(pdfFile([pageOf(...wrapped, "Send the link")])))).toEqual([
      `|${wrapped.join("")}`,
      "|Send the link",
    ]);
  });

  it("warns of a page without text among others", () => {
    expect(readTranscript(pdfFile([TALK, "0 0 9 9 re f"])).warnings[0].message).toContain("page 2");
  });

  it("is read although it holds a script that never ends", () => {
    const catalog = "/OpenAction << /S /JavaScript /JS (while\\(true\\){}) >>";
    expect(readTranscript(pdfFile([TALK], { catalog })).turns).toHaveLength(2);
  });

  const key = `<${"ab".repeat(32)}>`;
  const trailer = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`;
  it.each([
    ["such as a scan", "unsupported_format", () => pdfFile(["0 0 9 9 re f"])],
    ["with a password", "unsupported_format", () => pdfFile([TALK], { trailer })],
    ["damaged or cut short", "unsupported_format", () => pdfFile([TALK, TALK]).subarray(0, 400)],
    ["over 500 pages", "too_large", () => pdfFile(Array(501).fill(""))],
    ["too much memory", "too_large", () => pdfFile([Buffer.alloc(400 * 1024 * 1024, " ")])],
  ])("is refused with the words %j", (words, code, file) => {
    expect(() => readTranscript(file())).toThrow(
      expect.objectContaining({ code, message: expect.stringContaining(words) }),
    );
  });
});
