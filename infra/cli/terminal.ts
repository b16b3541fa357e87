import pc from "picocolors";
import { withoutControls } from "../../shared/base/text.ts";

export type Stream = { write(text: string): unknown; isTTY?: boolean; columns?: number };
export type Colors = ReturnType<typeof pc.createColors>;

/** Results go to standard output, and everything else to standard error. */
export type Terminal = {
  /** For standard output. Pass users' text through `withoutControls` before colouring it. */
  colors: Colors;
  /** Safe for any text: control codes are removed. */
  print(text: string): void;
  /** Text that the caller has made safe, and may have coloured. */
  printStyled(text: string): void;
  printMarkdown(markdown: string): void;
  printJson(value: unknown, layout?: "indented" | "one-line"): void;
  printTable(header: string[], rows: string[][]): void;
  note(text: string): void;
  error(text: string): void;
  /** One line that replaces the last, on a terminal only. */
  progress(text: string): void;
};

export function createTerminal(stdout: Stream, stderr: Stream, env: NodeJS.ProcessEnv): Terminal {
  const isLive = (stream: Stream): boolean => stream.isTTY === true && env.TERM !== "dumb";
  const colorsFor = (stream: Stream): Colors => pc.createColors(isLive(stream) && !env.NO_COLOR);
  const colors = colorsFor(stdout);
  const errorColors = colorsFor(stderr);
  let progressShown = false;

  function clearProgress(): void {
    if (progressShown) stderr.write("\r\u001b[2K");
    progressShown = false;
  }

  function writeLine(stream: Stream, text: string): void {
    clearProgress();
    stream.write(`${text}\n`);
  }

  function styleMarkdown(line: string): string {
    if (line.startsWith("#")) return colors.bold(colors.cyan(line));
    if (line.includes("⚠")) return colors.yellow(line);
    return /^\s*>/.test(line) ? colors.dim(line) : line;
  }

  return {
    colors,
    print: (text) => writeLine(stdout, withoutControls(text)),
    printStyled: (text) => writeLine(stdout, text),
    printMarkdown: (markdown) => writeLine(stdout, withoutControls(markdown).split("\n").map(styleMarkdown).join("\n")),
    printJson: (value, layout = "indented") => writeLine(stdout, toSafeJson(value, layout === "indented" ? 2 : 0)),
    printTable(header, rows) {
      const [head = "", ...body] = alignColumns([header, ...rows]);
      writeLine(stdout, [colors.bold(head), ...body].join("\n"));
    },
    note: (text) => writeLine(stderr, errorColors.dim(withoutControls(text))),
    error: (text) => writeLine(stderr, errorColors.red(withoutControls(text))),
    progress(text) {
      if (!isLive(stderr)) return;
      clearProgress();
      stderr.write(errorColors.dim(withoutControls(text).slice(0, (stderr.columns || 80) - 1)));
      progressShown = true;
    },
  };
}

/** `JSON.stringify` leaves the 8-bit terminal codes as they are. */
function toSafeJson(value: unknown, indent: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function alignColumns(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map((cell) => withoutControls(cell).replace(/\s+/g, " ")));
  const widths = (cells[0] ?? []).map((_, at) => cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  return cells.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}
