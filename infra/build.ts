import { existsSync } from "node:fs";
import { copyFile, rm } from "node:fs/promises";
import { build } from "esbuild";
import { buildPage } from "../functions/console/page/build.ts";
import { shippedPath } from "../shared/base/package-root.ts";
import { commandBuild } from "./command-build.ts";

// Builds `dist/`: the command, the demo and the web page. The Lambdas are bundled by the CDK app.
const dist = shippedPath("dist");

// npm 10 runs `prepare` on every `npx mentor`. Rebuilding then would delete files that a running server needs.
const { npm_command: command, npm_lifecycle_event: event } = process.env;
if (command === "exec" && event === "prepare" && existsSync(dist)) process.exit(0);

await rm(dist, { recursive: true, force: true });
await Promise.all([build(commandBuild(dist)), buildPage(shippedPath("dist", "page"))]);
// A worker thread starts from a file of its own, which is looked for beside the code that starts it.
await copyFile(shippedPath("shared/transcript/bytes/pdf/pdf-worker.mjs"), shippedPath("dist/chunks/pdf-worker.mjs"));
