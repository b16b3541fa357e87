import { PassThrough } from "node:stream";
import { expect, vi } from "vitest";
import { main } from "../../../../infra/cli/main.ts";
import { testCli } from "../../../support/cli.ts";
import { QUIET_SESSION } from "../../../support/practice.ts";

/** The real command on the own profile unless another is given, with short ways to do what a mentor does. */
export function recordCli(cli = testCli({ MENTOR_PROFILE: "own" })) {
  const { mentor } = cli;
  async function json(args, extra?) {
    const result = await mentor([...args, "--json"], extra);
    expect(result.code, result.stderr).toBe(0);
    return result.json();
  }
  const draft = (student, date, ...more) =>
    json(["post-session", "--student", student, "--date", date, "--transcript", "-", ...more], {
      stdin: QUIET_SESSION,
    });
  return {
    ...cli,
    json,
    draft,
    add: (name, ...fields) => json(["students", "add", name, ...fields]),
    show: (student) => json(["students", "show", student]),
    /** Returns the session's id. */
    writeUp: async (student, date, notes, ...more) =>
      (await json(["approve", (await draft(student, date, ...more)).id, "--notes", "-"], { stdin: notes })).sessionId,
    openItems: async (...flags) => (await json(["items", ...flags])).map(({ text }) => text).sort(),

    /** Runs a command on a terminal until it asks its question. `answer` types a reply, and gives the exit code. */
    async onTerminal(args) {
      const stdin = Object.assign(new PassThrough(), { isTTY: true });
      let shown = "";
      const screen = { isTTY: true, write: (text) => (shown += text) };
      const env = { MENTOR_HOME: cli.home, MENTOR_PROFILE: "own", MENTOR_TIMEZONE: "UTC" };
      const { signal } = new AbortController();
      const exit = main(args, { stdin, stdout: screen, stderr: screen, env, cwd: cli.cwd, signal });
      await vi.waitUntil(() => shown.includes("(y/N)"), 20_000);
      function answer(keys) {
        stdin.write(keys);
        return exit;
      }
      return { shown: () => shown, answer };
    },
  };
}
