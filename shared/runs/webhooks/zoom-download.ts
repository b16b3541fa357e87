import { MINUTE } from "../../base/clock.ts";
import { AppError, toAppError } from "../../base/errors.ts";
import { MAX_UPLOAD_BYTES, MAX_UPLOAD_MB } from "../../transcript/upload-limit.ts";

export const DOWNLOAD_LIMIT_MS = MINUTE;
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
/** Worth another try, like any 5xx. Zoom may announce a file before it serves it. */
const NOT_YET = [404, 408, 429];

const WAY_OUT = "Download the transcript from Zoom and upload it.";
const refused = (cause: string): AppError => new AppError("download_refused", `${cause} ${WAY_OUT}`);
const unavailable = (): AppError => new AppError("download_unavailable", `Zoom did not give the file. ${WAY_OUT}`);
const tooLarge = (): AppError =>
  new AppError("too_large", `Zoom's transcript is over ${MAX_UPLOAD_MB} MB. Upload the session's part of it.`);

/** No error holds the address or the token. */
export async function downloadFromZoom(url: string, token: string | undefined, signal: AbortSignal): Promise<Buffer> {
  try {
    const file = await readUpToLimit(await followRedirects(url, token, signal));
    // Zoom can refuse with a sign-in page and status 200.
    if (/^\uFEFF?\s*WEBVTT/.test(file.toString("utf8", 0, 64))) return file;
    throw refused("Zoom sent something other than a transcript, perhaps a sign-in page.");
  } catch (error) {
    throw error instanceof AppError ? error : signal.aborted ? toAppError(signal.reason) : unavailable();
  }
}

/** `fetch` would drop the token between Zoom's hosts, and would follow a redirect to any other. */
async function followRedirects(first: string, token: string | undefined, signal: AbortSignal): Promise<Response> {
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  let url = zoomAddress(first);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await fetch(url, { headers, signal, redirect: "manual" });
    const { status } = response;
    if (status === 200) return response;
    await response.body?.cancel();
    if (status >= 500 || NOT_YET.includes(status)) throw unavailable();
    const location = REDIRECTS.includes(status) && response.headers.get("location");
    if (!location) throw refused(`Zoom refused the download with status ${status}.`);
    url = zoomAddress(location, url.href);
  }
  throw refused("Zoom redirected the download too many times.");
}

function zoomAddress(address: string, base?: string): URL {
  const url = URL.canParse(address, base) ? new URL(address, base) : undefined;
  if (url?.protocol === "https:" && /^([a-z0-9-]+\.)*zoom\.us$/.test(url.host) && !url.username && !url.password) {
    return url;
  }
  throw refused("The download led to an address that is not Zoom's, so it was not followed.");
}

async function readUpToLimit({ headers, body }: Response): Promise<Buffer> {
  if (Number(headers.get("content-length")) > MAX_UPLOAD_BYTES) {
    await body?.cancel();
    throw tooLarge();
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_UPLOAD_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
