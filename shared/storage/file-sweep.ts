import { closeSync, openSync, readSync, rmSync } from "node:fs";
import { readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Clock, HOUR } from "../base/clock.ts";
import { STAGED_SUFFIX, withLock } from "./safe-files.ts";

const SWEEP_EVERY_MS = HOUR;

/**
 * Returns a function that removes expired records under `root`, at most once an hour across all processes.
 * No daemon runs on a laptop, so every use of the store calls it. It never fails its caller.
 */
export function sweeper(root: string, clock: Clock): () => Promise<void> {
  const marker = join(root, "last-sweep");
  const isRecent = (time: number): boolean => Math.abs(clock.now() - time) < SWEEP_EVERY_MS;
  let sweptAt = Number.NaN;

  return async () => {
    if (isRecent(sweptAt)) return;
    sweptAt = clock.now();
    const marked = Number.parseInt(await readFile(marker, "utf8").catch(() => ""), 10);
    if (isRecent(marked)) {
      sweptAt = marked;
      return;
    }
    for (const name of await readdir(root, { recursive: true }).catch(() => [])) {
      await sweepFile(join(root, name), clock.now()).catch(() => undefined);
    }
    await writeFile(marker, String(sweptAt), { mode: 0o600 }).catch(() => undefined);
  };
}

async function sweepFile(path: string, now: number): Promise<void> {
  if (path.endsWith(STAGED_SUFFIX)) {
    // Left by a writer that was killed. The file's time is from the real clock, so compare it with that.
    if (Date.now() - (await stat(path)).mtimeMs > HOUR) await rm(path);
  } else if (path.endsWith(".json") && expiryOf(path) <= now) {
    await withLock(path, () => expiryOf(path) <= now && rmSync(path));
  }
}

/** The expiry is at the start of each file. Reading only that is quick, and works on a file that was cut short. */
function expiryOf(path: string): number {
  const head = Buffer.alloc(80);
  const file = openSync(path, "r");
  try {
    readSync(file, head);
  } finally {
    closeSync(file);
  }
  return Number(/^\{\s*"v":\s*1,\s*"expiresAt":\s*([\d.]+),/.exec(head.toString())?.[1] ?? Number.POSITIVE_INFINITY);
}
