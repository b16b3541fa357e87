import type { Readable } from "node:stream";
import { lazy } from "../../shared/base/lazy.ts";
import type { Log } from "../../shared/base/log.ts";
import type { LocalServices } from "../../shared/wiring/local-services.ts";
import type { SettingSources } from "../../shared/wiring/setting-sources.ts";
import { readSettings, type Settings } from "../../shared/wiring/settings.ts";
import type { Stream, Terminal } from "./terminal.ts";

/** The process, as far as the command sees it. Tests pass their own. */
export type Io = {
  stdin: Readable & { isTTY?: boolean };
  stdout: Stream;
  stderr: Stream;
  env: NodeJS.ProcessEnv;
  cwd: string;
  /** The user's data folder. Tests and the demo leave it out, and so never read the user's settings. */
  defaultHome?: string;
  /** Aborts on Ctrl-C. */
  signal: AbortSignal;
};

export type CommandContext = Io & {
  terminal: Terminal;
  flags: SettingSources["flags"];
  settings(): Settings;
  /** Without `log`, a lost trace is mentioned on standard error and nothing else is logged. */
  services(log?: Log): Promise<LocalServices>;
};

export function createCommandContext(io: Io, terminal: Terminal, flags: SettingSources["flags"]): CommandContext {
  const latestSettings = (): Settings => readSettings({ ...io, flags });
  const settings = lazy(latestSettings);
  const mentionLostTrace = lazy(() =>
    terminal.note("Part of this run's trace could not be written. The run itself is not affected."),
  );
  const quiet: Log = ({ event }) => {
    if (event === "trace_lost") mentionLostTrace();
  };
  return {
    ...io,
    terminal,
    flags,
    settings,
    async services(log = quiet) {
      const { localServices } = await import("../../shared/wiring/local-services.ts");
      const services = await localServices(settings(), log, latestSettings);
      // A stack sweeps its own tables. A fault of the store is left for the command to meet and report.
      const { removeOrphanTranscripts } = await import("../../shared/runs/sweep.ts");
      if (!settings().runsTable) await removeOrphanTranscripts(services).catch(() => {});
      return services;
    },
  };
}
