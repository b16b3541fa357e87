import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { describe, expect, it, onTestFinished } from "vitest";
import { shippedPath } from "../../shared/base/package-root.ts";
import { tempFolder } from "../support/temp.ts";

// These install the last commit, as a stranger would get it. Uncommitted changes are not in it.

/** Without what `npm run` adds about this checkout, which would aim the inner npm at it. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix|command)/.test(name)),
);
const run = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1e8 })).stdout;

async function freshClone() {
  const clone = tempFolder();
  await run(clone, "git", "clone", "--quiet", shippedPath(), ".");
  return clone;
}

async function tarball() {
  const clone = await freshClone();
  await run(clone, "npm", "ci");
  expect(await run(clone, "npm", "run", "demo")).toMatch(
    /Session notes: Maya Okafor.*Saved the notes.*Brief: Maya Okafor.*model/s,
  );
  await run(clone, "npm", "pack");
  return join(
    clone,
    readdirSync(clone).find((name) => name.endsWith(".tgz")),
  );
}

describe("installed outside the checkout", () => {
  it.each([
    ["npm pack, after the demo in a fresh clone", tarball],
    ["a git URL", async () => `git+${pathToFileURL(await freshClone())}`],
  ])(
    "from %s, mentor drafts, approves and serves its page",
    async (_, source) => {
      const project = tempFolder();
      mkdirSync(join(project, "home"));
      writeFileSync(join(project, "package.json"), '{"private": true}');
      writeFileSync(join(project, ".env"), "MENTOR_HOME=home\n");
      await run(project, "npm", "install", await source());
      expect(["aws-cdk-lib", "esbuild"].filter((name) => existsSync(join(project, "node_modules", name)))).toEqual([]);

      const mentor = join(project, "node_modules", ".bin", "mentor");
      const transcript = join(project, "node_modules", "mentor-desk", "example-data", "transcripts", "maya-okafor.vtt");
      const drafted = await run(
        project,
        mentor,
        "post-session",
        "--student",
        "Maya Okafor",
        "--transcript",
        transcript,
        "--approve",
        "--json",
      );
      expect(JSON.parse(drafted)).toMatchObject({ status: "completed", approvedAt: expect.any(String) });

      // With a brief time that has passed, the example students' briefs would be among the runs.
      const server = spawn(mentor, ["serve", "--port", "0"], {
        cwd: project,
        env: { ...env, MENTOR_BRIEF_TIME: "23:59" },
      });
      onTestFinished(async () => void (server.exitCode === null && server.kill() && (await once(server, "exit"))));
      let printed = "";
      for (const stream of [server.stdout, server.stderr]) stream.on("data", (chunk) => (printed += chunk));
      await expect.poll(() => printed, { timeout: 30_000 }).toMatch(/#token=\S+\s/);
      const [, url, token] = /(http:\/\/127\.0\.0\.1:\d+)\/#token=(\S+)/.exec(printed);
      expect(await (await fetch(url)).text()).toContain("app.js");
      expect((await (await fetch(`${url}/app.js`)).text()).length).toBeGreaterThan(10_000);
      const runs = await (await fetch(`${url}/v1/runs`, { headers: { authorization: `Bearer ${token}` } })).json();
      expect(runs.items).toMatchObject([{ id: JSON.parse(drafted).id }]);
    },
    900_000,
  );
});
