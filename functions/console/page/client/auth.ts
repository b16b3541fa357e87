import { replaceAddress } from "./place.ts";
import { clearStored, readStored, writeStored } from "./storage.ts";

export type Auth = { token?: string; refused?: boolean };

export const AUTH_CHANGED = "authchange";

let auth: Auth = { token: readStored<string>("token") };

export const currentAuth = (): Auth => auth;

function setAuth(next: Auth): void {
  auth = next;
  writeStored("token", next.token, { expires: false });
  dispatchEvent(new Event(AUTH_CHANGED));
}

/** Takes a token, or the whole sign-in link. A token that cannot go in an HTTP header is refused here. */
export function signIn(given: string): void {
  const token = tokenIn(given) ?? given.trim();
  setAuth(/^[ -~]+$/.test(token) ? { token } : { refused: true });
}

/** Keeps unsent text, so that it is still there after signing in again. */
export function refuseToken(token: string | undefined): void {
  if (token === auth.token) setAuth({ refused: true });
}

export function signOut(): void {
  clearStored();
  // Reloading also drops what is held in memory.
  location.replace("/");
}

/** Picks up a sign-in or sign-out made in another tab. */
export function syncWithOtherTab(): void {
  const token = readStored<string>("token");
  if (token === auth.token) return;
  auth = { token };
  dispatchEvent(new Event(AUTH_CHANGED));
}

/** Signs in from `/#token=...`, and takes the token out of the address bar. */
export function takeTokenFromUrl(): void {
  const token = tokenIn(location.hash);
  if (token === undefined) return;
  replaceAddress("#/");
  signIn(token);
}

function tokenIn(link: string): string | undefined {
  const encoded = /#token=(.*)/.exec(link.trim())?.[1];
  try {
    return encoded && decodeURIComponent(encoded);
  } catch {
    return encoded;
  }
}
