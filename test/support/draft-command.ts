import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SAMPLE_TRANSCRIPT } from "./services.ts";

/** The command that drafts the sample session. */
export const DRAFT_SAMPLE = [
  "post-session",
  "--student",
  "Maya Okafor",
  "--date",
  "2026-12-22",
  "--transcript",
  SAMPLE_TRANSCRIPT,
];

/** The text of every file in a folder, however deep. */
export const everythingIn = (folder: string): string =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
    .join("\n");
