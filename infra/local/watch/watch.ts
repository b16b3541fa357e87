import { MINUTE, SECOND } from "../../../shared/base/clock.ts";
import { AppError, toAppError } from "../../../shared/base/errors.ts";
import { sha256 } from "../../../shared/base/text.ts";
import { receiveTranscript } from "../../../shared/runs/arrivals/receive.ts";
import type { RunQueue, Services } from "../../../shared/runs/services.ts";
import { withDeadline } from "../deadline.ts";
import { type FolderFile, listFiles, readListed } from "./files.ts";
import { openSeenFiles } from "./seen.ts";

/** It polls, because change events are unreliable in synced and network folders. */
const LOOK_EVERY_MS = 2 * SECOND;
const UNCHANGED_FOR_MS = 4 * SECOND;
/** A download may stay empty for a while before it starts. */
const EMPTY_FOR_MS = MINUTE;
const RETRY_AFTER_MS = MINUTE;

export type WatchedFolder = {
  path: string;
  /** mentor-desk's own folder, which is left out. */
  home: string;
  /** Called once for a file that is no transcript. The name must not be logged. */
  onUnreadable?(name: string, why: string): void;
};

type Host = { services: Services; queue: RunQueue; stopping: AbortSignal };

/** Throws if the folder cannot be read. `look` takes each new file that has stopped changing, and never throws. */
export async function openFolder(
  { services, queue, stopping }: Host,
  folder: WatchedFolder,
): Promise<{ look(): Promise<void> }> {
  const list = (): Promise<FolderFile[]> => listFiles(folder.path, folder.home);
  const seen = await openSeenFiles(services, folder.path, await list());
  /** When each version of a new file may be taken. */
  let dueAt = new Map<string, number>();
  let wasListed = true;

  async function take(listed: FolderFile): Promise<void> {
    const file = await readListed(folder.path, listed);
    if (!file) return;
    const keyOf = (content: Uint8Array | string): string => `${seen.salt} ${sha256(content)}`;
    const arrival = {
      source: "folder",
      // By content, so that a copy is the same transcript.
      key: keyOf(file instanceof AppError ? listed.name : file),
      unreadableKey: keyOf(listed.name),
      file,
      fileName: listed.name,
      savedAt: Math.min(listed.savedAt, services.clock.now()),
    } as const;
    const received = await withDeadline(services, stopping, ({ signal }) =>
      receiveTranscript(services, queue, arrival, signal),
    );
    if ("arrival" in received && received.arrival.state === "unreadable") {
      folder.onUnreadable?.(listed.name, received.arrival.error.message);
    }
    await seen.add(listed);
  }

  const logFailure = (error: unknown): void => services.log({ event: "watch_failed", code: toAppError(error).code });

  async function look(): Promise<void> {
    const files = await list().catch((error: unknown) => void (wasListed && logFailure(error)));
    wasListed = files !== undefined;
    const now = services.clock.now();
    const fresh = files?.filter((file) => !seen.has(file)) ?? [];
    dueAt = new Map(
      fresh.map(({ version, size }) => [
        version,
        dueAt.get(version) ?? now + (size > 0 ? UNCHANGED_FOR_MS : EMPTY_FOR_MS),
      ]),
    );
    for (const file of fresh.filter(({ version }) => now >= (dueAt.get(version) ?? Infinity))) {
      if (stopping.aborted) return;
      await take(file).catch((error: unknown) => {
        dueAt.set(file.version, services.clock.now() + RETRY_AFTER_MS);
        if (!stopping.aborted) logFailure(error);
      });
    }
  }

  return { look };
}

/** Resolves once the folder's files are noted. `stopped` resolves after `stopping`. */
export async function watchFolder(host: Host, folder: WatchedFolder): Promise<{ stopped: Promise<void> }> {
  const { look } = await openFolder(host, folder);
  async function keepLooking(): Promise<void> {
    while (!host.stopping.aborted) {
      await look();
      await host.services.clock.sleep(LOOK_EVERY_MS, host.stopping).catch(() => {});
    }
  }
  return { stopped: keepLooking() };
}
