import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { readForRun, readTranscript } from "../../../shared/transcript/read.ts";
import { MAX_UPLOAD_BYTES } from "../../../shared/transcript/upload-limit.ts";
import { wordFile, wordFileOf } from "./word-file.ts";

const refusal = (code, words = "") => expect.objectContaining({ code, message: expect.stringContaining(words) });
const binary = (text) => Buffer.from(text, "latin1");
const zipOf = (name, text = "Dana: Hello.") => zipSync({ [name]: strToU8(text) }, { level: 0 });

describe("a file that is not a transcript", () => {
  const stored = zipOf("word/document.xml", "<w:document><w:p><w:t>Dana: Monday.</w:t></w:p></w:document>");

  it.each([
    ["a PDF", binary("%PDF-1.7\n")],
    ["an image", binary("\x89PNG\r\n\x1a\n")],
    ["an image", binary("\0\0\0\x18ftypheic")],
    ["an audio file", binary("ID3\x04\0\0")],
    ["an audio file", binary("\0\0\0\x20ftypM4A ")],
    ["a video", Buffer.concat([binary("\0\0\0\x20ftypisom"), Buffer.alloc(MAX_UPLOAD_BYTES)])],
    ["password-protected", binary("\xd0\xcf\x11\xe0\xa1\xb1")],
    ["a binary file", Uint8Array.from({ length: 999 }, (_, at) => (at * 37) % 256)],
    ["rich text", "{\\rtf1\\ansi Dana: Hello.}"],
    ["a web page", "<!DOCTYPE html><title>Sign in</title>"],
    ["a link", "https://example.com/rec/share/abc\n"],
    ["JSON that is damaged", '{"segments": [{"text": "Hel'],
    ["JSON, but", '{"name": "mentor-desk"}'],
    ["a zip archive", zipOf("session.txt")],
    ["an Excel workbook", zipOf("xl/workbook.xml")],
    ["a damaged Word", wordFile(["Dana: Hello."]).subarray(0, 120)],
    ["a damaged Word", zipOf("word/document.xml", "<w:document><w:p><w:t>Dana: Hel")],
    ["a damaged Word", binary(Buffer.from(stored).toString("latin1").replace("Monday", "Friday"))],
    ["a damaged Word", wordFileOf("<w:p><w:t>Dana: Hello.</w:t><w:del></w:p>")],
  ])("is refused as %s", (words, input) => {
    expect(() => readTranscript(input)).toThrow(refusal("unsupported_format", words));
  });

  it("may start with the same letters as a binary format", () => {
    expect(readTranscript(Buffer.from("ID3 trees came up today.")).turns).toHaveLength(1);
    expect(readTranscript(Buffer.from("PK: Hello.")).turns).toEqual([{ speaker: "PK", text: "Hello." }]);
  });
});

describe("a file with no speech", () => {
  it.each([
    "",
    " \n\u00a0\n",
    ":::\n---",
    "WEBVTT\nKind: captions\n\nNOTE nothing was said",
    "WEBVTT\n\n1\n00:01.000 --> 00:02.000\n\n2\n00:02.000 --> 00:03.000\n[Music]",
    '{"text": "", "segments": []}',
    "Dana Whitfield:\nMaya Okafor:",
    "Dana Whitfield  0:03\n\nTranscribed by https://otter.ai",
    "Check-in\nAttendees\nDana Whitfield\nTranscript\nMeeting ended after 00:00:09 👋",
    "Check-in\nMarch 10, 2026, 4:30PM\n9s\n\nDana Whitfield started transcription",
    "Meeting Title: Check-in\nDate: Mar 10\n\nTranscript:\n",
    "📝 Notes\nSummary\nThey reviewed a model.\nYou should review Gemini's notes to make sure they're accurate.",
    "Call\nVIEW RECORDING - 9 mins\n\nKey Takeaways\n- It runs.\n\nNext Steps\nDana: Send notes.\nMaya: Rebuild it.",
    "### Model\n\n- It runs\n\nChat with meeting transcript: https://notes.granola.ai/t/example",
  ])("is refused: %j", (input) => {
    expect(() => readTranscript(input)).toThrow(refusal("no_speech"));
  });
});

describe("limits", () => {
  it("refuses an upload by its bytes, whether it is a file or text", () => {
    expect(() => readTranscript(Buffer.alloc(MAX_UPLOAD_BYTES + 1, "a"))).toThrow(refusal("too_large", "4 MB"));
    expect(() => readTranscript("é".repeat(MAX_UPLOAD_BYTES / 2 + 1))).toThrow(refusal("too_large", "4 MB"));
  });

  it("refuses a zip that inflates too far, even if it declares a small size", () => {
    const bomb = Buffer.from(zipSync({ "word/document.xml": new Uint8Array(21 * 1024 * 1024) }, { level: 1 }));
    expect(() => readTranscript(bomb)).toThrow(refusal("too_large", "20 MB"));
    bomb.writeUInt32LE(100, 22);
    bomb.writeUInt32LE(100, bomb.lastIndexOf("PK\x01\x02") + 24);
    expect(() => readTranscript(bomb)).toThrow(refusal("too_large", "20 MB"));
  });

  it("allows a run from 100 characters to 500,000 bytes, and still reads a transcript outside that range", () => {
    const run = (text) => {
      expect(readTranscript(text).chars).toBe(text.length);
      return () => readForRun(text);
    };
    expect(run("é".repeat(99))).toThrow(refusal("transcript_too_short"));
    expect(run("é".repeat(100))).not.toThrow();
    expect(run("é".repeat(250_000))).not.toThrow();
    expect(run(`${"é".repeat(250_000)}a`)).toThrow(refusal("too_large"));
  });

  it("refuses a run over 100,000 lines of text, and still reads them", () => {
    const lines = "Dana: Yes?\nMaya: No.\n".repeat(50_001);
    expect(() => readForRun(lines)).toThrow(refusal("too_large", "100,000 lines"));
    expect(readTranscript(lines).turns).toHaveLength(100_002);
  });
});
