import { rmSync } from "node:fs";
import { readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Clock, DAY, HOUR } from "../base/clock.ts";
import { isExpired } from "./keys.ts";
import { headOf } from "./record-file.ts";
import { removeStagedFiles, STAGED_SUFFIX, withLock } from "./safe-files.ts";

const SWEEP_EVERY_MS = HOUR;
/** A clock can be wrong, so a time that it showed is trusted only once it has gone on from there for this long. */
const TRUSTED_AFTER_MS = DAY;

/**
 * Returns a function that removes expired records under `root`, at most once an hour across all processes. Its first
 * call also removes what a killed writer left. No daemon runs on a laptop, so every use of the store calls it.
 * It never fails its caller.
 */
export function sweeper(root: string, clock: Clock): () => Promise<void> {
  const marker = join(root, "last-sweep");
  const isRecent = (time: number): boolean => Math.abs(clock.now() - time) < SWEEP_EVERY_MS;
  let sweptAt = Number.NaN;

  return async () => {
    if (isRecent(sweptAt)) return;
    const now = clock.now();
    sweptAt = now;
    await removeStagedFiles(root, { recursive: false }).catch(() => undefined);
    const times = (await readFile(marker, "utf8").catch(() => "")).split(" ").map((each) => Number.parseInt(each, 10));
    const [marked = Number.NaN, seenAt = marked] = times;
    if (isRecent(marked)) {
      sweptAt = marked;
      return;
    }
    const isTrusted = now - seenAt >= TRUSTED_AFTER_MS;
    for (const name of await readdir(root, { recursive: true }).catch(() => [])) {
      await sweepFile(join(root, name), isTrusted ? seenAt : undefined).catch(() => undefined);
    }
    const nextSeenAt = seenAt <= now && !isTrusted ? seenAt : now;
    await writeFile(marker, `${now} ${nextSeenAt}`, { mode: 0o600 }).catch(() => undefined);
  };
}

async function sweepFile(path: string, trustedTime: number | undefined): Promise<void> {
  const hasExpired = (): boolean => trustedTime !== undefined && isExpired(headOf(path), trustedTime);
  if (path.endsWith(STAGED_SUFFIX)) {
    // Earlier releases staged a file beside its record. Its time is from the real clock, so compare it with that.
    if (Date.now() - (await stat(path)).mtimeMs > HOUR) await rm(path);
  } else if (path.endsWith(".json") && hasExpired()) {
    await withLock(path, () => hasExpired() && rmSync(path));
  }
}
