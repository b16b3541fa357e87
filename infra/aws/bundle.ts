import { chmodSync, copyFileSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { OFFLINE_MODEL, WORKFLOWS } from "../../shared/base/names.ts";
import { shippedPath } from "../../shared/base/package-root.ts";
import { PROMPT_FILE } from "../../shared/drafting/prompts/prompts.ts";
import { OWN_PROMPTS_FOLDER, PAGE_FOLDER } from "../../shared/wiring/aws/deployment.ts";
import { DEFAULT_STACK_MODEL, type StackSettings } from "./settings.ts";
import { credentialsFromEnvironment, leaveOut, NEVER_LOADED } from "./slim.ts";

export const FUNCTION_NAMES = [...WORKFLOWS, "console", "trace"] as const;
export type FunctionName = (typeof FUNCTION_NAMES)[number];

/** Chosen for cold starts: the AWS SDK is bundled, from its ES modules, and there are no source maps. */
export const BUNDLE_OPTIONS = {
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  format: "esm",
  mainFields: ["module", "main"],
  plugins: [credentialsFromEnvironment],
  legalComments: "none",
  outExtension: { ".js": ".mjs" },
  // CommonJS dependencies call `require`, which an ES module lacks.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
} satisfies BuildOptions;

/** Writes all that a function is deployed with to `outDir`. Its handler is the export `handler` of `index.mjs`. */
export async function bundleFunction(
  name: FunctionName,
  outDir: string,
  settings: Partial<StackSettings> = {},
): Promise<Metafile> {
  const { promptsFolder, exampleData } = settings;
  const { metafile } = await build({
    ...BUNDLE_OPTIONS,
    plugins: [...BUNDLE_OPTIONS.plugins, leaveOut([...NEVER_LOADED, ...unusedParts(name, settings)])],
    absWorkingDir: shippedPath(),
    entryPoints: { index: `functions/${name}/handler.ts` },
    outdir: outDir,
    metafile: true,
  });
  if (name === "trace") return metafile;

  copyPrompts(shippedPath("prompts"), join(outDir, "prompts"));
  if (promptsFolder) copyPrompts(promptsFolder, join(outDir, OWN_PROMPTS_FOLDER));
  copyInto(join(outDir, "example-data"), "students.json", exampleData ?? shippedPath("example-data", "students.json"));
  if (name === "console") {
    const { buildPage } = await import("../../functions/console/page/build.ts");
    await buildPage(join(outDir, PAGE_FOLDER));
  }
  return metafile;
}

/** A deployment has one model and one profile, and its console calls no model at all. */
function unusedParts(name: FunctionName, { model = DEFAULT_STACK_MODEL, profile }: Partial<StackSettings>): RegExp[] {
  return [
    ...(name === "console" || model === OFFLINE_MODEL ? [/\/models\/claude\.ts$/] : []),
    ...(name === "console" || model !== OFFLINE_MODEL ? [/\/offline\/model\.ts$/] : []),
    ...(profile === "example" ? [/\/sources\/notion\/source\.ts$/] : []),
  ];
}

/** Only what can be a prompt is uploaded, whatever else the mentor keeps in the folder. */
function copyPrompts(from: string, to: string): void {
  for (const part of ["", "paths"]) {
    if (!statSync(join(from, part), { throwIfNoEntry: false })?.isDirectory()) continue;
    const names = readdirSync(join(from, part)).filter((name) => PROMPT_FILE.test(name));
    for (const name of names) copyInto(join(to, part), name, join(from, part, name));
  }
}

/** Lambda runs as another user, who could not read an owner-only file. */
function copyInto(folder: string, name: string, source: string): void {
  mkdirSync(folder, { recursive: true });
  copyFileSync(source, join(folder, name));
  chmodSync(join(folder, name), 0o644);
}
