import { crc32, deflateRawSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { readTranscript } from "../../../shared/transcript/read.ts";
import { wordFile, wordFileOf } from "./word-file.ts";

const DOCUMENT = "word/document.xml";
const linesOf = (input) => readTranscript(input).turns.map(({ speaker, text }) => `${speaker ?? ""}|${text}`);
const refusal = (code, words) => expect.objectContaining({ code, message: expect.stringContaining(words) });
const DAMAGED = refusal("unsupported_format", "a damaged Word");

const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
const paragraph = (text) => `<w:p>${run(text)}</w:p>`;
const documentOf = (body) => `<w:document><w:body>${body}</w:body></w:document>`;
const fileOf = (xml) => zipSync({ [DOCUMENT]: Buffer.from(xml) });
const XML = documentOf(paragraph("Dana: By Friday."));

describe("a Word file's XML", () => {
  it.each([
    ["a comment inside the text", paragraph("Dana: By <!-- check -->Friday.")],
    ["a paragraph inside a comment", `<!-- ${paragraph("Maya: Monday.")} -->${paragraph("Dana: By Friday.")}`],
    ["CDATA", paragraph("Dana: <![CDATA[By Friday.]]>")],
    ["a > in an attribute", '<w:p><w:r><w:t note="a > b">Dana: By Friday.</w:t></w:r></w:p>'],
    ["a processing instruction", paragraph("Dana: By <?mark here?>Friday.")],
    ["character references", paragraph("Dana: By&#32;&#x46;riday.")],
    ["an empty deletion mark", `<w:p><w:pPr><w:del w:author="a>b"/></w:pPr>${run("Dana: By Friday.")}</w:p>`],
    ["a deleted line break", `<w:p>${run("Dana: By Fri")}<w:del><w:r><w:br/></w:r></w:del>${run("day.")}</w:p>`],
    ["a field code", `<w:p><w:r><w:instrText>PAGE</w:instrText></w:r>${run("Dana: By Friday.")}</w:p>`],
  ])("is read with %s", (_, body) => {
    expect(linesOf(wordFileOf(body))).toEqual(["Dana|By Friday."]);
  });

  it.each([
    ["no namespace prefix", XML.replaceAll("w:", "")],
    ["a long prefix", XML.replaceAll("w:", "word-processing:")],
    ["a comment at the end", `${XML}\n<!-- exported -->`],
    ["UTF-16", Buffer.from(`\ufeff<?xml version="1.0" encoding="UTF-16"?>${XML}`, "utf16le")],
  ])("is read with %s", (_, xml) => {
    expect(linesOf(fileOf(xml))).toEqual(["Dana|By Friday."]);
  });

  it("decodes an entity once, and none inside CDATA", () => {
    expect(linesOf(wordFileOf(paragraph("Dana: &amp;lt; <![CDATA[&lt; <w:br/>]]>")))).toEqual([
      "Dana|&lt; &lt; <w:br/>",
    ]);
  });

  it("does not expand entities that the document defines", () => {
    const doctype = '<!DOCTYPE w:document [<!ENTITY a "Monday"><!ENTITY b "&a;&a;">]>';
    expect(linesOf(fileOf(doctype + documentOf(paragraph("Dana: By &b;."))))).toEqual(["Dana|By &b;."]);
  });

  it("is refused wherever it is cut short", () => {
    for (let end = 0; end < XML.length - 1; end++) {
      expect(() => readTranscript(fileOf(XML.slice(0, end)))).toThrow(DAMAGED);
    }
  });

  it("is refused when nested deeper than any real document", () => {
    expect(() => readTranscript(wordFileOf("<w:sdt>".repeat(300) + paragraph("Dana: Hello.")))).toThrow(DAMAGED);
  });

  it("is refused with over 4 MB of text", () => {
    expect(() => readTranscript(wordFile(["a".repeat(4 * 2 ** 20 + 1)]))).toThrow(refusal("too_large", "4 MB of text"));
  });
});

/** Little-endian fields, each given as its width in bytes and its value. */
const fields = (...pairs) =>
  Buffer.concat(
    pairs.map(([width, value]) => {
      const bytes = Buffer.alloc(8);
      bytes.writeBigUInt64LE(BigInt(value));
      return bytes.subarray(0, width);
    }),
  );

/** Writes the kinds of archive that fflate does not. With `descriptors`, each file's sizes follow its bytes. */
function archiveOf(files, { stored = false, descriptors = false, zip64 = false }) {
  let body = Buffer.alloc(0);
  let index = Buffer.alloc(0);
  for (const [name, content] of Object.entries<Buffer>(files)) {
    const data = stored ? content : deflateRawSync(content);
    const sizesIn = (width) => fields([4, crc32(content)], [width, data.length], [width, content.length]);
    const sizes = zip64 ? fields([4, crc32(content)], [8, 2n ** 64n - 1n]) : sizesIn(4);
    const extra = zip64 ? fields([2, 1], [2, 16], [8, content.length], [8, data.length]) : fields();
    const header = (known) => [
      fields([2, 45], [2, descriptors ? 8 : 0], [2, stored ? 0 : 8], [4, 0]),
      known ? sizes : Buffer.alloc(12),
      fields([2, name.length], [2, extra.length]),
    ];
    const named = [Buffer.from(name), extra];
    const offset = fields([8, 0], [2, 0], [4, body.length]);
    const after = descriptors ? [Buffer.from("PK\x07\x08"), sizesIn(zip64 ? 8 : 4)] : [];
    index = Buffer.concat([index, Buffer.from("PK\x01\x02\x2d\0"), ...header(true), offset, ...named]);
    body = Buffer.concat([body, Buffer.from("PK\x03\x04"), ...header(!descriptors), ...named, data, ...after]);
  }
  const count = Object.keys(files).length;
  const end = fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, index.length], [4, body.length], [2, 0]);
  return Buffer.concat([body, index, end]);
}

