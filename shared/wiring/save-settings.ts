import { existsSync, realpathSync, renameSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { readTextFile } from "../base/data-file.ts";
import { fileError } from "../storage/errors.ts";
import { withStagedFile } from "../storage/safe-files.ts";
import { changeEnvText } from "./env-file.ts";

const HEADER =
  "# mentor-desk's settings. Edit them here, or run mentor init. Flags, the environment and ./.env come first.\n";

/** Changes these settings in the file at `path`, all at once. Only its owner can read it afterwards. */
export async function saveSettings(path: string, changes: Map<string, string>): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    // A symbolic link, as people use for their dotfiles, stays one.
    const [target, text] = existsSync(path) ? [realpathSync(path), readTextFile(path)] : [path, HEADER];
    await withStagedFile(target, changeEnvText(text, changes), async (staged) => renameSync(staged, target));
  } catch (error) {
    throw fileError(error, dirname(path));
  }
}
