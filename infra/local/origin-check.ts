import { formAccess, type Tokens } from "../../shared/http/middleware/token.ts";

const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/**
 * Any site that the mentor visits can send requests to loopback, and with DNS rebinding it can read the responses.
 * So a request must name a loopback host and come from this server's own page, unless it is a form with the token.
 * A form that is too large to look for the token in throws `too_large`.
 */
export async function isAllowedOrigin(request: Request, tokens: Tokens): Promise<boolean> {
  // `Host` may name any port, as it does through an SSH tunnel. An `Origin` on a different port is another program.
  const host = LOOPBACK_HOST.exec(request.headers.get("host") ?? "");
  const origin = request.headers.get("origin");
  const originHost = origin?.startsWith("http://") ? LOOPBACK_HOST.exec(origin.slice("http://".length)) : null;
  if (host && (origin === null || (originHost && originHost[1] === host[1]))) return true;
  return (await formAccess(request, tokens)) !== undefined;
}
