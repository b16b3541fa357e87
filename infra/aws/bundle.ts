import { chmodSync, copyFileSync, mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { buildPage } from "../../functions/console/page/build.ts";
import { WORKFLOWS } from "../../shared/base/names.ts";
import { shippedPath } from "../../shared/base/package-root.ts";
import { promptFilesIn } from "../../shared/drafting/prompts/prompts.ts";
import { OWN_PROMPTS_FOLDER, PAGE_FOLDER } from "../../shared/wiring/aws/deployment.ts";
import type { StackSettings } from "./settings.ts";

export const FUNCTION_NAMES = [...WORKFLOWS, "console", "trace", "hooks"] as const;
export type FunctionName = (typeof FUNCTION_NAMES)[number];

/** The AWS SDK is bundled too, so a function runs the version that was tested and not the one in Lambda's runtime. */
export const BUNDLE_OPTIONS = {
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  format: "esm",
  mainFields: ["module", "main"],
  // The calendar's library requires jsbi, whose `module` build does not export what `require` expects.
  alias: { jsbi: "jsbi/dist/jsbi-cjs.js" },
  legalComments: "none",
  outExtension: { ".js": ".mjs" },
  // CommonJS dependencies call `require`, which an ES module lacks.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
} satisfies BuildOptions;

/** Writes a function's code and data files to `outDir`. Its handler is the export `handler` of `index.mjs`. */
export async function bundleFunction(
  name: FunctionName,
  outDir: string,
  { promptsFolder, exampleData }: Pick<StackSettings, "promptsFolder" | "exampleData"> = {},
): Promise<void> {
  await build({
    ...BUNDLE_OPTIONS,
    absWorkingDir: shippedPath(),
    entryPoints: { index: `functions/${name}/handler.ts` },
    outdir: outDir,
  });
  if (name === "trace" || name === "hooks") return;

  // A file of its own, so that the PDF library is loaded only when a PDF arrives.
  const pdfWorker = shippedPath("shared/transcript/bytes/pdf/pdf-worker.mjs");
  await build({ ...BUNDLE_OPTIONS, entryPoints: [pdfWorker], outdir: outDir });
  copyPrompts(shippedPath("prompts"), join(outDir, "prompts"));
  if (promptsFolder) copyPrompts(promptsFolder, join(outDir, OWN_PROMPTS_FOLDER));
  copyInto(join(outDir, "example-data"), "students.json", exampleData ?? shippedPath("example-data", "students.json"));
  if (name === "console") await buildPage(join(outDir, PAGE_FOLDER));
}

/** Copies only prompt files, so that nothing else in the mentor's folder is uploaded. */
function copyPrompts(from: string, to: string): void {
  for (const name of promptFilesIn(from)) copyInto(join(to, dirname(name)), basename(name), join(from, name));
}

/** Lambda runs as another user, who could not read an owner-only file. */
function copyInto(folder: string, name: string, source: string): void {
  mkdirSync(folder, { recursive: true });
  copyFileSync(source, join(folder, name));
  chmodSync(join(folder, name), 0o644);
}
