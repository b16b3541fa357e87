// The CDK command runs this file; see cdk.json.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AppError } from "../../shared/base/errors.ts";
import { userDataFolder } from "../../shared/wiring/setting-sources.ts";
import { createApp } from "./app.ts";
import { bundleFunction, FUNCTION_NAMES } from "./bundle.ts";
import { readStackSettings } from "./settings.ts";

const bundles = mkdtempSync(join(tmpdir(), "mentor-bundles-"));
try {
  const settings = readStackSettings({ env: process.env, cwd: process.cwd(), defaultHome: userDataFolder() });
  // Settings that `mentor init` saved long ago are easy to forget.
  process.stderr.write(`Profile ${settings.profile}, model ${settings.model}, time zone ${settings.timeZone}.\n`);
  for (const name of FUNCTION_NAMES) await bundleFunction(name, join(bundles, name), settings);
  createApp(settings, (name) => join(bundles, name)).synth();
} catch (error) {
  if (!(error instanceof AppError)) throw error;
  process.stderr.write(`${error.message}\n`);
  process.exitCode = 2;
} finally {
  rmSync(bundles, { recursive: true, force: true });
}
