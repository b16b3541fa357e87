import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { SECOND } from "../../shared/base/clock.ts";
import { AppError, systemCodeOf } from "../../shared/base/errors.ts";
import { refuseRequest } from "../../shared/http/app.ts";
import type { Services } from "../../shared/runs/services.ts";

const LOOPBACK = "127.0.0.1";
/** How long a request in flight has to finish when the server closes. */
const CLOSING_GRACE_MS = 3 * SECOND;

export type Listener = { url: string; close(): Promise<void> };

export async function listen(
  services: Services,
  port: number,
  respond: (request: Request) => Promise<Response>,
): Promise<Listener> {
  const unreadable = new AppError("invalid_request", "The request's address or headers cannot be read. Check them.");
  const handle = getRequestListener(respond, {
    // The SDKs in this process rely on the real `Request` and `Response`.
    overrideGlobalObjects: false,
    errorHandler: () => refuseRequest(services, unreadable),
  });
  const inFlight = new Set<Promise<void>>();
  const server = createServer((incoming, outgoing) => {
    const handled = handle(incoming, outgoing).finally(() => inFlight.delete(handled));
    inFlight.add(handled);
  });

  await once(server.listen(port, LOOPBACK), "listening").catch((error: unknown) => {
    throw portError(error, port);
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      const grace = setTimeout(() => server.closeAllConnections(), CLOSING_GRACE_MS);
      await Promise.allSettled(inFlight);
      clearTimeout(grace);
      server.closeAllConnections();
      await closed;
    },
  };
}

function portError(error: unknown, port: number): AppError {
  const code = systemCodeOf(error);
  const cause =
    code === "EADDRINUSE"
      ? "is in use, perhaps by another mentor serve. Stop that program, or choose"
      : `cannot be opened (${code ?? "unknown cause"}). Choose`;
  return new AppError("invalid_setting", `Port ${port} ${cause} another port with --port.`);
}
