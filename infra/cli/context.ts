import type { Readable } from "node:stream";
import { lazy } from "../../shared/base/lazy.ts";
import type { Log } from "../../shared/base/log.ts";
import type { LocalServices } from "../../shared/wiring/local-services.ts";
import { readSettings, type SettingSources, type Settings } from "../../shared/wiring/settings.ts";
import type { Stream, Terminal } from "./terminal.ts";

/** The process, as far as the command sees it. Tests pass their own. */
export type Io = {
  stdin: Readable & { isTTY?: boolean };
  stdout: Stream;
  stderr: Stream;
  env: NodeJS.ProcessEnv;
  cwd: string;
  /** Aborts on Ctrl-C. */
  signal: AbortSignal;
};

export type Context = Io & {
  terminal: Terminal;
  settings(): Settings;
  /** Without `log`, a lost trace is mentioned on standard error and nothing else is logged. */
  services(log?: Log): Promise<LocalServices>;
};

export function createContext(io: Io, terminal: Terminal, flags: SettingSources["flags"]): Context {
  const settings = lazy(() => readSettings({ flags, env: io.env, cwd: io.cwd }));
  const mentionLostTrace = lazy(() =>
    terminal.note("Part of this run's trace could not be written. The run itself is not affected."),
  );
  const quiet: Log = ({ event }) => {
    if (event === "trace_lost") mentionLostTrace();
  };
  return {
    ...io,
    terminal,
    settings,
    services: async (log = quiet) =>
      (await import("../../shared/wiring/local-services.ts")).localServices(settings(), log),
  };
}
