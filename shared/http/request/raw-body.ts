import { AppError } from "../../base/errors.ts";
import { MAX_UPLOAD_BYTES } from "../../transcript/upload-limit.ts";

/** Room for the largest file, plus the other fields and the multipart framing. */
const MAX_BODY_BYTES = MAX_UPLOAD_BYTES + 128 * 1024;

export const mediaTypeOf = (request: Request): string =>
  request.headers.get("content-type")?.split(";")[0]?.trim().toLowerCase() ?? "";

/**
 * Reads the body up to the size limit. Hono's `bodyLimit` does not fit: it would have to come before the token check,
 * which may read a form, and so would buffer the body of a request whose Authorization header is wrong.
 */
export async function readBytes(request: Request): Promise<Uint8Array<ArrayBuffer>> {
  const tooLarge = (): AppError =>
    new AppError(
      "too_large",
      "The request is over 4 MB. Send one session's transcript, not its recording, or a smaller file to import.",
    );
  const cutOff = (): never => {
    throw new AppError("invalid_request", "The request ended before its body did. Send it again.");
  };
  if (Number(request.headers.get("content-length")) > MAX_BODY_BYTES) throw tooLarge();

  // The rest of an oversized body is left unread. Cancelling it would close the connection before the 413 is sent.
  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  for (let size = 0; ; ) {
    const chunk = (await reader?.read().catch(cutOff))?.value;
    if (!chunk) return Buffer.concat(chunks);
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
}
