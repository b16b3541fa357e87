import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Clock } from "../base/clock.ts";
import { systemCodeOf } from "../base/errors.ts";
import { fileError } from "./errors.ts";
import { sweeper } from "./file-sweep.ts";
import { cursorOf, isExpired, isKey, pageOf, requireCursor, requireKey } from "./keys.ts";
import { fileNameOf, fileText, headOf, keyOfFile, readRecordFile } from "./record-file.ts";
import type { Collection, RecordStore, StoredRecord } from "./records.ts";
import { removeStagedFiles, syncFolder, withLock, withStagedFile } from "./safe-files.ts";
import { isUnreadable, type Unreadable, UnreadableError } from "./unreadable.ts";

/** One owner-only JSON file per record, under `home/records/<collection>/`. */
export function fileRecords(home: string, clock: Clock, { servesExpired = false } = {}): RecordStore {
  const root = join(home, "records");
  const sweep = sweeper(root, clock);
  const folderOf = (collection: Collection): string => join(root, collection);
  const pathOf = (collection: Collection, key: string): string => join(folderOf(collection), fileNameOf(key));

  function readLive(collection: Collection, key: string): StoredRecord | Unreadable | undefined {
    const record = readRecordFile(pathOf(collection, key), key);
    return record && (isUnreadable(record) || servesExpired || !isExpired(record, clock.now())) ? record : undefined;
  }

  /** Newest first, and from the start of each file alone, so that a page reads no more values than it needs. */
  function keysInOrder(collection: Collection, after: string | undefined): string[] {
    return keysIn(folderOf(collection))
      .map((key) => {
        const createdAt = headOf(pathOf(collection, key)).createdAt ?? readLive(collection, key)?.createdAt ?? 0;
        return { key, place: cursorOf(key, createdAt) };
      })
      .filter(({ place }) => after === undefined || place < after)
      .sort((a, b) => (a.place < b.place ? 1 : -1))
      .map(({ key }) => key);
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
    get: (collection, key) =>
      onDisk(() => {
        const record = isKey(key) ? readLive(collection, key) : undefined;
        if (record && isUnreadable(record)) throw new UnreadableError(record);
        return record;
      }),

    put: (collection, key, body, ifRevision) =>
      onDisk(async () => {
        requireKey(key);
        const path = pathOf(collection, key);
        function replaceWith(staged: string): boolean {
          const current = readLive(collection, key);
          if (current?.revision !== ifRevision) return false;
          // A folder may stand in the file's place, and a rename cannot replace one.
          if (current && isUnreadable(current) && current.problem === "denied") rmSync(path, { recursive: true });
          renameSync(staged, path);
          return true;
        }
        await mkdir(folderOf(collection), { recursive: true, mode: 0o700 });
        const text = fileText({ ...body, key, revision: randomUUID() });
        const won = await withStagedFile(path, text, (staged) => withLock(path, () => replaceWith(staged)), root);
        if (won) await syncFolder(folderOf(collection));
        return won;
      }),

    delete: (collection, key) =>
      onDisk(async () => {
        const path = pathOf(collection, key);
        if (!isKey(key) || !existsSync(path)) return;
        const remove = (): void => rmSync(path, { force: true, recursive: true });
        await withLock(path, remove).catch((error: unknown) => {
          // On a full disk the lock cannot be created. No other writer can write either, so delete without it.
          if (fileError(error, home).code !== "storage_full") throw error;
          remove();
        });
        await syncFolder(folderOf(collection));
      }),

    list: (collection, { limit, after, where = () => true }) =>
      onDisk(() => {
        requireCursor(after);
        const found: StoredRecord[] = [];
        const unreadable: Unreadable[] = [];
        for (const key of keysInOrder(collection, after)) {
          const record = readLive(collection, key);
          if (record && isUnreadable(record)) unreadable.push(record);
          else if (record && where(record)) found.push(record);
          if (found.length > limit) break;
        }
        return pageOf(found, limit, unreadable);
      }),

    removeLeftovers: () => onDisk(() => removeStagedFiles(root)),

    withExpired: () => fileRecords(home, clock, { servesExpired: true }),
  };
}

function keysIn(folder: string): string[] {
  try {
    return readdirSync(folder).flatMap((name) => keyOfFile(name) ?? []);
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT") return [];
    throw error;
  }
}
