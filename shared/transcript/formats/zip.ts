import { crc32, inflateRawSync } from "node:zlib";
import { type AppError, systemCodeOf } from "../../base/errors.ts";
import { MAX_UNZIPPED_BYTES } from "../limits.ts";
import { tooLarge, unsupported } from "../reading.ts";

// Node's zlib stops at a size limit whatever an archive declares, and costs nothing at start-up. Only the archive's
// directory is read here.

export type ZipEntry = { name: string; deflated: boolean; checksum: number; storedSize: number; headerAt: number };

const DIRECTORY_END = "PK\x05\x06";
const DIRECTORY_ENTRY = "PK\x01\x02";
/** Stands in a field whose value is in a Zip64 record, which some writers use for small files too. */
const SEE_ZIP64 = 0xffffffff;

export const damaged = (): AppError =>
  unsupported("a damaged Word or zip file", "Download it again, or export the transcript as .vtt or .txt.");
const inflatesTooFar = (): AppError => tooLarge("The file unzips to over 20 MB");

export function entriesOf(zip: Buffer): ZipEntry[] {
  const end = zip.lastIndexOf(DIRECTORY_END);
  if (end < 0 || end + 22 > zip.length) throw damaged();
  const declared = zip.readUInt32LE(end + 16);
  const entries: ZipEntry[] = [];
  let total = 0;
  let at = declared === SEE_ZIP64 ? zip.indexOf(DIRECTORY_ENTRY) : declared;
  while (at >= 0 && at + 46 <= end && zip.toString("latin1", at, at + 4) === DIRECTORY_ENTRY) {
    const size = zip.readUInt32LE(at + 24);
    total += size === SEE_ZIP64 ? 0 : size;
    if (total > MAX_UNZIPPED_BYTES) throw inflatesTooFar();
    const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
    entries.push({
      name: zip.toString("utf8", at + 46, nameEnd),
      deflated: zip.readUInt16LE(at + 10) !== 0,
      checksum: zip.readUInt32LE(at + 16),
      storedSize: zip.readUInt32LE(at + 20),
      headerAt: zip.readUInt32LE(at + 42),
    });
    at = nameEnd + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  }
  if (entries.length === 0) throw damaged();
  return entries;
}

export function extract(zip: Buffer, { deflated, checksum, storedSize, headerAt }: ZipEntry): Buffer {
  let content: Buffer;
  try {
    const start = headerAt + 30 + zip.readUInt16LE(headerAt + 26) + zip.readUInt16LE(headerAt + 28);
    const stored = zip.subarray(start, start + storedSize);
    content = deflated ? inflateRawSync(stored, { maxOutputLength: MAX_UNZIPPED_BYTES }) : stored;
  } catch (error) {
    throw systemCodeOf(error) === "ERR_BUFFER_TOO_LARGE" ? inflatesTooFar() : damaged();
  }
  if (crc32(content) !== checksum) throw damaged();
  return content;
}
