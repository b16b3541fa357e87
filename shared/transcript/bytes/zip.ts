import { crc32, inflateRawSync } from "node:zlib";
import { Unzip, type UnzipFileInfo, UnzipPassThrough, unzipSync } from "fflate";
import { type AppError, systemCodeOf } from "../../base/errors.ts";
import { MAX_UNZIPPED_BYTES } from "../limits.ts";
import { tooLarge, unsupported } from "../messages.ts";

export const damagedFile = (): AppError =>
  unsupported("a damaged Word or zip file", "Download it again, or export the transcript as .vtt or .txt.");
const unzipsTooLarge = (): AppError => tooLarge("The file unzips to over 20 MB");

/** Lists an archive's files without unzipping any. If its index is damaged, gives those before the damage. */
export function listZip(archive: Buffer): { entries: UnzipFileInfo[]; isDamaged: boolean } {
  const entries: UnzipFileInfo[] = [];
  let isDamaged = false;
  try {
    unzipSync(withoutPadding(archive), {
      filter(entry) {
        entries.push(entry);
        return false;
      },
    });
  } catch {
    isDamaged = true;
  }
  if (entries.reduce((sum, entry) => sum + entry.originalSize, 0) > MAX_UNZIPPED_BYTES) throw unzipsTooLarge();
  return { entries, isDamaged: isDamaged || entries.length === 0 };
}

/** fflate looks for the archive's 22-byte end record only in the last 64 KB. */
const withoutPadding = (archive: Buffer): Buffer => archive.subarray(0, archive.lastIndexOf("PK\x05\x06") + 22);

/** Unzips one of the files that `listZip` gave, within the size limit. */
export function unzipEntry(archive: Buffer, entry: UnzipFileInfo): Uint8Array {
  let content: Uint8Array | undefined;
  try {
    content = unzipWithLimit(archive, entry) ?? unzipToDeclaredSize(archive, entry);
  } catch (error) {
    throw systemCodeOf(error) === "ERR_BUFFER_TOO_LARGE" ? unzipsTooLarge() : damagedFile();
  }
  if (!content || !holdsChecksumOf(content, archive)) throw damagedFile();
  return content;
}

/**
 * An archive can lie about its size, and fflate has no limit on output. So fflate's stream only finds the compressed
 * bytes, and Node's zlib inflates them. Undefined if the stream does not find them whole.
 */
function unzipWithLimit(archive: Buffer, { name, compression, size }: UnzipFileInfo): Uint8Array | undefined {
  let compressed: Uint8Array | undefined;
  const stream = new Unzip((file) => {
    if (file.name !== name || file.compression !== compression) return;
    // The archive is pushed in one piece, so a file's bytes arrive in one piece.
    file.ondata = (_error, bytes) => {
      if (bytes.length === size) compressed ??= bytes;
    };
    file.start();
  });
  stream.register(
    class extends UnzipPassThrough {
      static override compression = compression;
    },
  );
  stream.push(archive);
  if (!compressed || compression === 0) return compressed;
  return inflateRawSync(compressed, { maxOutputLength: MAX_UNZIPPED_BYTES });
}

/** The stream loses its place if a file's bytes happen to look like a zip header. This goes by the archive's index. */
const unzipToDeclaredSize = (archive: Buffer, { name, size }: UnzipFileInfo): Uint8Array | undefined =>
  unzipSync(archive, { filter: (entry) => entry.name === name && entry.size === size })[name];

/** fflate neither checks nor reports a file's CRC-32. If the content is intact, the archive has those four bytes. */
function holdsChecksumOf(content: Uint8Array, archive: Buffer): boolean {
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32LE(crc32(content));
  return archive.includes(checksum);
}
