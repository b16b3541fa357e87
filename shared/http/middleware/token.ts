import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { AppError, hasCode } from "../../base/errors.ts";
import type { Api } from "../api.ts";
import { isFormPost, readForm } from "../request/form.ts";

/** Where a request put its token. A plain HTML form cannot set a header, so it uses a field. */
export type TokenSource = "header" | "form";
export type TokenEnv = { Variables: { tokenSource: TokenSource } };

/** Hono's `bearerAuth` does not fit: it reads no form field, and refuses tokens with characters such as `&`. */
export const requireToken =
  (token: Api["token"]): MiddlewareHandler<TokenEnv> =>
  async (context, next) => {
    const bearer = /^Bearer +(.*)$/i.exec(context.req.header("authorization") ?? "")?.[1];
    const isValid = bearer === undefined ? await hasFormToken(context.req.raw, token) : matches(bearer, await token());
    if (!isValid) {
      throw new AppError(
        "unauthorized",
        "The token is missing or wrong. Send it as `Authorization: Bearer TOKEN`, or as a form's `token` field.",
      );
    }
    context.set("tokenSource", bearer === undefined ? "form" : "header");
    await next();
  };

/** An unreadable form counts as having no token. An oversized one throws `too_large`, as its token may be right. */
export async function hasFormToken(request: Request, token: Api["token"]): Promise<boolean> {
  if (!isFormPost(request)) return false;
  const form = await readForm(request).catch((error: unknown) => {
    if (hasCode(error, "too_large")) throw error;
  });
  const given = form?.get("token");
  return typeof given === "string" && matches(given.trim(), await token());
}

/** Compares digests, which all have the same length, so that timing reveals neither the token nor its length. */
function matches(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(expected)) && expected !== "";
}
