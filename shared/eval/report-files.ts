import { accessSync, constants, mkdirSync } from "node:fs";
import { rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { AppError, systemCodeOf } from "../base/errors.ts";
import { withStagedFile } from "../storage/safe-files.ts";
import { isFolder } from "./is-folder.ts";

export type ReportFiles = { json: string; html: string };

const REPORT_ENDING = /\.(json|html)$/;

/** `out` is a folder, or the name of either file. */
export function reportFilesAt(out: string): ReportFiles {
  const isFile = REPORT_ENDING.test(out);
  const stem = isFile ? out.replace(REPORT_ENDING, "") : join(out, "report");
  return { json: `${stem}.json`, html: `${stem}.html` };
}

const unwritable = (folder: string, cause: string | undefined): AppError =>
  new AppError(
    "invalid_request",
    `The report cannot be written in ${folder} (${cause}). Give another path with --out.`,
  );

/** Called before any case is run, so that no model call is paid for if the report cannot be written. */
export function prepareFolder(files: ReportFiles): void {
  const folder = dirname(files.json);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw unwritable(folder, systemCodeOf(error));
  }
  const taken = Object.values(files).find(isFolder);
  if (taken) throw unwritable(folder, `${taken} is a folder`);
}

/** Writes atomically, readable only by the owner, because a user's own cases may be about real students. */
export async function writeReportFile(path: string, text: string): Promise<void> {
  try {
    await withStagedFile(path, text, (staged) => rename(staged, path));
  } catch (error) {
    throw unwritable(dirname(path), systemCodeOf(error));
  }
}
