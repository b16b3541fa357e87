import { countEach } from "../../formats/common/count-each.ts";
import type { PdfPage, Span } from "./extract.ts";

/** A printed line. `inMargin`: it is near the top or the bottom, where a page's header or footer would be. */
export type PageLine = { text: string; y: number; left: number; right: number; size: number; inMargin: boolean };

const MARGIN_SHARE = 0.1;

/** A page's lines, from top to bottom. */
export function linesOf({ spans, height }: PdfPage): PageLine[] {
  const rows: Span[][] = [];
  for (const span of spans.toSorted((one, other) => one.y - other.y)) {
    const row = rows.at(-1);
    if (row?.[0] && span.y - row[0].y < Math.max(span.size, row[0].size) / 2) row.push(span);
    else rows.push([span]);
  }
  return rows.map((row) => {
    const inOrder = row.toSorted((one, other) => one.x - other.x);
    const { x: left, y, size } = inOrder[0] as Span;
    const right = row.reduce((most, span) => Math.max(most, span.x + span.width), left);
    const inMargin = y < height * MARGIN_SHARE || y > height * (1 - MARGIN_SHARE);
    return { text: textOf(inOrder), y, left, right, size, inMargin };
  });
}

const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

/** A wide gap becomes two spaces, which is how text exports part a name from its time. */
function textOf(row: readonly Span[]): string {
  const parts = row.flatMap((span, at) => {
    const before = row[at - 1];
    const gap = before ? (span.x - before.x - before.width) / span.size : 0;
    return [gap > 0.45 ? "  " : gap > 0.12 ? " " : "", span.text];
  });
  const isRightToLeft = row.filter(({ text }) => RIGHT_TO_LEFT.test(text)).length * 2 > row.length;
  return (isRightToLeft ? parts.reverse() : parts).join("").trim();
}

const PAGE_NUMBER = /^[-– ]*(?:(?:p|page|seite|p[aá]gina)\.? )?(\d{1,3})(?: ?(?:\/|\p{L}{2,3}) ?\d{1,3})?[-– ]*$/iu;
const ENDS_IN_PAGE_COUNT = /(?: {2}|Page )(\d{1,3}) ?(?:\/|of) ?(\d{1,3})$/;

/** The same on every page of a header. Times are kept, so that two turns' headings differ. */
const withoutPageNumber = (text: string): string => text.replace(/(?<![\d:])\d{1,3}(?![\d:])/g, "#");

/**
 * Removes page numbers, and the headers and footers that pages repeat. These stand in the margin, apart from the text.
 * `repeated` has one of each header and footer.
 */
export function withoutPageMargins(pages: readonly PageLine[][]): { pages: PageLine[][]; repeated: string[] } {
  const placeOf = ({ text, y }: PageLine): string => `${Math.round(y)} ${withoutPageNumber(text)}`;
  const outer = new Set(pages.flatMap(outerLines));
  const places = countEach([...outer].map(placeOf));
  const inner = pages.flat().filter((line) => !outer.has(line));
  const inText = countEach(inner.map(({ text }) => text));
  const textSizes = new Set(inner.map(({ size }) => size));
  const repeated = new Map<string, string>();
  const kept = pages.map((lines, at) => {
    const pageCount = lines.find((line) => {
      const [, page, count] = (outer.has(line) && ENDS_IN_PAGE_COUNT.exec(line.text)) || [];
      return Number(page) === at + 1 && Number(count) === pages.length;
    });
    // A single page repeats nothing. A browser prints its header in the same small type as its page count.
    const isSmallType = (line: PageLine): boolean => line.size === pageCount?.size && !textSizes.has(line.size);
    return lines.filter((line) => {
      if (!outer.has(line)) return true;
      if (Number(PAGE_NUMBER.exec(line.text)?.[1]) === at + 1) return false;
      // The first page may have no header, and may have the header's words as its title.
      const repeats = (places.get(placeOf(line)) ?? 0) >= Math.max(2, pages.length - 1);
      const isMargin = (repeats && (inText.get(line.text) ?? 0) < 2) || line === pageCount || isSmallType(line);
      if (isMargin) repeated.set(placeOf(line), line.text);
      return !isMargin;
    });
  });
  return { pages: kept, repeated: [...repeated.values()] };
}

/** Up to three lines at each end of a page, if they are in the margin and a gap parts them from the rest. */
function outerLines(lines: readonly PageLine[]): PageLine[] {
  return [lines, lines.toReversed()].flatMap((fromEdge) => {
    const last = fromEdge.slice(0, 3).findLastIndex((line, at) => {
      const next = fromEdge[at + 1];
      return line.inMargin && (!next || Math.abs(next.y - line.y) > line.size * 1.7);
    });
    return fromEdge.slice(0, last + 1).filter((line) => line.inMargin);
  });
}
