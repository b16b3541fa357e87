import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { parse } from "dotenv";
import { readTextFile } from "../base/data-file.ts";
import { AppError } from "../base/errors.ts";

/** A setting's value, and where to go to change it. A relative path in a file starts at that file's `folder`. */
export type SettingValue = { value: string; place: string; folder?: string };

const STRAY_QUOTE = /^["'“”‘’]|["“”]$/;

const nameIn = (line: string): string | undefined =>
  /^\s*(?:(?:export|set)\s+|\$env:)?((?:MENTOR|ANTHROPIC|NOTION)_\w+)/i.exec(line)?.[1];

/** In double quotes, dotenv would read the `\n` of `C:\notes` as a line feed. */
const valueIn = (line: string, name: string): string | undefined =>
  parse(line.replace(/"([^"']*\\[^"']*)"/, "'$1'"))[name];

/** A file of `NAME=value` lines, if there is one. Nothing is copied into the process's environment. */
export function readEnvFile(path: string): Map<string, SettingValue> {
  const given = new Map<string, SettingValue>();
  if (!existsSync(path) || !statSync(path).isFile()) return given;

  // Parsed line by line, so that an error can name its line. None of our settings spans lines, and others are ignored.
  for (const [index, line] of readTextFile(path).split("\n").entries()) {
    const name = nameIn(line);
    if (!name) continue;
    const place = `${name} in ${path}, line ${index + 1}`;
    const value = valueIn(line, name.toUpperCase());
    if (value === undefined)
      throw new AppError("invalid_setting", `${place} cannot be read. Write it as ${name.toUpperCase()}=value.`);
    if (STRAY_QUOTE.test(value)) {
      throw new AppError(
        "invalid_setting",
        `${place} has an unclosed or curly quote. Use a pair of straight quotes, or none.`,
      );
    }
    given.set(name.toUpperCase(), { value, place, folder: dirname(path) });
  }
  return given;
}

/** A line that `readEnvFile` reads back as this value, or undefined if no quoting does that. */
export function envLine(name: string, value: string): string | undefined {
  if (STRAY_QUOTE.test(value) || /\p{Cc}/u.test(value)) return undefined;
  const quotes = /^[\w./:@+-]*$/.test(value) ? [""] : ['"', "'", "`"];
  return quotes.map((quote) => `${name}=${quote}${value}${quote}`).find((line) => valueIn(line, name) === value);
}

/** `text` with these settings changed in place or added. An empty value removes one. Every other line stays as it is. */
export function changeEnvText(text: string, changes: Map<string, string>): string {
  let lines = text ? text.replace(/\n$/, "").split("\n") : [];
  for (const [name, value] of changes) {
    const setsIt = (line: string): boolean => nameIn(line)?.toUpperCase() === name;
    // The last line for a name is the one that counts.
    const at = lines.findLastIndex(setsIt);
    const line = envLine(name, value);
    if (line === undefined) throw new AppError("invalid_setting", `${name} cannot be saved. Leave out its quotes.`);
    if (!value) lines = lines.filter((each) => !setsIt(each));
    else if (at === -1) lines.push(line);
    else if (valueIn(lines[at] ?? "", name) !== value) {
      lines = lines.flatMap((each, index) => (index === at ? line : setsIt(each) ? [] : each));
    }
  }
  return `${lines.join("\n")}\n`;
}
