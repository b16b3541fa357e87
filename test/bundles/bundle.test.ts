import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { BUNDLE_OPTIONS, bundleFunction } from "../../infra/aws/bundle.ts";
import { shippedPath } from "../../shared/base/package-root.ts";
import { pdfFile, printed } from "../shared/transcript/pdf-file.ts";
import { tempFolder } from "../support/temp.ts";

test.each([
  ["an unhandled rejection", 'Promise.reject(new Error("Maya said"))'],
  ["an uncaught exception", 'setImmediate(() => { throw new Error("Maya said"); })'],
])("%s ends the process with a code in the log, and no message", async (_what, statement) => {
  const folder = tempFolder();
  await bundleFunction("trace", folder);
  // Lambda's runtime has listeners of its own in place before it loads a handler.
  const script = `
    for (const event of ["uncaughtException", "unhandledRejection"]) process.on(event, console.error);
    await import(${JSON.stringify(pathToFileURL(join(folder, "index.mjs")))});
    ${statement};`;
  const env = { ...process.env, AWS_LAMBDA_FUNCTION_NAME: "trace" };
  const crash = promisify(execFile)(process.execPath, ["--input-type=module", "--eval", script], { env });
  await expect(crash).rejects.toMatchObject({
    code: 1,
    stdout: '{"event":"handler_failed","code":"internal"}\n',
    stderr: "",
  });
});

test("a function's folder holds all that reading a PDF needs, outside the handler's own file", async () => {
  const folder = tempFolder();
  await bundleFunction("post-session", folder);
  await build({ ...BUNDLE_OPTIONS, entryPoints: [shippedPath("shared/transcript/read.ts")], outdir: folder });
  const { readTranscript } = createRequire(import.meta.url)(join(folder, "read.mjs"));
  expect(readTranscript(pdfFile([printed([["Dana: Hello.", 90]])])).turns).toEqual([
    { speaker: "Dana", text: "Hello." },
  ]);
  expect(readFileSync(join(folder, "index.mjs"), "utf8")).not.toContain("FlateDecode");
});
