import { isUtf8 } from "node:buffer";
import { decodeText } from "../base/decode.ts";
import { AppError } from "../base/errors.ts";
import { MAX_UPLOAD_BYTES } from "../transcript/limits.ts";

/** Room for the largest file, with the other fields and the multipart framing around it. */
const MAX_BODY_BYTES = MAX_UPLOAD_BYTES + 128 * 1024;
const MAX_FORM_FIELDS = 100;

const URL_ENCODED = "application/x-www-form-urlencoded";
export const FORM_TYPES = [URL_ENCODED, "multipart/form-data"];

const SWITCHES = ["rerun", "approve"];
const SWITCH_VALUES = new Map([
  ...["on", "true", "yes", "1"].map((word) => [word, true] as const),
  ...["off", "false", "no", "0"].map((word) => [word, false] as const),
]);

const invalid = (message: string): AppError => new AppError("invalid_request", message);

const mediaTypeOf = (request: Request): string =>
  request.headers.get("content-type")?.split(";")[0]?.trim().toLowerCase() ?? "";

export const isFormPost = (request: Request): boolean =>
  request.method === "POST" && FORM_TYPES.includes(mediaTypeOf(request));

const forms = new WeakMap<Request, Promise<FormData>>();

/** A body can be read only once, and a form is needed twice: for its token, then for its fields. */
export function readForm(request: Request): Promise<FormData> {
  const form = forms.get(request) ?? parseForm(request);
  forms.set(request, form);
  return form;
}

/** A JSON or form body as the fields that the request schemas expect. An empty body has none. */
export async function readBody(request: Request): Promise<unknown> {
  if (isFormPost(request)) return formFields(await readForm(request));
  const bytes = await readBytes(request);
  if (bytes.length === 0) return {};
  if (/^application\/(.+\+)?json$/.test(mediaTypeOf(request))) return jsonFields(bytes);
  throw new AppError(
    "unsupported_format",
    `The body's type is not one that is read here. Set Content-Type to application/json, ${FORM_TYPES.join(" or ")}.`,
  );
}

/** Counts what arrives: a chunked body states no length, and a stated one may be false. */
async function readBytes(request: Request): Promise<Uint8Array<ArrayBuffer>> {
  const tooLarge = (): AppError =>
    new AppError("too_large", "The request is over 4 MB. Send one session's transcript, not its recording.");
  const cutOff = (): never => {
    throw invalid("The request ended before its body did. Send it again.");
  };
  if (Number(request.headers.get("content-length")) > MAX_BODY_BYTES) throw tooLarge();

  // The rest of a refused body is left unread, not cancelled: that would close the connection before the answer.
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

function jsonFields(bytes: Uint8Array): unknown {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw invalid("The body is not valid JSON in UTF-8. Check its quotes and commas, or send a form.");
  }
  if (typeof json !== "object" || json === null || Array.isArray(json)) return json;
  const given = Object.entries(json).filter(([, value]) => value !== null);
  return Object.fromEntries(
    given.map(([name, value]) => [name, name === "allow" && typeof value === "string" ? [value] : value]),
  );
}

async function parseForm(request: Request): Promise<FormData> {
  const bytes = await readBytes(request);
  if (bytes.length === 0) return new FormData();
  // What `curl -d '{…}'` sends.
  if (bytes[0] === "{".charCodeAt(0)) {
    throw invalid("The body looks like JSON but was sent as a form. Set Content-Type to application/json.");
  }
  if (mediaTypeOf(request) === URL_ENCODED) return parseUrlEncoded(bytes);
  const type = request.headers.get("content-type") ?? "";
  try {
    return await new Response(withOtherEncodingsAsFiles(bytes, type), { headers: { "content-type": type } }).formData();
  } catch {
    throw invalid(
      "The form cannot be read. Let your HTTP client write the body and its Content-Type, boundary and all.",
    );
  }
}

const isPlainUtf8 = (bytes: Uint8Array): boolean => isUtf8(bytes) && !bytes.includes(0);

/** A part with no file name (`curl -F 'transcript=<file'`) is decoded as UTF-8. Given one, it keeps its bytes. */
function withOtherEncodingsAsFiles(body: Uint8Array<ArrayBuffer>, type: string): Uint8Array<ArrayBuffer> {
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

/** `URLSearchParams` knows only UTF-8, and would spoil a file from `curl --data-urlencode` or an old page's "José". */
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

/** A browser sends every input, filled in or not, so an empty one counts as absent. */
async function formFields(form: FormData): Promise<Record<string, unknown>> {
  const fields = new Map<string, unknown>();
  const allow: unknown[] = [];
  for (const [name, part] of form) {
    if (name === "token" || (typeof part === "string" ? part.trim() === "" : part.size === 0)) continue;
    if (fields.has(name)) throw invalid(`"${name.slice(0, 60)}" was sent twice. Send one value, as text or as a file.`);
    const value = await fieldValue(name, part);
    if (name === "allow") allow.push(value);
    else fields.set(name, value);
  }
  return { ...Object.fromEntries(fields), ...(allow.length > 0 && { allow }) };
}

async function fieldValue(name: string, part: string | Blob): Promise<unknown> {
  if (typeof part === "string") return SWITCHES.includes(name) ? (SWITCH_VALUES.get(part.toLowerCase()) ?? part) : part;
  const bytes = new Uint8Array(await part.arrayBuffer());
  return name === "transcript" ? bytes : fieldValue(name, decodeText(bytes));
}
