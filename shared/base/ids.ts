import { randomBytes } from "node:crypto";
import { sha256 } from "./text.ts";

export const randomRunId = (): string => `run_${randomBytes(10).toString("hex")}`;

/** The same `seed` always names the same run. */
export const derivedRunId = (seed: string): string => `run_${sha256(seed).slice(0, 20)}`;

/** Hashes the record id, which is random. So a student ID survives a rename and cannot be guessed from a name. */
export const studentIdOf = (recordId: string): string => `stu_${sha256(recordId).slice(0, 16)}`;
