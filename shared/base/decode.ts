import { isUtf8 } from "node:buffer";

/** What Windows-1252 puts at 0x80 to 0x9f. Node 20's `TextDecoder` gives Latin-1's control codes there instead. */
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";
const SNIFFED_BYTES = 4096;

/** Text from bytes in any ordinary encoding, without its byte order mark and with `\n` for every line end. */
export const decodeText = (bytes: Uint8Array): string => withPlainLineEnds(decodeBytes(bytes));

/** The same with every character as it is, for formats in which a line end inside a value is part of that value. */
export function decodeBytes(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return decodeUtf16Or32(buffer) ?? decodeUtf8OrWindows1252(buffer);
}

/** Makes every line end `\n`. Also drops byte order marks, which end up mid-text when two files are joined. */
export const withPlainLineEnds = (text: string): string =>
  text.replaceAll("\ufeff", "").replace(/\r\r?\n|[\r\u0085\u2028\u2029]/g, "\n");

function decodeUtf16Or32(bytes: Buffer): string | undefined {
  const mark = bytes.toString("hex", 0, 4);
  if (mark === "fffe0000" || mark === "0000feff") return decodeUtf32(bytes, mark === "fffe0000");
  const order = mark.startsWith("fffe") ? "le" : mark.startsWith("feff") ? "be" : unmarkedByteOrder(bytes);
  return order && new TextDecoder(`utf-16${order}`).decode(bytes);
}

/**
 * Detects UTF-16 that has no byte order mark. In any language, its spaces, digits and line ends have a zero byte, and
 * the side that byte is on gives the byte order.
 */
function unmarkedByteOrder(bytes: Buffer): "le" | "be" | undefined {
  const end = Math.min(bytes.length, SNIFFED_BYTES);
  let little = 0;
  let big = 0;
  for (let at = 0; at + 1 < end; at += 2) {
    if (bytes[at] !== 0 && bytes[at + 1] === 0) little++;
    if (bytes[at] === 0 && bytes[at + 1] !== 0) big++;
  }
  if (Math.max(little, big) < Math.max(2, end / 50)) return undefined;
  if (little > big * 3) return "le";
  return big > little * 3 ? "be" : undefined;
}

function decodeUtf32(bytes: Buffer, littleEndian: boolean): string {
  const characters: string[] = [];
  for (let at = 4; at + 4 <= bytes.length; at += 4) {
    const point = littleEndian ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at);
    characters.push(point <= 0x10ffff ? String.fromCodePoint(point) : "\ufffd");
  }
  return characters.join("");
}

function decodeUtf8OrWindows1252(bytes: Buffer): string {
  const body = bytes.toString("hex", 0, 3) === "efbbbf" ? bytes.subarray(3) : bytes;
  if (isUtf8(body)) return body.toString("utf8");
  // Not valid UTF-8. If at least half of the non-ASCII sequences are valid, it is UTF-8 that was cut short or had a
  // line added by an older editor, so only the invalid bytes are read as Windows-1252.
  const latin = body.toString("latin1");
  const sequence = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;
  let validMinusInvalid = 0;
  for (const [found] of latin.matchAll(sequence)) validMinusInvalid += found.length > 1 ? 1 : -1;
  if (validMinusInvalid < 0) return fromWindows1252(latin);
  return latin.replace(sequence, (found) =>
    found.length > 1 ? Buffer.from(found, "latin1").toString("utf8") : fromWindows1252(found),
  );
}

const fromWindows1252 = (latin: string): string =>
  latin.replace(/[\x80-\x9f]/g, (byte) => WINDOWS_1252.charAt(byte.charCodeAt(0) - 0x80));
