import type { BuildOptions } from "esbuild";
import { shippedPath } from "../shared/base/package-root.ts";

/** How the command and the demo are built. */
export const commandBuild = (outdir: string): BuildOptions => ({
  absWorkingDir: shippedPath(),
  entryPoints: { mentor: "infra/cli/bin.ts", demo: "infra/cli/demo.ts" },
  outdir,
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
});
