import { withPlainLineEnds } from "../../../base/decode.ts";
import type { Notice } from "../../../base/errors.ts";
import { plural } from "../../../base/text.ts";
import { countEach } from "../../formats/common/count-each.ts";
import { quoted, unsupported } from "../../messages.ts";
import { looksLikeName, splitLabel } from "../../names/labels.ts";
import { extractPages, type PdfPage } from "./extract.ts";
import { linesOf, type PageLine, withoutPageMargins } from "./page-lines.ts";

export const isPdf = (bytes: Uint8Array): boolean =>
  /^(?:\xef\xbb\xbf)?\s*%PDF-/.test(Buffer.from(bytes.subarray(0, 32)).toString("latin1"));

/** An upload is read for its speech and again for its header, and a PDF is slow to read. */
const pagesRead = new WeakMap<Uint8Array, PdfPage[]>();

/** A PDF's text as it was before printing: wrapped lines joined, and without the pages' headers and numbers. */
export function pdfText(bytes: Uint8Array): { text: string; warnings: Notice[] } {
  const printed = pagesRead.get(bytes) ?? extractPages(bytes);
  pagesRead.set(bytes, printed);
  const { pages, repeated } = withoutPageMargins(printed.map(linesOf));
  const blank = pages.flatMap((lines, at) => (lines.length > 0 ? [] : at + 1));
  if (blank.length === pages.length) {
    throw unsupported(
      "a PDF with no text in it, such as a scan",
      "Export the transcript as .vtt, .txt or .docx, or run text recognition (OCR) on the PDF first.",
    );
  }
  const warnings: Notice[] = [];
  if (blank.length > 0) {
    const which = `${plural(blank.length, "page")} of the PDF, first on page ${blank[0]}`;
    warnings.push({ code: "text_skipped", message: `No text was found on ${which}. Scanned pages are not read.` });
  }
  if (repeated.length > 0) {
    warnings.push({ code: "text_skipped", message: `Left out as a page's header or footer: ${quoted(repeated)}.` });
  }
  return { text: withPlainLineEnds(unwrapped(pages, printed[0]?.width ?? 0)), warnings };
}

function unwrapped(pages: readonly PageLine[][], pageWidth: number): string {
  const lines = pages.flat();
  // Where no line comes near the page's edge, none was wrapped.
  const edge = lines.reduce((most, line) => Math.max(most, line.right), pageWidth * 0.75);
  const labels = countEach(lines.flatMap((line) => splitLabel(line.text)?.label ?? []));
  const opensTurn = (text: string): boolean => {
    const label = splitLabel(text)?.label;
    const isLabelled = label !== undefined && (looksLikeName(label) || (labels.get(label) ?? 0) > 1);
    return isLabelled || /^[-*•] |^\d{1,3}[.)] |^(?!\p{Ll}).{0,60}\d:\d\d/u.test(text);
  };
  const spacing = lineSpacing(pages);
  const parts: string[] = [];
  let above: PageLine | undefined;
  for (const page of pages) {
    for (const line of page) {
      if (above) {
        const isNewPage = line === page[0];
        const isApart = !isNewPage && line.y - above.y > line.size * spacing * 1.25;
        const isWrapped = !isApart && wouldNotFit(line, above, edge) && !opensTurn(line.text);
        // The end of a sentence may also be the end of a paragraph. Unjoined, the line still continues its turn.
        if (isWrapped && !/[.?!]$/.test(above.text)) parts.push(/\p{L}-$/u.test(above.text) ? "" : " ");
        else parts.push(isApart || (isNewPage && opensTurn(line.text)) ? "\n\n" : "\n");
      }
      parts.push(line.text);
      above = line;
    }
  }
  return parts.join("");
}

/** The distance between a paragraph's lines, in font sizes. It is taken from the closest lines. */
function lineSpacing(pages: readonly PageLine[][]): number {
  const distances = pages
    .flatMap((lines) => lines.slice(1).map((line, at) => (line.y - (lines[at] as PageLine).y) / line.size))
    .sort((one, other) => one - other);
  return Math.max(1.1, distances[Math.floor(distances.length / 10)] ?? 0);
}

/** Whether the line's first word was too long for the room left on the line above. */
function wouldNotFit(line: PageLine, above: PageLine, edge: number): boolean {
  const letterWidth = (line.right - line.left) / line.text.length;
  const firstWord = Math.min(line.text.search(/\s|$/), 30);
  return Math.abs(line.size - above.size) < 0.5 && above.right + (firstWord + 2) * letterWidth > edge;
}
