import { constants, type Stats } from "node:fs";
import { lstat, open, readdir } from "node:fs/promises";
import { join } from "node:path";
import { AppError, systemCodeOf } from "../../../shared/base/errors.ts";
import { MAX_UPLOAD_BYTES } from "../../../shared/transcript/upload-limit.ts";

/** `name` is its path from the watched folder. `version` changes when it is written to, and not when it is moved. */
export type FolderFile = { name: string; size: number; savedAt: number; version: string };

const MAX_DEPTH = 2;
const MAX_ENTRIES = 10_000;
/** Hidden files, and those that a browser, an editor or a sync client has not finished with. */
const UNFINISHED = /^[.~]|\.(?:crdownload|download|part|partial|tmp|swp)$|~$|^(?:desktop\.ini|thumbs\.db)$/i;
/** What Zoom saves beside a transcript. Its chat would read as one. */
const ZOOMS_OTHER_FILES =
  /^(?:(?:meeting_saved_(?:new_)?)?chat\.txt|GMT\d{8}-.*chat\.txt|recording\.conf|playback\.m3u|.*\.zoom|(?:audio|video|zoom_|GMT\d{8}-).*\.(?:mp4|m4a))$/i;

const versionOf = ({ ino, size, mtimeMs }: Stats): string => `${ino} ${size} ${mtimeMs}`;

const hasGone = (error: unknown): boolean => ["ENOENT", "ENOTDIR", "ELOOP"].includes(systemCodeOf(error) ?? "");

/** The plain files in `root` and two levels of folders below it, but for `skipped`. No link is followed. */
export async function listFiles(root: string, skipped: string): Promise<FolderFile[]> {
  const files: FolderFile[] = [];
  let entriesLeft = MAX_ENTRIES;

  async function visit(folder: string, depth: number): Promise<void> {
    if (join(root, folder) === skipped) return;
    const entries = await readdir(join(root, folder)).catch((error: unknown) => {
      if (depth > 0) return [];
      const why = hasGone(error) ? "is not a folder that exists" : "cannot be read";
      throw new AppError("invalid_setting", `MENTOR_WATCH ${why}: ${root}. Correct it, or leave it unset.`);
    });
    entriesLeft -= entries.length;
    if (entriesLeft < 0) {
      throw new AppError("invalid_setting", `MENTOR_WATCH holds over ${MAX_ENTRIES} files. Choose a smaller folder.`);
    }
    for (const entry of entries.filter((each) => !UNFINISHED.test(each) && !ZOOMS_OTHER_FILES.test(each))) {
      const name = join(folder, entry);
      const stats = await lstat(join(root, name)).catch(() => undefined);
      if (stats?.isFile()) files.push({ name, size: stats.size, savedAt: stats.mtimeMs, version: versionOf(stats) });
      else if (stats?.isDirectory() && depth < MAX_DEPTH) await visit(name, depth + 1);
    }
  }

  await visit("", 0);
  return files;
}

/** Undefined if the file has changed since it was listed. It stops just past the upload limit, which the reader refuses. */
export async function readListed(root: string, file: FolderFile): Promise<Uint8Array | AppError | undefined> {
  try {
    const handle = await open(join(root, file.name), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      const { buffer, bytesRead } = await handle.read(Buffer.alloc(Math.min(file.size, MAX_UPLOAD_BYTES + 1)));
      return versionOf(await handle.stat()) === file.version ? buffer.subarray(0, bytesRead) : undefined;
    } finally {
      await handle.close();
    }
  } catch (error) {
    // On Windows, a file that is busy is still being written.
    if (hasGone(error) || systemCodeOf(error) === "EBUSY") return undefined;
    return new AppError("file_unreadable", "The file cannot be opened. Check its permissions, then upload it.");
  }
}
