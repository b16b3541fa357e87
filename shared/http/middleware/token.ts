import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { AppError, hasCode } from "../../base/errors.ts";
import type { Api } from "../api.ts";
import { isFormPost, readForm } from "../request/form.ts";

/** Where a request put its token. A plain HTML form cannot set a header, so it uses a field. */
export type TokenSource = "header" | "form";
/** What the request's token allows. */
export type Access = "full" | "upload";
export type TokenEnv = { Variables: { tokenSource: TokenSource; access: Access } };

/** The tokens that a route accepts. */
export type Tokens = Pick<Api, "token" | "uploadToken">;

/** Hono's `bearerAuth` does not fit: it reads no form field, and refuses tokens with characters such as `&`. */
export const requireToken =
  (tokens: Tokens): MiddlewareHandler<TokenEnv> =>
  async (context, next) => {
    const bearer = /^Bearer +(.*)$/i.exec(context.req.header("authorization") ?? "")?.[1];
    const access = bearer === undefined ? await formAccess(context.req.raw, tokens) : await accessOf(bearer, tokens);
    if (!access) {
      throw new AppError(
        "unauthorized",
        "The token is missing or wrong. Send it as `Authorization: Bearer TOKEN`, or as a form's `token` field.",
      );
    }
    context.set("tokenSource", bearer === undefined ? "form" : "header");
    context.set("access", access);
    await next();
  };

/** An unreadable form counts as having no token. An oversized one throws `too_large`, as its token may be right. */
export async function formAccess(request: Request, tokens: Tokens): Promise<Access | undefined> {
  if (!isFormPost(request)) return undefined;
  const form = await readForm(request).catch((error: unknown) => {
    if (hasCode(error, "too_large")) throw error;
  });
  const given = form?.get("token");
  return typeof given === "string" ? accessOf(given.trim(), tokens) : undefined;
}

async function accessOf(given: string, { token, uploadToken }: Tokens): Promise<Access | undefined> {
  if (matchesSecret(given, await token())) return "full";
  return matchesSecret(given, (await uploadToken?.()) ?? "") ? "upload" : undefined;
}

/** Compares digests, which all have the same length, so that timing reveals neither the secret nor its length. */
export function matchesSecret(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(expected)) && expected !== "";
}
