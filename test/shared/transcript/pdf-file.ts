import { deflateSync } from "node:zlib";

/** Drawing commands for lines of 10-point Courier, which is 6 points a letter. Each is `[text, y from the top]`. */
export const printed = (lines) =>
  lines
    .map(([text, y, size = 10]) => `BT /F1 ${size} Tf 72 ${792 - y} Td (${text.replace(/[()\\]/g, "\\$&")}) Tj ET`)
    .join("\n");

/** Lines down a page. An empty one leaves a gap. */
export const flowed = (texts) => texts.map((text, at) => [text, 90 + at * 12]);

/** A PDF with one page for each list of drawing commands. */
export function pdfFile(pages, { trailer = "", catalog = "" } = {}) {
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R ${catalog} >>`,
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + at * 2} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
    ...pages.flatMap((commands, at) => {
      const stream = deflateSync(typeof commands === "string" ? Buffer.from(commands, "latin1") : commands);
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F1 3 0 R >> >> /Contents ${5 + at * 2} 0 R >>`,
        `<< /Filter /FlateDecode /Length ${stream.length} >>\nstream\n${stream.toString("latin1")}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, at) => {
    index += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  });
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + index + end, "latin1");
}
