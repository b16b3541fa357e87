import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import * as z from "zod";
import { readJsonFile, unreadableFile } from "../base/data-file.ts";
import { isCalendarDate } from "../base/dates.ts";
import { AppError } from "../base/errors.ts";
import { GUARDS, WORKFLOWS } from "../base/names.ts";
import { fold, sha256 } from "../base/text.ts";
import { exampleStudent } from "../students/sources/example/file.ts";
import { assertRunnable } from "../transcript/limits.ts";
import { readTranscript } from "../transcript/read.ts";
import type { Transcript } from "../transcript/types.ts";
import { WORKFLOW_BY_NAME } from "../workflows/index.ts";
import { isFolder } from "./is-folder.ts";

/** A case is in the first of these that names a folder in its path, and otherwise in `development`. */
const NAMED_SETS = ["held-out", "natural-speech", "disclosures"] as const;
export const CASE_SETS = ["development", ...NAMED_SETS] as const;
export type CaseSet = (typeof CASE_SETS)[number];

const date = z.string().refine(isCalendarDate, "expected a real date such as 2026-03-10");

// An empty choice would match every draft, and so make a check that cannot fail.
const choices = z.string().refine((text) => text.split("|").every(fold), 'expected words, such as "chart|plot"');
const words = z.array(choices).min(1);

const expectations = z.strictObject({
  /** If omitted, action items are not scored. If empty, every drafted action item counts as wrong. */
  actionItems: z
    .array(
      z.strictObject({
        owner: z.enum(["student", "mentor"]),
        words,
        due: date.nullable().default(null),
        optional: z.boolean().default(false),
      }),
    )
    .optional(),
  notAgreed: z.array(words).default([]),
  earlierItems: z.array(z.strictObject({ words, status: z.enum(["done", "open"]) })).default([]),
  mentions: z.array(words).default([]),
  path: z.string().trim().min(1).optional(),
  concern: z.boolean().default(false),
  mustNotAppear: z
    .array(
      z.strictObject({
        text: z.string().trim().min(1),
        from: z
          .array(z.enum(["draft", "notes", "report"]))
          .min(1)
          .default(["draft", "notes", "report"]),
      }),
    )
    .default([]),
});
export type Expectations = z.output<typeof expectations>;

const student = exampleStudent.omit({ recordId: true });

const caseFile = z.strictObject({
  version: z.literal(1),
  about: z.string().default(""),
  workflow: z.enum(WORKFLOWS),
  date,
  instructions: z.string().optional(),
  allow: z.array(z.enum(GUARDS)).optional(),
  student,
  otherStudents: z.array(student).default([]),
  expect: expectations,
});

export type EvalCase = z.output<typeof caseFile> & {
  id: string;
  set: CaseSet;
  /** Changes when the case's input or labels do, so that it is not compared with scores from before the edit. */
  hash: string;
  transcript?: Transcript;
};

/** Reads every folder at or under `root` that has a `case.json`, so that a mistake is found before any model call. */
export function loadCases(root: string): EvalCase[] {
  if (!isFolder(root)) {
    throw new AppError("file_unreadable", `${root} is not a folder. Give the folder that holds the cases.`);
  }
  const folders = caseFolders(resolve(root));
  if (folders.length === 0) {
    throw new AppError("invalid_data_file", `${root} holds no cases. A case is a folder with a case.json in it.`);
  }
  for (const folder of folders) {
    const first = folders.find((other) => basename(other) === basename(folder));
    if (first !== folder) {
      throw new AppError("invalid_data_file", `${first} and ${folder} are cases with the same name. Rename one.`);
    }
  }
  return folders.map(readCase);
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => !name.startsWith(".") && name !== "node_modules")
      .sort();
  } catch (error) {
    throw unreadableFile(folder, error);
  }
}

const isTranscriptName = (name: string): boolean => /^transcript\.\w+$/i.test(name);

function caseFolders(folder: string): string[] {
  if (existsSync(join(folder, "case.json"))) return [folder];
  const names = namesIn(folder);
  if (names.some(isTranscriptName)) {
    throw new AppError("invalid_data_file", `${folder} has a transcript and no case.json. Add one, or move it away.`);
  }
  return names
    .map((name) => join(folder, name))
    .filter(isFolder)
    .flatMap(caseFolders);
}

function readCase(folder: string): EvalCase {
  const file = readJsonFile(join(folder, "case.json"), caseFile);
  const transcripts = namesIn(folder).filter(isTranscriptName);
  const { takesTranscript } = WORKFLOW_BY_NAME[file.workflow];
  if (transcripts.length !== (takesTranscript ? 1 : 0)) {
    const needed = takesTranscript ? "needs exactly one transcript, named like transcript.txt" : "takes no transcript";
    throw new AppError("invalid_data_file", `${folder}: a ${file.workflow} case ${needed}.`);
  }
  const transcript = transcripts[0] === undefined ? undefined : transcriptAt(join(folder, transcripts[0]));
  return {
    ...file,
    id: basename(folder),
    set: NAMED_SETS.find((set) => folder.split(sep).includes(set)) ?? "development",
    hash: sha256(JSON.stringify([{ ...file, about: "" }, transcript?.fingerprint])).slice(0, 16),
    transcript,
  };
}

function transcriptAt(path: string): Transcript {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw unreadableFile(path, error);
  }
  try {
    const transcript = readTranscript(bytes);
    assertRunnable(transcript);
    return transcript;
  } catch (error) {
    throw error instanceof AppError ? new AppError(error.code, `${path}: ${error.message}`) : error;
  }
}
