import { isUtf8 } from "node:buffer";
import { AppError } from "../../base/errors.ts";
import { mediaTypeOf, readBytes } from "./raw-body.ts";

export const URL_ENCODED = "application/x-www-form-urlencoded";
export const MULTIPART = "multipart/form-data";
const MAX_FORM_FIELDS = 100;

const invalid = (message: string): AppError => new AppError("invalid_request", message);

export const hasFormBody = (request: Request): boolean => [URL_ENCODED, MULTIPART].includes(mediaTypeOf(request));

/** What a plain HTML form sends. */
export const isFormPost = (request: Request): boolean => request.method === "POST" && hasFormBody(request);

const parsedForms = new WeakMap<Request, Promise<FormData>>();

/** Cached, because a body can be read only once and a form is needed twice: for its token, then for its fields. */
export function readForm(request: Request): Promise<FormData> {
  const form = parsedForms.get(request) ?? parseForm(request);
  parsedForms.set(request, form);
  return form;
}

async function parseForm(request: Request): Promise<FormData> {
  const bytes = await readBytes(request);
  if (bytes.length === 0) return new FormData();
  // `curl -d '{…}'` labels JSON as a form unless it is given a Content-Type.
  if (bytes[0] === "{".charCodeAt(0)) {
    throw invalid("The body looks like JSON but was sent as a form. Set Content-Type to application/json.");
  }
  if (mediaTypeOf(request) === URL_ENCODED) return parseUrlEncoded(bytes);
  const type = request.headers.get("content-type") ?? "";
  try {
    return await new Response(withNonUtf8PartsAsFiles(bytes, type), { headers: { "content-type": type } }).formData();
  } catch {
    throw invalid(
      "The form cannot be read. Let your HTTP client write both the body and its Content-Type, which names the boundary.",
    );
  }
}

const isPlainUtf8 = (bytes: Uint8Array): boolean => isUtf8(bytes) && !bytes.includes(0);

/**
 * `formData()` decodes a part with no file name (`curl -F 'transcript=<file'`) as UTF-8, which damages text in any
 * other encoding. This gives each such part a file name, so that its bytes are kept.
 */
function withNonUtf8PartsAsFiles(body: Uint8Array<ArrayBuffer>, type: string): Uint8Array<ArrayBuffer> {
  const boundary = /boundary="?([^";]+)/i.exec(type)?.[1];
  if (!boundary || isPlainUtf8(body)) return body;
  const disposition = /^((?:\r\n.+){0,3}?\r\ncontent-disposition: *form-data; *name="?\w+"?)(?=\r\n)/i;
  const parts = Buffer.from(body).toString("latin1").split(`--${boundary}`);
  const named = parts.map((part) =>
    disposition.test(part) && !isPlainUtf8(Buffer.from(part, "latin1"))
      ? part.replace(disposition, '$1; filename="part"')
      : part,
  );
  return Buffer.from(named.join(`--${boundary}`), "latin1");
}

/** `URLSearchParams` assumes UTF-8, and would damage a UTF-16 file or a Latin-1 "José". These are kept as bytes. */
function parseUrlEncoded(body: Uint8Array): FormData {
  const toByte = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));
  const bytesOf = (escaped: string) =>
    Buffer.from(escaped.replaceAll("+", " ").replace(/%([0-9a-f]{2})/gi, toByte), "latin1");
  const pairs = Buffer.from(body)
    .toString("latin1")
    .split("&", MAX_FORM_FIELDS + 1);
  if (pairs.length > MAX_FORM_FIELDS) throw invalid("The form has too many fields. URL-encode each of its values.");

  const form = new FormData();
  for (const pair of pairs) {
    const [, name = "", escaped = ""] = /^([^=]*)=?(.*)$/s.exec(pair) ?? [];
    const value = bytesOf(escaped);
    form.append(bytesOf(name).toString(), isUtf8(value) ? value.toString() : new Blob([value]));
  }
  return form;
}
