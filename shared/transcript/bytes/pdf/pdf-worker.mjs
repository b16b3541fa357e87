// JavaScript, because Node starts a worker thread from this file as it is, in a checkout too.
import { workerData } from "node:worker_threads";

/** @type {import("./extract.ts").WorkerInput} */
const { bytes, maxPages, maxCharacters, port, finished } = workerData;

/** @returns {Promise<import("./extract.ts").WorkerResult>} */
async function extract() {
  // package.json pins the version, because newer ones need Node 22.
  const { getDocumentProxy, getResolvedPDFJS } = await import("unpdf");
  await getResolvedPDFJS();
  // Only text is asked for, so nothing is drawn and no script in the file runs. No address is given to fetch from.
  const options = {
    verbosity: 0,
    isEvalSupported: false,
    stopAtErrors: true,
    useSystemFonts: false,
    useWasm: false,
    disableFontFace: true,
  };
  try {
    const pdf = await getDocumentProxy(bytes, options);
    if (pdf.numPages > maxPages) return "too_large";
    const pages = [];
    let characters = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const view = page.getViewport({ scale: 1 });
      /** @type {{ items: { str: string; transform: number[]; width: number; height: number }[] }} */
      const { items } = await page.getTextContent();
      const spans = items.flatMap((item) => {
        if (!item.str.trim()) return [];
        const [x = 0, y = 0] = view.convertToViewportPoint(item.transform[4], item.transform[5]);
        characters += item.str.length;
        return { text: item.str, x, y, width: item.width, size: item.height };
      });
      if (characters > maxCharacters) return "too_large";
      pages.push({ width: view.width, height: view.height, spans });
      page.cleanup();
    }
    return pages;
  } catch (error) {
    return error instanceof Error && error.name === "PasswordException" ? "encrypted" : "damaged";
  }
}

port.postMessage(await extract().catch(() => "no_library"));
Atomics.store(finished, 0, 1);
Atomics.notify(finished, 0);
