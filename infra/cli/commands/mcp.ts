import { spawn } from "node:child_process";
import { once } from "node:events";
import { Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { AppError } from "../../../shared/base/errors.ts";
import { createMcpServer } from "../../../shared/mcp/server.ts";
import { getRun } from "../../../shared/runs/run-store.ts";
import type { RunQueue, Services } from "../../../shared/runs/services.ts";
import { localQueue } from "../../local/queue.ts";
import type { CommandContext } from "../context.ts";

const DEFAULT_PAGE_URL = "http://127.0.0.1:8787";

export async function mcpCommand(
  context: CommandContext,
  options: { url?: string; work?: string; version: string },
): Promise<number> {
  if (options.work) return workRunAlone(context, options.work);
  const { stdin, stdout, signal, terminal } = context;
  const pageUrl = readPageUrl(options.url ?? DEFAULT_PAGE_URL);
  // Kept once they work, so that calls share Notion's rate limit. Until then each call fails, and the server stays up.
  let services: Services | undefined;
  const host = {
    services: async () => (services ??= await context.services()),
    queue: detachedQueue(context),
    pageUrl,
  };
  const output = new Writable({
    decodeStrings: false,
    write(text: string, _encoding, done) {
      stdout.write(text);
      done();
    },
  });

  if (stdin.isTTY) terminal.note("This waits for an assistant's messages. See docs/assistants.md, or press Ctrl-C.");
  const server = serveStdio(() => createMcpServer(host, options.version), {
    transport: new StdioServerTransport(stdin, output),
  });
  await finished(stdin, { signal, writable: false }).catch(() => {});
  await server.close();
  return 0;
}

/** Only the origin is kept, since a sign-in link holds the token. */
function readPageUrl(given: string): string {
  if (/^https?:\/\//.test(given) && URL.canParse(given)) return new URL(given).origin;
  throw new AppError("invalid_request", `--url must be the web page's address, such as ${DEFAULT_PAGE_URL}.`);
}

/** A client kills its server when it leaves, so each run is worked by a process of its own. */
function detachedQueue({ flags = {}, env, cwd }: CommandContext): RunQueue {
  const command = [
    ...process.execArgv,
    ...process.argv.slice(1, 2),
    ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`),
  ];
  return {
    async send(_workflow, runId) {
      const options = { env, cwd, detached: true, stdio: "ignore", windowsHide: true } as const;
      const worker = spawn(process.execPath, [...command, "mcp", "--work", runId], options);
      worker.unref();
      await once(worker, "spawn").catch(() => {
        throw new AppError("queue_unavailable", "The run could not be started. Ask for it again.");
      });
    },
  };
}

/** It waits out an outage and tries again, as `mentor serve` would. */
async function workRunAlone(context: CommandContext, runId: string): Promise<number> {
  const services = await context.services();
  const queue = localQueue(services, context.signal);
  await queue.send((await getRun(services, runId)).workflow, runId);
  await queue.drained();
  return 0;
}
