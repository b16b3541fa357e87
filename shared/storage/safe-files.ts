import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { open, readdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { SECOND } from "../base/clock.ts";
import { systemCodeOf } from "../base/errors.ts";

export const STAGED_SUFFIX = ".tmp";
/** proper-lockfile's locks are empty folders, which come and go. */
const LOCK_SUFFIX = ".lock";

/** A lock is held for one read and one rename, so one that is this old belongs to a killed process. */
const LOCK_STALE_MS = 3 * SECOND;
const LOCK_WAIT_MS = 15 * SECOND;

// Node ignores this signal, so that a write past a file size limit fails with EFBIG.
// proper-lockfile's exit hook would turn it back into a crash unless something else listens.
if (process.platform !== "win32") process.on("SIGXFSZ", () => {});

/** Runs `step` while no other process holds `path`. It is synchronous, so that the lock is held as briefly as can be. */
export async function withLock<T>(path: string, step: () => T): Promise<T> {
  const release = await acquire(path);
  try {
    return step();
  } finally {
    release();
  }
}

async function acquire(path: string): Promise<() => void> {
  const giveUpAt = performance.now() + LOCK_WAIT_MS;
  for (;;) {
    try {
      return lockfile.lockSync(path, { realpath: false, stale: LOCK_STALE_MS });
    } catch (error) {
      if (systemCodeOf(error) !== "ELOCKED" || performance.now() > giveUpAt) throw error;
      await sleep(2 + Math.random() * 20);
    }
  }
}

/**
 * Writes `text` to a temporary file in `folder`, for `commit` to rename. `path` is never left half written.
 * If `removeStagedFiles` takes the file first, it is written again and `commit` runs again.
 */
export async function withStagedFile<T>(
  path: string,
  text: string,
  commit: (staged: string) => Promise<T>,
  folder = dirname(path),
): Promise<T> {
  const staged = join(folder, `${randomUUID()}${STAGED_SUFFIX}`);
  try {
    const file = await open(staged, "wx", 0o600);
    try {
      await file.writeFile(text);
      await file.sync();
    } finally {
      await file.close();
    }
    return await commit(staged).catch((error: unknown) => {
      if (systemCodeOf(error) !== "ENOENT" || existsSync(staged)) throw error;
      return withStagedFile(path, text, commit, folder);
    });
  } finally {
    await rm(staged, { force: true });
  }
}

/** Removes every temporary file under `root`, whatever its age: a writer that is still at work writes its file again. */
export async function removeStagedFiles(root: string, { recursive = true } = {}): Promise<void> {
  if (!existsSync(root)) return;
  for (const entry of await readdir(root, { withFileTypes: true })) {
    const path = join(root, entry.name);
    if (recursive && entry.isDirectory() && !entry.name.endsWith(LOCK_SUFFIX)) await removeStagedFiles(path);
    if (!entry.isFile() || !entry.name.endsWith(STAGED_SUFFIX)) continue;
    await rm(path, { force: true });
    await syncFolder(root);
  }
}

/** Makes a rename or a delete survive a power cut. Windows and some network drives cannot sync a folder. */
export async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder, "r").catch(() => undefined);
  await handle?.sync().catch(() => undefined);
  await handle?.close();
}
