import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { unreadableFile } from "../../base/data-file.ts";
import { AppError } from "../../base/errors.ts";
import { sha256 } from "../../base/text.ts";

// A feed's address is its password, so no message here repeats it, or anything that the server answered.

export type Feed = {
  /** Changes with the address, or when the file does. It gives nothing away. */
  version: string;
  /** The same for every version of one feed. */
  id: string;
  load(signal?: AbortSignal): Promise<Uint8Array>;
};

const MAX_MEGABYTES = 20;
const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;
const TIMEOUT_SECONDS = 10;
/** Outlook answers 500 unless this starts like a browser's. */
const USER_AGENT = "Mozilla/5.0 (compatible; mentor-desk)";

const tooLarge = (): AppError =>
  new AppError("too_large", `The calendar is over ${MAX_MEGABYTES} MB. Use one that holds only your sessions.`);

export function feedAt(address: string): Feed {
  const id = sha256(address);
  return { id, version: id, load: (signal) => download(address, signal) };
}

export async function feedInFile(path: string): Promise<Feed> {
  const found = await stat(path).catch(() => undefined);
  // A mistyped address is taken for a path, so the path is not shown either.
  const fail = (error: unknown): never => {
    throw error instanceof AppError ? error : unreadableFile("The file that MENTOR_CALENDAR names", error);
  };
  return {
    id: sha256(path),
    version: `${found?.mtimeMs} ${found?.size}`,
    load: () => readLimited(createReadStream(path)).catch(fail),
  };
}

async function download(address: string, stop?: AbortSignal): Promise<Uint8Array> {
  const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  const done = new AbortController();
  try {
    const { url, headers } = requestFor(address);
    const signal = AbortSignal.any([timeout, done.signal, ...(stop ? [stop] : [])]);
    const response = await fetch(url, { headers, signal });
    if (!response.ok) throw refusal(response.status);
    if (Number(response.headers.get("content-length")) > MAX_BYTES) throw tooLarge();
    return await readLimited(response.body ?? []);
  } catch (error) {
    stop?.throwIfAborted();
    if (error instanceof AppError) throw error;
    const what = timeout.aborted ? `did not answer within ${TIMEOUT_SECONDS} seconds` : "could not be reached";
    throw new AppError("calendar_unavailable", `The calendar ${what}. Check the connection and MENTOR_CALENDAR.`);
  } finally {
    done.abort();
  }
}

/** `fetch` refuses an address with a password in it, which is how a CalDAV server's export is given. */
function requestFor(address: string): { url: URL; headers: Record<string, string> } {
  const url = new URL(address);
  const headers: Record<string, string> = { "user-agent": USER_AGENT, accept: "text/calendar, */*" };
  if (url.username)
    headers.authorization = `Basic ${Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString("base64")}`;
  url.username = url.password = "";
  return { url, headers };
}

function refusal(status: number): AppError {
  if (status >= 500 || status === 429 || status === 408) {
    return new AppError("calendar_unavailable", `The calendar's server answered ${status}. Try again later.`);
  }
  return new AppError(
    "calendar_unreadable",
    `The calendar's server answered ${status}. Its address may have been reset: copy it into MENTOR_CALENDAR again.`,
  );
}

async function readLimited(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<Uint8Array> {
  const kept: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_BYTES) throw tooLarge();
    kept.push(chunk);
  }
  return Buffer.concat(kept);
}
