import { defineConfig } from "vitest/config";

const common = { setupFiles: ["test/support/clean-environment.ts"], testTimeout: 60_000, hookTimeout: 180_000 };

/** Suites that need more than Node: Chromium, moto, a package registry, llama.cpp and ntfy. Each has an npm script. */
const suitesApart = ["browser", "bundles", "install", "llama", "ntfy"];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...common,
          name: "unit",
          // The default leaves a core idle, which on two cores doubles the time.
          maxWorkers: "100%",
          include: ["test/**/*.test.ts"],
          exclude: ["**/node_modules/**", ...suitesApart.map((name) => `test/${name}/**`)],
        },
      },
      ...suitesApart.map((name) => ({ test: { ...common, name, include: [`test/${name}/**/*.test.ts`] } })),
    ],
  },
});
