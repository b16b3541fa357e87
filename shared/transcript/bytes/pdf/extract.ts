import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import { AppError } from "../../../base/errors.ts";
import { tooLarge, unsupported } from "../../messages.ts";
import { MAX_UPLOAD_BYTES } from "../../upload-limit.ts";

/** A run of text, in points from the page's top left corner. `y` is its baseline. */
export type Span = { text: string; x: number; y: number; width: number; size: number };
export type PdfPage = { width: number; height: number; spans: Span[] };

export type WorkerInput = {
  bytes: Uint8Array;
  maxPages: number;
  maxCharacters: number;
  port: MessagePort;
  finished: Int32Array;
};
export type WorkerResult = PdfPage[] | "encrypted" | "damaged" | "too_large" | "no_library";

const MAX_PAGES = 500;
const MAX_SECONDS = 15;
const MAX_MEMORY_BYTES = 256 * 1024 * 1024;
const CHECK_EVERY_MS = 10;

/**
 * Runs PDF.js in a worker thread and waits for it. A small PDF can unpack to gigabytes or loop for ever, and only a
 * thread can be stopped in the middle of that.
 */
export function extractPages(bytes: Uint8Array): PdfPage[] {
  const { port1: results, port2: port } = new MessageChannel();
  const finished = new Int32Array(new SharedArrayBuffer(4));
  const workerData: WorkerInput = { bytes, maxPages: MAX_PAGES, maxCharacters: MAX_UPLOAD_BYTES, port, finished };
  // A worker's own limits leave out buffers, so the growth of the whole process is watched instead.
  const memoryLimit = process.memoryUsage.rss() + MAX_MEMORY_BYTES;
  const deadline = performance.now() + MAX_SECONDS * 1000;
  // Its output is kept from ours, because the library's messages may quote the file.
  const isolation = { env: {}, execArgv: [], stdout: true, stderr: true };
  const worker = new Worker(new URL("./pdf-worker.mjs", import.meta.url), {
    workerData,
    transferList: [port],
    ...isolation,
  });
  // Any error arrives after this function has given its answer.
  worker.on("error", () => {});
  try {
    while (Atomics.wait(finished, 0, 0, CHECK_EVERY_MS) === "timed-out") {
      if (process.memoryUsage.rss() > memoryLimit) throw tooLarge("The PDF needs too much memory to read");
      if (performance.now() > deadline) throw tooLarge(`The PDF takes over ${MAX_SECONDS} seconds to read`);
    }
    return pagesOf(receiveMessageOnPort(results)?.message);
  } finally {
    results.close();
    void worker.terminate();
  }
}

function pagesOf(result: WorkerResult): PdfPage[] {
  switch (result) {
    case "encrypted":
      throw unsupported("a PDF with a password", "Save a copy without one, or copy its text into a text file.");
    case "damaged":
      throw unsupported("a PDF that is damaged or cut short", "Download it again, or export it as .vtt or .txt.");
    case "too_large":
      throw tooLarge(`The PDF has over ${MAX_PAGES} pages, or too much text`);
    case "no_library":
      throw new AppError("internal", "The PDF reader did not load. Install mentor-desk again, or give a .txt file.");
    default:
      return result;
  }
}
