import type { Notice } from "../base/errors.ts";

/** `start` is in seconds from the start of the recording. Citations number the turns from 1. */
export type Turn = { speaker: string | null; text: string; start?: number };

export type Transcript = { format: string; fingerprint: string; chars: number; warnings: Notice[]; turns: Turn[] };

export type Role = "student" | "mentor";

/** Speaker labels whose role is known. A label that is missing here is unknown, and is never guessed. */
export type Roles = ReadonlyMap<string, Role>;

/** What a format's reader found: one piece per cue, row or line. `toTurns` cleans and merges the pieces. */
export type ParsedTranscript = { format: string; pieces: Turn[]; warnings: Notice[] };

export type Speech = Pick<ParsedTranscript, "pieces" | "warnings">;
