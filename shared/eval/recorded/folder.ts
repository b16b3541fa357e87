import { mkdirSync, readdirSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { readTextFile } from "../../base/data-file.ts";
import { AppError, systemCodeOf } from "../../base/errors.ts";
import { sha256 } from "../../base/text.ts";
import { STAGED_SUFFIX, withStagedFile } from "../../storage/safe-files.ts";

// A file is named CASE-CALL-REQUEST.answer.txt or .request.txt. The case is hashed, because its name can give away
// what is being tested.

export const ANSWER = ".answer.txt";
export const REQUEST = ".request.txt";
const FILE_NAME = /^[\da-f]{8}-\d+-[\da-f]{12}\.(answer|request)\.txt$/;

export const casePrefix = (caseId: string): string => `${sha256(caseId.normalize("NFC")).slice(0, 8)}-`;
export const callPrefix = (caseId: string, call: number): string => `${casePrefix(caseId)}${call}-`;
export const fileStem = (caseId: string, call: number, request: string): string =>
  callPrefix(caseId, call) + sha256(request).slice(0, 12);

export type AnswersFolder = {
  path: string;
  /** Each answer's text, by file name. */
  answers: Map<string, string>;
  requests: string[];
};

const unusable = (path: string, error: unknown): AppError =>
  new AppError(
    "file_unreadable",
    `${path} cannot be used as a folder of answers (${systemCodeOf(error)}). Give --answers a folder that you can read and write.`,
  );

/** Makes the folder if it is missing. Reads every answer now, so that a bad file is never taken for a bad draft. */
export function openAnswers(path: string): AnswersFolder {
  let names: string[];
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    names = readdirSync(path).sort();
  } catch (error) {
    throw unusable(path, error);
  }
  const stranger = names.find((name) => !FILE_NAME.test(name) && !isIgnored(name));
  if (stranger) {
    throw new AppError(
      "invalid_data_file",
      `${join(path, stranger)} is neither an answer nor a request. Give it the name in its request's last line, move it away, or give --answers a folder of its own.`,
    );
  }
  const ending = (suffix: string): string[] => names.filter((name) => FILE_NAME.test(name) && name.endsWith(suffix));
  const answers = new Map(ending(ANSWER).map((name) => [name, readAnswer(join(path, name))]));
  return { path, answers, requests: ending(REQUEST) };
}

const isIgnored = (name: string): boolean =>
  name.startsWith(".") || name.endsWith(STAGED_SUFFIX) || /^readme\b/i.test(name);

/** A repair's request repeats the answer, so line ends and a final newline must not change it. */
function readAnswer(path: string): string {
  const text = readTextFile(path).trim();
  if (text) return text;
  throw new AppError("invalid_data_file", `${path} is empty. Put the model's answer in it, or delete it.`);
}

/** Leaves `request` as the case's only request file, so that the folder shows just what is waiting. */
export async function replaceRequest(
  folder: AnswersFolder,
  caseId: string,
  request?: { name: string; text: string },
): Promise<void> {
  const outdated = folder.requests.filter((name) => name.startsWith(casePrefix(caseId)) && name !== request?.name);
  try {
    for (const name of outdated) await rm(join(folder.path, name), { force: true });
    if (!request) return;
    const path = join(folder.path, request.name);
    await withStagedFile(path, request.text, (staged) => rename(staged, path));
  } catch (error) {
    throw unusable(folder.path, error);
  }
}
