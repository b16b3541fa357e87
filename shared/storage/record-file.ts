import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import * as z from "zod";
import { systemCodeOf } from "../base/errors.ts";
import { sha256 } from "../base/text.ts";
import { isKey } from "./keys.ts";
import type { StoredRecord } from "./records.ts";
import type { Problem, Unreadable } from "./unreadable.ts";

// The name and the format of one record's file.

const recordFile = z.object({
  v: z.literal(1),
  expiresAt: z.number().optional(),
  key: z.string(),
  revision: z.string(),
  createdAt: z.number(),
  value: z.unknown(),
});

const newerFile = z.object({ v: z.number().gt(1) });

/** Everything but the value is at the start of the file, where `headOf` finds it. */
export const fileText = ({ expiresAt, key, revision, createdAt, value }: StoredRecord): string =>
  `${JSON.stringify({ v: 1, expiresAt, key, revision, createdAt, value })}\n`;

/** macOS and Windows ignore case in file names, and keys do not. */
export const fileNameOf = (key: string): string =>
  (/[A-Z]/.test(key) ? `${key}~${sha256(key).slice(0, 8)}` : key).concat(".json");

/** Undefined for any other file, such as a lock or a copy that a file manager made. */
export function keyOfFile(name: string): string | undefined {
  const key = name.replace(/(~[0-9a-f]{8})?\.json$/, "");
  return isKey(key) && fileNameOf(key) === name ? key : undefined;
}

/** These say something of one file, where any other code is about the disk. */
const FILE_FAULTS = ["EACCES", "EISDIR", "ELOOP"];

export function readRecordFile(path: string, key: string): StoredRecord | Unreadable | undefined {
  const unreadable = (problem: Problem, revision: string): Unreadable => ({
    ...{ key, revision, problem, place: path },
    createdAt: headOf(path).createdAt ?? Math.trunc(statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0),
  });
  let text: string;
  try {
    text = readFileSync(path, "utf8");
  } catch (error) {
    const code = systemCodeOf(error) ?? "";
    if (code === "ENOENT") return undefined;
    if (!FILE_FAULTS.includes(code)) throw error;
    return unreadable("denied", code);
  }
  const json = parseJson(text);
  const parsed = recordFile.safeParse(json).data;
  if (parsed?.key !== key) {
    const isNewer = newerFile.safeParse(json).success;
    return unreadable(isNewer ? "newer" : "damaged", sha256(text));
  }
  const { v: _version, ...record } = parsed;
  return record;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const HEAD =
  /^\{\s*"v":\s*1,\s*(?:"expiresAt":\s*([\d.]+),\s*)?(?:"key":\s*"[^"]*",\s*"revision":\s*"[^"]*",\s*"createdAt":\s*([\d.]+),)?/;
const head = Buffer.alloc(400);

/** Reading only the start is quick, and works on a file that was cut short. Nothing is found in a newer release's file. */
export function headOf(path: string): { expiresAt?: number; createdAt?: number } {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    const [, expiresAt, createdAt] = HEAD.exec(head.toString("latin1", 0, readSync(file, head))) ?? [];
    return {
      expiresAt: expiresAt ? Number(expiresAt) : undefined,
      createdAt: createdAt ? Number(createdAt) : undefined,
    };
  } catch {
    return {};
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
