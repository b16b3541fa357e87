import { Parser } from "htmlparser2";
import { decodeText, withPlainLineEnds } from "../../base/decode.ts";
import { tooLarge, unsupported } from "../messages.ts";
import { MAX_UPLOAD_BYTES, MAX_UPLOAD_MB } from "../upload-limit.ts";
import { damagedFile, listZip, unzipEntry } from "./zip.ts";

/** The text of a Word file, a line for each paragraph or line break. Any other zip file is refused. */
export function wordText(bytes: Uint8Array): string {
  const archive = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const { entries, isDamaged } = listZip(archive);
  const document = entries.find(({ name }) => /^word\/document\d*\.xml$/.test(name));
  if (document) return documentText(decodeText(unzipEntry(archive, document)));
  const has = (pattern: RegExp): boolean => entries.some(({ name }) => pattern.test(name));
  if (isDamaged || has(/^word\//)) throw damagedFile();
  if (has(/^xl\//)) throw unsupported("an Excel workbook", "Save it as CSV, or export the transcript as .vtt.");
  if (has(/^ppt\//)) throw unsupported("a PowerPoint presentation");
  if (has(/^content\.xml$|\.iwa$/)) throw unsupported("an OpenDocument or Pages file", "Save it as .docx or .txt.");
  throw unsupported("a zip archive", "Unzip it and give the transcript inside, as .vtt, .srt, .txt, .docx or .pdf.");
}

const CHARACTER_ELEMENTS = new Map([
  ["br", "\n"],
  ["cr", "\n"],
  ["tab", "\t"],
  ["noBreakHyphen", "-"],
]);
/** What Word does not show: tab stops, the fallback copy of a drawing, and text that a tracked change removed. */
const HIDDEN_ELEMENTS = new Set(["tabs", "Fallback", "del", "moveFrom"]);
/** The parser's work on each tag grows with the depth. Real documents are a few dozen elements deep at most. */
const MAX_DEPTH = 256;

const withoutPrefix = (tag: string): string => tag.slice(tag.indexOf(":") + 1);

/** Builds no tree, and expands no entity that the document defines for itself. */
function documentText(xml: string): string {
  const text = textCollector();
  const open: string[] = [];
  let hiddenDepth = 0;
  let isComplete = false;
  const parser = new Parser(
    {
      onopentagname(tag) {
        const name = withoutPrefix(tag);
        if (open.push(name) > MAX_DEPTH) throw damagedFile();
        if (HIDDEN_ELEMENTS.has(name)) hiddenDepth++;
        else if (hiddenDepth === 0) text.add(CHARACTER_ELEMENTS.get(name));
      },
      ontext(part) {
        if (hiddenDepth === 0 && open.at(-1) === "t") text.add(part);
      },
      // The parser reports no errors. `isImplied` marks an element that is empty (`<a/>`) or was never closed.
      onclosetag(_tag, isImplied) {
        const name = open.pop() ?? "";
        isComplete = name === "document" && !isImplied;
        if (HIDDEN_ELEMENTS.has(name)) {
          // Without its end tag, there is no telling how much text it hides.
          if (isImplied && !xml.startsWith("/>", parser.endIndex - 1)) throw damagedFile();
          hiddenDepth--;
        } else if (hiddenDepth === 0 && name === "p") text.add("\n");
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  if (!isComplete) throw damagedFile();
  return withPlainLineEnds(text.result());
}

/** Collects into a buffer, because a string built from a million small parts keeps each of them in memory. */
function textCollector(): { add(part: string | undefined): void; result(): string } {
  const buffer = Buffer.allocUnsafe(MAX_UPLOAD_BYTES * 2);
  let used = 0;
  return {
    add(part) {
      if (!part) return;
      if (used + part.length * 2 > buffer.length) throw tooLarge(`The document holds over ${MAX_UPLOAD_MB} MB of text`);
      used += buffer.write(part, used, "utf16le");
    },
    result: () => buffer.toString("utf16le", 0, used),
  };
}
