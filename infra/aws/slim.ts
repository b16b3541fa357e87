import type { Plugin } from "esbuild";
import { shippedPath } from "../../shared/base/package-root.ts";

/**
 * Lambda puts a function's credentials in its environment. The AWS SDK's default chain would also bring profile files,
 * single sign-on and STS, about 120 KiB.
 */
export const credentialsFromEnvironment: Plugin = {
  name: "credentials-from-environment",
  setup(build) {
    build.onLoad({ filter: /@aws-sdk[\\/]credential-provider-node[\\/]dist-es[\\/]index\.js$/ }, () => ({
      contents: 'export { fromEnv as defaultProvider } from "@aws-sdk/credential-provider-env";',
    }));
  },
};

/** Optional parts of the SDKs: reading Anthropic keys from files, and AWS operations that stream. */
export const NEVER_LOADED = [/\/secure-fs\/node\.mjs$/, /^@smithy\/core\/event-streams$/];

/** Leaves out modules that are only ever loaded with `import()`. Loading one anyway is an error that says why. */
export const leaveOut = (paths: RegExp[]): Plugin => ({
  name: "leave-out",
  setup(build) {
    for (const filter of paths) {
      build.onResolve({ filter }, ({ kind }) =>
        kind === "dynamic-import" ? { path: "left-out", namespace: "left-out" } : undefined,
      );
    }
    const message =
      "This function was deployed for another model or profile. Change the setting, then run `npx cdk deploy`.";
    build.onLoad({ filter: /^/, namespace: "left-out" }, () => ({
      resolveDir: shippedPath(),
      contents: `import { AppError } from "./shared/base/errors.ts";
        throw new AppError("invalid_setting", ${JSON.stringify(message)});`,
    }));
  },
});