describe("a Word file's zip archive", () => {
  const files = { "word/styles.xml": Buffer.from("<w:styles/>"), [DOCUMENT]: Buffer.from(XML) };

  it.each([{ stored: true }, { descriptors: true }, { zip64: true }, { zip64: true, descriptors: true }])(
    "is read when written with %j",
    (options) => {
      expect(linesOf(archiveOf(files, options))).toEqual(["Dana|By Friday."]);
    },
  );

  it("gives its own text, not that of a Word file embedded in it", () => {
    const embedded = { "word/embeddings/old.docx": Buffer.from(wordFile(["Maya: By Monday."])), ...files };
    expect(linesOf(archiveOf(embedded, { stored: true, descriptors: true }))).toEqual(["Dana|By Friday."]);
  });

  it("is read with padding after its end", () => {
    expect(linesOf(Buffer.concat([fileOf(XML), Buffer.alloc(70_000)]))).toEqual(["Dana|By Friday."]);
  });

  it("is read when only a later file is damaged", () => {
    const archive = archiveOf({ [DOCUMENT]: files[DOCUMENT], ...files }, {});
    archive.writeUInt32LE(999_999, archive.lastIndexOf("PK\x01\x02") + 20);
    expect(linesOf(archive)).toEqual(["Dana|By Friday."]);
  });

  it("is read when a file's bytes look like a zip header", () => {
    const lookAlike = { [DOCUMENT]: Buffer.from(`<!-- PK\x01\x02 -->${XML}`) };
    expect(linesOf(archiveOf(lookAlike, { stored: true, descriptors: true }))).toEqual(["Dana|By Friday."]);
  });

  it("is refused wherever it is cut short", () => {
    const archive = archiveOf(files, {});
    for (let end = 4; end < archive.length; end++) {
      expect(() => readTranscript(archive.subarray(0, end))).toThrow(DAMAGED);
    }
  });

  it("never gives other words when one byte is changed", () => {
    const archive = archiveOf(files, { descriptors: true });
    for (let at = 4; at < archive.length; at++) {
      let outcome;
      try {
        outcome = linesOf(archive.with(at, archive[at] ^ 1)).join();
      } catch (error) {
        outcome = error.code;
      }
      expect(["Dana|By Friday.", "unsupported_format"]).toContain(outcome);
    }
  });
});
