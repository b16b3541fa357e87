import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { addAbortSignal } from "node:stream";
import * as z from "zod";
import { parseJsonFile, unreadableFile } from "../../shared/base/data-file.ts";
import { decodeText } from "../../shared/base/decode.ts";
import { AppError } from "../../shared/base/errors.ts";
import { readFields } from "../../shared/base/request-fields.ts";
import { type EditsRequest, editsRequest } from "../../shared/runs/requests.ts";
import { MAX_UPLOAD_BYTES } from "../../shared/transcript/upload-limit.ts";
import type { CommandContext } from "./context.ts";

/**
 * The bytes of a file, or of standard input for `-`. It stops just past `maxBytes`, and the caller refuses that.
 */
export async function readInputBytes(
  { cwd, stdin, terminal, signal }: CommandContext,
  path: string,
  maxBytes = MAX_UPLOAD_BYTES,
): Promise<Uint8Array> {
  if (path === "-" && stdin.isTTY) terminal.note("Paste the text, then press Ctrl-D on a line of its own.");
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of addAbortSignal(signal, path === "-" ? stdin : createReadStream(resolve(cwd, path)))) {
      chunks.push(Buffer.from(chunk));
      size += Buffer.byteLength(chunk);
      if (size > maxBytes) break;
    }
  } catch (error) {
    signal.throwIfAborted();
    throw unreadableFile(path === "-" ? "Standard input" : path, error);
  }
  return Buffer.concat(chunks);
}

/** A list of edits, or an object that can also hold the report's answers. */
export async function readEdits(context: CommandContext, path: string): Promise<EditsRequest> {
  const bytes = await readInputBytes(context, path);
  const name = path === "-" ? "Standard input" : path;
  if (bytes.length > MAX_UPLOAD_BYTES) throw new AppError("too_large", `${name} is over 4 MB. Give the edits alone.`);
  const json = parseJsonFile(name, decodeText(bytes), z.unknown());
  return readFields(editsRequest.pick({ edits: true, report: true }), Array.isArray(json) ? { edits: json } : json);
}

export async function readNotesFile(context: CommandContext, path: string): Promise<string> {
  const bytes = await readInputBytes(context, path);
  if (bytes.length > MAX_UPLOAD_BYTES)
    throw new AppError("too_large", `${path} is over 4 MB. Give a file of notes alone.`);
  const text = decodeText(bytes);
  if (text.includes("\0") || text.startsWith("%PDF-")) {
    throw new AppError("unsupported_format", `${path} is not a text file. Save the notes as plain text or Markdown.`);
  }
  return text;
}
