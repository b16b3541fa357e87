import { statSync } from "node:fs";
import { join } from "node:path";
import { parse } from "dotenv";
import { readTextFile } from "../base/data-file.ts";
import { AppError } from "../base/errors.ts";

/** A setting's value, and where to go to change it. */
export type SettingValue = { value: string; place: string };

/** The `.env` of `folder`, if there is one. Nothing is copied into the process's environment. */
export function readEnvFile(folder: string): Map<string, SettingValue> {
  const path = join(folder, ".env");
  const given = new Map<string, SettingValue>();
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return given;

  // Parsed line by line, so that an error can name its line. None of our settings spans lines, and others are ignored.
  for (const [index, line] of readTextFile(path).split("\n").entries()) {
    const name = /^\s*(?:(?:export|set)\s+|\$env:)?((?:MENTOR|ANTHROPIC|NOTION)_\w+)/i.exec(line)?.[1];
    if (!name) continue;
    const place = `${name} in ${path}, line ${index + 1}`;
    // In double quotes, dotenv would read the `\n` of `C:\notes` as a line feed.
    const value = parse(line.replace(/"([^"']*\\[^"']*)"/, "'$1'"))[name.toUpperCase()];
    if (value === undefined)
      throw new AppError("invalid_setting", `${place} cannot be read. Write it as ${name.toUpperCase()}=value.`);
    if (/^["'“”‘’]|["“”]$/.test(value)) {
      throw new AppError(
        "invalid_setting",
        `${place} has an unclosed or curly quote. Use a pair of straight quotes, or none.`,
      );
    }
    given.set(name.toUpperCase(), { value, place });
  }
  return given;
}
