import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import type { Clock } from "../base/clock.ts";
import { AppError, systemCodeOf } from "../base/errors.ts";
import { sha256 } from "../base/text.ts";
import { fileError } from "./errors.ts";
import { sweeper } from "./file-sweep.ts";
import { cursorOf, isExpired, isKey, requireCursor, requireKey } from "./keys.ts";
import type { Collection, RecordStore, StoredRecord } from "./records.ts";
import { removeStagedFiles, syncFolder, withLock, withStagedFile } from "./safe-files.ts";

const recordFile = z.object({
  v: z.literal(1),
  expiresAt: z.number().optional(),
  key: z.string(),
  revision: z.string(),
  createdAt: z.number(),
  value: z.unknown(),
});

/** One owner-only JSON file per record, under `home/records/<collection>/`. */
export function fileRecords(home: string, clock: Clock): RecordStore {
  const root = join(home, "records");
  const sweep = sweeper(root, clock);
  const folderOf = (collection: Collection): string => join(root, collection);
  const pathOf = (collection: Collection, key: string): string => join(folderOf(collection), fileNameOf(key));

  function readLive(path: string): StoredRecord | undefined {
    const record = readRecord(path);
    return record && !isExpired(record, clock.now()) ? record : undefined;
  }

  function readLiveUnlessDamaged(path: string): StoredRecord | undefined {
    try {
      return readLive(path);
    } catch (error) {
      if (error instanceof AppError) return undefined;
      throw error;
    }
  }

  async function onDisk<T>(work: () => T | Promise<T>): Promise<T> {
    try {
      await sweep();
      return await work();
    } catch (error) {
      throw fileError(error, home);
    }
  }

  return {
    get: (collection, key) => onDisk(() => (isKey(key) ? readLive(pathOf(collection, key)) : undefined)),

    put: (collection, key, { value, createdAt, expiresAt }, ifRevision) =>
      onDisk(async () => {
        requireKey(key);
        const path = pathOf(collection, key);
        const text = JSON.stringify({ v: 1, expiresAt, key, revision: randomUUID(), createdAt, value });
        await mkdir(folderOf(collection), { recursive: true, mode: 0o700 });
        const won = await withStagedFile(path, `${text}\n`, (staged) =>
          withLock(path, () => {
            if (readLive(path)?.revision !== ifRevision) return false;
            renameSync(staged, path);
            return true;
          }),
        );
        if (won) await syncFolder(folderOf(collection));
        return won;
      }),

    delete: (collection, key) =>
      onDisk(async () => {
        const path = pathOf(collection, key);
        if (!isKey(key) || !existsSync(path)) return;
        const remove = (): void => rmSync(path, { force: true });
        await withLock(path, remove).catch((error: unknown) => {
          // On a full disk the lock cannot be created. No other writer can write either, so delete without it.
          if (fileError(error, home).code !== "storage_full") throw error;
          remove();
        });
        await syncFolder(folderOf(collection));
      }),

    list: (collection, { limit, after }) =>
      onDisk(() => {
        requireCursor(after);
        const placed = recordPaths(folderOf(collection))
          .flatMap((path) => readLiveUnlessDamaged(path) ?? [])
          .map((record) => ({ record, place: cursorOf(record.key, record.createdAt) }))
          .filter(({ place }) => after === undefined || place < after)
          .sort((a, b) => (a.place < b.place ? 1 : -1));
        const items = placed.slice(0, limit).map(({ record }) => record);
        return placed.length > limit ? { items, next: placed[limit - 1]?.place } : { items };
      }),

    countDamaged: (collection) => onDisk(() => recordPaths(folderOf(collection)).filter(isDamaged).length),

    removeLeftovers: () => onDisk(() => removeStagedFiles(root)),
  };
}

/** macOS and Windows ignore case in file names, and keys do not. */
const fileNameOf = (key: string): string =>
  (/[A-Z]/.test(key) ? `${key}~${sha256(key).slice(0, 8)}` : key).concat(".json");

function recordPaths(folder: string): string[] {
  const entries = unlessMissing(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries
    .filter((entry) => entry.isFile() && entry.name.endsWith(".json"))
    .map(({ name }) => join(folder, name));
}

/** A damaged file throws. If it counted as absent, the next write would overwrite it. */
function readRecord(path: string): StoredRecord | undefined {
  const text = unlessMissing(() => readFileSync(path, "utf8"));
  if (text === undefined) return undefined;
  try {
    const { v: _version, ...record } = recordFile.parse(JSON.parse(text));
    return record;
  } catch {
    throw new AppError(
      "unreadable_record",
      `${path} is damaged, or was written by a newer mentor-desk. Upgrade, or move that file away.`,
    );
  }
}

function isDamaged(path: string): boolean {
  try {
    readRecord(path);
    return false;
  } catch (error) {
    if (error instanceof AppError) return true;
    throw error;
  }
}

function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}
