import { randomUUID } from "node:crypto";
import * as z from "zod";
import { sha256 } from "../../../shared/base/text.ts";
import type { Services } from "../../../shared/runs/services.ts";
import { updateRecord } from "../../../shared/storage/records.ts";
import { parseUnlessDamaged } from "../../../shared/storage/stored-value.ts";
import { replacingDamaged, skipUnreadable } from "../../../shared/storage/unreadable.ts";
import type { FolderFile } from "./files.ts";

// Which files of a folder were there at first, or have been taken. It holds hashes, since a file's name may be a student's.

export const seenRecord = z.object({ v: z.literal(2), salt: z.string(), marks: z.array(z.string()) });
type SeenRecord = z.output<typeof seenRecord>;

export type SeenFiles = { salt: string; has(file: FolderFile): boolean; add(file: FolderFile): Promise<void> };

/** One mark survives a move or a rename. The other survives a sync client that writes the same file again. */
const marksOf = (salt: string, { name, size, version }: FolderFile): string[] =>
  [version, `${size} ${name}`].map((text) => sha256(`${salt} ${text}`).slice(0, 16));

/** The first time that a folder is watched, or if its record is damaged, the files `present` in it count as seen. */
export async function openSeenFiles(
  { records, clock }: Services,
  root: string,
  present: FolderFile[],
): Promise<SeenFiles> {
  let salt: string = randomUUID();
  let marks = new Set<string>();

  async function add(files: FolderFile[]): Promise<void> {
    let latest: string[] = [];
    await updateRecord(replacingDamaged(records), "watched", sha256(root), (stored) => {
      const before = stored && parseUnlessDamaged(seenRecord, stored);
      salt = before?.salt ?? salt;
      const added = before && files === present ? [] : files.flatMap((file) => marksOf(salt, file));
      latest = [...new Set([...(before?.marks ?? marks), ...added])];
      const value: SeenRecord = { v: 2, salt, marks: latest };
      return before && added.length === 0 ? undefined : { value, createdAt: stored?.createdAt ?? clock.now() };
    }).catch((error: unknown) => {
      // A newer release's record is left alone, and the marks then last only as long as this process.
      skipUnreadable(error);
      latest = [...marks, ...files.flatMap((file) => marksOf(salt, file))];
    });
    marks = new Set(latest);
  }

  await add(present);
  return { salt, has: (file) => marksOf(salt, file).some((mark) => marks.has(mark)), add: (file) => add([file]) };
}
