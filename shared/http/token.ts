import { createHash, timingSafeEqual } from "node:crypto";
import { AppError } from "../base/errors.ts";
import type { Api } from "./api.ts";
import { isFormPost, readForm } from "./body.ts";

/** How a request gave its token. A plain form cannot set a header, and is answered with a redirect. */
export type Caller = "bearer" | "form";

export async function authorize(request: Request, token: Api["token"]): Promise<Caller> {
  const bearer = /^Bearer +(.*)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
  if (bearer === undefined ? await hasFormToken(request, token) : isSame(bearer, await token())) {
    return bearer === undefined ? "form" : "bearer";
  }
  throw new AppError(
    "unauthorized",
    "The token is missing or wrong. Send it as `Authorization: Bearer TOKEN`, or as a form's `token` field.",
  );
}

/** A form that cannot be read has no token. One that is too large says so, since its sender may well have one. */
export async function hasFormToken(request: Request, token: Api["token"]): Promise<boolean> {
  if (!isFormPost(request)) return false;
  const form = await readForm(request).catch((error: unknown) => {
    if (error instanceof AppError && error.code === "too_large") throw error;
  });
  const given = form?.get("token");
  return typeof given === "string" && isSame(given.trim(), await token());
}

/** Digests are of one length, so the time taken tells nothing of the token, not even how long it is. */
function isSame(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(expected)) && expected !== "";
}
