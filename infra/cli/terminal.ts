import stringWidth from "fast-string-width";
import { wrapAnsi } from "fast-wrap-ansi";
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
  /** One line of any text, in bold. */
  printHeading(text: string): void;
  /** On a terminal, the last column wraps to fit. */
  printTable(header: string[], rows: string[][]): void;
  /** Labels with their values beside them. A label with no value is left out. */
  printFields(fields: [label: string, value: string | undefined][]): void;
  note(text: string): void;
  /** For what must not be missed. */
  warn(text: string): void;
  error(text: string): void;
  /** One line that replaces the last, on a terminal only. */
  progress(text: string): void;
  showsProgress: boolean;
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
    printHeading: (text) => writeLine(stdout, colors.bold(colors.cyan(oneLine(text)))),
    printTable(header, rows) {
      const [head = "", ...body] = alignColumns([header, ...rows], stdout.columns);
      writeLine(stdout, [colors.bold(head), ...body].join("\n"));
    },
    printFields(fields) {
      const rows = fields.flatMap(([label, value]) => (value ? [[label, value]] : []));
      if (rows.length > 0) writeLine(stdout, alignColumns(rows, stdout.columns).join("\n"));
    },
    warn: (text) => writeLine(stderr, errorColors.yellow(withoutControls(text))),
    showsProgress: isLive(stderr),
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

const oneLine = (text: string): string => withoutControls(text).replace(/\s+/g, " ");

/** With less room than this, wrapping is harder to read than a line that runs over. */
const MIN_WRAP_WIDTH = 20;

/** One string for each row. The last column breaks only at spaces, so an id or a link can still be copied. */
function alignColumns(rows: string[][], screenWidth = Number.POSITIVE_INFINITY): string[] {
  const cells = rows.map((row) => row.map(oneLine));
  const widths = (cells[0] ?? [])
    .slice(0, -1)
    .map((_, at) => cells.reduce((most, row) => Math.max(most, stringWidth(row[at] ?? "")), 0) + 2);
  const indent = widths.reduce((sum, width) => sum + width, 0);
  const room = screenWidth - indent;
  return cells.map((row) => {
    const start = widths.map((width, at) => (row[at] ?? "") + " ".repeat(width - stringWidth(row[at] ?? "")));
    const last = row[widths.length] ?? "";
    const fitted = room >= MIN_WRAP_WIDTH && stringWidth(last) > room ? wrapAnsi(last, room) : last;
    return (start.join("") + fitted.replaceAll("\n", `\n${" ".repeat(indent)}`)).trimEnd();
  });
}
