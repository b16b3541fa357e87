import { once } from "node:events";
import { AppError } from "../../../shared/base/errors.ts";
import { createLog, type Log } from "../../../shared/base/log.ts";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { loadPage } from "../../../shared/http/page.ts";
import { startServer } from "../../local/server.ts";
import { readOrCreateToken } from "../../local/token-file.ts";
import type { WatchedFolder } from "../../local/watch/watch.ts";
import type { CommandContext } from "../context.ts";

const DEFAULT_PORT = 8787;

export async function serveCommand(
  context: CommandContext,
  options: { port?: string; json?: boolean },
): Promise<number> {
  const { terminal, signal } = context;
  const port = readPort(options.port);
  const settings = context.settings();
  const services = await context.services(serverLog(context));
  // Report a missing key at the start, not in every run.
  await services.model();
  const token = settings.token ?? (await readOrCreateToken(settings.home));
  const { briefTime } = settings;
  const { url, close } = await startServer({
    services,
    token,
    port,
    briefTime,
    optionalSecrets: settings.optionalSecrets,
    catchUp: true,
    watch: watchedFolder(context),
    page: loadPage(shippedPath("dist", "page")),
  });

  // A browser never sends the fragment, so the token is in no request line.
  const signInUrl = `${url}/#token=${encodeURIComponent(token)}`;
  if (options.json) terminal.printJson({ url, signInUrl }, "one-line");
  else terminal.print(`Open this link to sign in:\n${signInUrl}`);
  terminal.note(
    `Model: ${services.modelId}. Profile: ${services.profile}. Briefs: ${briefTime} ${services.timeZone}. Press Ctrl-C to stop.`,
  );

  if (settings.watch) terminal.note(`Watching ${settings.watch} for new transcripts.`);

  if (!signal.aborted) await once(signal, "abort");
  await close();
  terminal.note("Stopped. Any unfinished run goes on at the next start.");
  return 0;
}

function watchedFolder({ settings, stderr, terminal }: CommandContext): WatchedFolder | undefined {
  const { watch: path, home } = settings();
  // Anywhere but on a terminal this output is a log, which holds no file's name. Today lists the file in any case.
  const onUnreadable = (name: string, why: string): void => {
    if (stderr.isTTY) terminal.warn(`${name} was left alone. ${why}`);
  };
  return path ? { path, home, onUnreadable } : undefined;
}

function readPort(given: string | undefined): number {
  if (given === undefined) return DEFAULT_PORT;
  if (/^\d{1,5}$/.test(given) && Number(given) <= 65_535) return Number(given);
  throw new AppError("invalid_request", "--port must be a number from 1 to 65535, or 0 for any free port.");
}

/** On a terminal, the page's polling would soon scroll the link away, so requests that went well are left out. */
function serverLog({ stderr }: CommandContext): Log {
  const log = createLog((text) => stderr.write(text));
  return (line) => {
    if (!stderr.isTTY || line.event !== "request" || line.code) log(line);
  };
}
