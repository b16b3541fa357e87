import { AppError } from "../../shared/base/errors.ts";
import type { Api } from "../../shared/http/api.ts";
import { hasFormToken } from "../../shared/http/token.ts";

const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/**
 * Any site that the mentor visits can send requests to loopback, and by rebinding its own name can read the answers.
 * So only this machine's names and this server's own page are served, and a form elsewhere that knows the token.
 */
export async function isWelcome(request: Request, token: Api["token"]): Promise<boolean> {
  // Any port will do in `Host`, as through an SSH tunnel, but a page on another port is another program's.
  const host = LOOPBACK_HOST.exec(request.headers.get("host") ?? "");
  const origin = request.headers.get("origin");
  const page = origin?.startsWith("http://") ? LOOPBACK_HOST.exec(origin.slice("http://".length)) : null;
  if (host && (origin === null || (page && page[1] === host[1]))) return true;
  return hasFormToken(request, token).catch(() => false);
}

export async function refuseForeign(): Promise<never> {
  throw new AppError(
    "forbidden",
    "This server answers only at 127.0.0.1 or localhost, and only to its own page. A form elsewhere needs a valid `token` field.",
  );
}
