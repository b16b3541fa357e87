import { once } from "node:events";
import { createServer, type OutgoingHttpHeaders } from "node:http";
import { onTestFinished } from "vitest";

export const UPGRADE_HEADERS = { connection: "Upgrade", upgrade: "websocket" };

/** A loopback server, for one test, that gives every request the same status and headers. Returns its URL. */
export async function serverAnswering(status: number, headers: OutgoingHttpHeaders): Promise<string> {
  const server = createServer((_, response) => response.writeHead(status, headers).end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
