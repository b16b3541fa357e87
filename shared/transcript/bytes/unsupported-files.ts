import { unsupported } from "../messages.ts";

const GIVE_TRANSCRIPT =
  "Give its transcript instead: export it from your meeting tool as .vtt, .srt, .txt, .docx or .pdf.";
const SAVE_AS_DOCX = "Save it as .docx or plain text.";
const EXPORT_OR_COPY = "Export the transcript as .vtt, .txt or .docx, or copy its text into a text file.";

/**
 * Matched against the first bytes, read as Latin-1. Where a signature could also start a text ("ID3"), the pattern
 * includes the binary bytes that follow it.
 */
const SIGNATURES: readonly (readonly [pattern: string, seemsToBe: string, wayOut?: string])[] = [
  [String.raw`\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|BM.{4}\0{4}`, "an image", EXPORT_OR_COPY],
  [".{4}ftyp(?:hei[cx]|mif1|avif)", "an image", EXPORT_OR_COPY],
  [String.raw`ID3[\x02-\x04]|\xff[\xf1-\xf3\xf9-\xfb\xe3]|RIFF.{4}WAVE|FORM.{4}AIF`, "an audio file", GIVE_TRANSCRIPT],
  [String.raw`OggS\0|fLaC[\0\x80]|#!AMR|caff\0|.{4}ftypM4[AB]`, "an audio file", GIVE_TRANSCRIPT],
  [
    String.raw`\0.{3}(?:ftyp|moov|mdat)|\x1aE\xdf\xa3|RIFF.{4}AVI |FLV\x01|0&\xb2u`,
    "a video or audio recording",
    GIVE_TRANSCRIPT,
  ],
  [String.raw`\xd0\xcf\x11\xe0`, "an old or password-protected Office file", SAVE_AS_DOCX],
  [
    String.raw`\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ`,
    "a compressed archive",
    "Unpack it and give the transcript inside.",
  ],
];

export const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 9) < 9;

/** Throws for a file whose first bytes show that it is not a transcript. */
export function refuseKnownBinary(bytes: Uint8Array): void {
  const head = Buffer.from(bytes.subarray(0, 32)).toString("latin1");
  const found = SIGNATURES.find(([pattern]) => new RegExp(`^(?:${pattern})`, "s").test(head));
  if (found) throw unsupported(found[1], found[2]);
}

/** Throws for text that is markup, only a link to a transcript, or binary data that was decoded as text. */
export function refuseOtherText(text: string): void {
  const head = text.slice(0, 4096).trimStart();
  if (head.startsWith("%PDF-")) throw unsupported("a PDF that was sent as text", "Give the file itself.");
  if (head.startsWith("{\\rtf")) throw unsupported("a rich text (RTF) file", SAVE_AS_DOCX);
  if (/^(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|meta|div)[\s>]/i.test(head))
    throw unsupported("a web page", EXPORT_OR_COPY);
  if (/^<(?:\?xml|tt|svg)\s/.test(head)) throw unsupported("an XML file");
  if (/^(?:https?:\/\/\S+\s*$|\[InternetShortcut\])|^\{.*"doc_id":/.test(head)) {
    throw unsupported("a link to a transcript, not the transcript", "Open it and download it as .vtt, .txt or .docx.");
  }
  // Text has next to no control, private-use or unassigned characters, whatever its encoding was.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: terminal colours are text
  const odd = head.replace(/\u001b\[|\0+$/g, "").match(/[^\P{Cc}\s]|[\p{Co}\p{Cn}\ufffd]/gu)?.length ?? 0;
  if (odd > 2 && odd * 20 > head.length) throw unsupported("a binary file, not text");
}
