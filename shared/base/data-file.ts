import { readFileSync } from "node:fs";
import { findNodeAtLocation, type ParseError, parse, parseTree, printParseErrorCode } from "jsonc-parser";
import * as z from "zod";
import { decodeText } from "./decode.ts";
import { AppError, systemCodeOf } from "./errors.ts";

const READ_ERRORS: Record<string, string> = {
  ENOENT: "does not exist. Check the path.",
  ENOTDIR: "does not exist. Check the path.",
  EISDIR: "is a folder. Give the path of a file.",
  EACCES: "may not be read by this user. Check its permissions.",
};

export const unreadableFile = (path: string, error: unknown): AppError =>
  new AppError(
    "file_unreadable",
    `${path} ${READ_ERRORS[systemCodeOf(error) ?? ""] ?? "cannot be read. Check the path."}`,
  );

/** A file that people edit, in whatever encoding and line ends their editor saved. */
export function readTextFile(path: string): string {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw unreadableFile(path, error);
  }
  return decodeText(bytes);
}

export const dataFileError = (path: string, line: number, what: string): AppError =>
  new AppError("invalid_data_file", `${path}, line ${line}: ${what}`);

export const readJsonFile = <Data>(path: string, schema: z.ZodType<Data>): Data =>
  parseJsonFile(path, readTextFile(path), schema);

/** Comments and trailing commas are allowed. Any other mistake is reported with its line. */
export function parseJsonFile<Data>(path: string, text: string, schema: z.ZodType<Data>): Data {
  const lineAt = (offset: number): number => text.slice(0, offset).split("\n").length;
  const options = { allowTrailingComma: true };
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, options);
  if (errors[0]) {
    const cause = printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    throw dataFileError(
      path,
      lineAt(errors[0].offset),
      `this is not valid JSON (${cause}). Check the commas, brackets and straight quotes there.`,
    );
  }

  const parsed = z.safeParse(schema, json);
  if (parsed.success) return parsed.data;
  // A misspelt key also makes the right one look missing; the misspelling is the better clue.
  const issue = parsed.error.issues.find(({ code }) => code === "unrecognized_keys") ?? parsed.error.issues[0];
  const place = (issue?.path ?? []).filter((step) => typeof step !== "symbol");
  const steps = issue?.code === "unrecognized_keys" ? [...place, ...issue.keys.slice(0, 1)] : place;
  const tree = parseTree(text, [], options);
  const node = tree && (findNodeAtLocation(tree, steps) ?? findNodeAtLocation(tree, steps.slice(0, -1)));
  throw dataFileError(
    path,
    lineAt(node?.offset ?? 0),
    `${z.core.toDotPath(place) || "the top level"}: ${issue?.message}.`,
  );
}
