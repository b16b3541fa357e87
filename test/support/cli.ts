import { Readable } from "node:stream";
import { main } from "../../infra/cli/main.ts";
import { tempFolder } from "./temp.ts";

type Extra = {
  env?: NodeJS.ProcessEnv;
  stdin?: string | Uint8Array;
  isTTY?: boolean;
  signal?: AbortSignal;
  onStdout?: (text: string) => void;
};

/** The real command, in this process, with a home and a working folder of its own and no other environment. */
export function testCli(env: NodeJS.ProcessEnv = {}) {
  const home = tempFolder();
  const cwd = tempFolder();

  async function mentor(args: string[], extra: Extra = {}) {
    const output = { stdout: "", stderr: "" };
    const stream = (name: keyof typeof output) => ({
      isTTY: extra.isTTY,
      write(text: string) {
        output[name] += text;
        if (name === "stdout") extra.onStdout?.(text);
      },
    });
    const code = await main(args, {
      stdin: Readable.from([Buffer.from(extra.stdin ?? "")]),
      stdout: stream("stdout"),
      stderr: stream("stderr"),
      env: { MENTOR_HOME: home, MENTOR_TIMEZONE: "UTC", ...env, ...extra.env },
      cwd,
      signal: extra.signal ?? new AbortController().signal,
    });
    return { code, ...output, json: () => JSON.parse(output.stdout) };
  }

  return { mentor, home, cwd };
}
