import { execFile, execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { BUNDLE_OPTIONS } from "../../../infra/aws/bundle.ts";
import { shippedPath } from "../../../shared/base/package-root.ts";

const benchPath = (...parts: string[]): string => shippedPath("test", "bench", ...parts);

export function installPeers(): void {
  const read = (...folder: string[]) => JSON.parse(readFileSync(benchPath(...folder, "package.json"), "utf8"));
  const isInstalled = ([name, version]) =>
    existsSync(benchPath("node_modules", name)) && read("node_modules", name).version === version;
  if (Object.entries(read().dependencies).every(isInstalled)) return;
  execSync("npm ci --ignore-scripts --no-audit --no-fund", { cwd: benchPath(), stdio: ["ignore", 2, 2] });
}

/** Bundles a file of this folder as a Lambda is bundled, and returns the bundle's path. */
export async function bundle(entry: string, folder: string): Promise<string> {
  const outfile = join(folder, entry.replace(/\.ts$/, ".mjs"));
  await build({
    ...BUNDLE_OPTIONS,
    absWorkingDir: shippedPath(),
    // Aliases resolve from the working directory, so every agent is bundled with the product's one copy of each.
    alias: { zod: "zod", "@anthropic-ai/sdk": "@anthropic-ai/sdk" },
    entryPoints: [benchPath(entry)],
    outfile,
  });
  return outfile;
}

/** The system's monotonic clock, which every process shares. */
export const nowMs = (): number => Number(process.hrtime.bigint()) / 1e6;

/** Runs one of `processes/` with nothing in its environment but `env`, and returns what it reported. */
export async function inFreshProcess(script: string, args: string[], env: Record<string, string> = {}) {
  const startedAt = nowMs();
  const { stdout } = await promisify(execFile)(process.execPath, [benchPath("processes", script), ...args], {
    env,
    timeout: 60_000,
  });
  return { startedAt, ...JSON.parse(stdout.trimEnd().split("\n").at(-1)) };
}
