import { APIResponseError } from "@notionhq/client";
import { SECOND } from "../../../base/clock.ts";
import { AppError, hasCode } from "../../../base/errors.ts";
import { plural } from "../../../base/text.ts";

/** What Notion answered to one request. `status` is 0 if no complete response arrived. */
export type HttpOutcome = { status: number; retryAfterMs?: number };

/** What a connection may do. The mentor switches each on in Notion. */
export type Capability = "read" | "insert" | "update";

export const HOW_TO_SHARE = "Open it in Notion, choose ••• and Connections, and add the connection of NOTION_TOKEN.";

/** Notion refused the request without acting on it, so even a write is safe to retry. */
export const isThrottled = (status: number): boolean => status === 429 || status === 529;

/** Gives undefined for a page or block that is not shared with the connection. Any other error is rethrown. */
export const unlessHidden = <Value>(read: Promise<Value>): Promise<Value | undefined> =>
  read.catch((error: unknown) => (hasCode(error, "notion_not_shared") ? undefined : Promise.reject(error)));

/** Notion has the truth, so a cache that cannot be read or written fails nothing. */
export function asCacheMiss(error: unknown): undefined {
  if (!(error instanceof AppError)) throw error;
}

export const badToken = (): AppError =>
  new AppError(
    "notion_unauthorized",
    "Notion does not accept NOTION_TOKEN. Copy the token again from notion.so/developers/connections.",
  );

export const linkedView = (): AppError =>
  new AppError(
    "invalid_setting",
    "NOTION_ROOT is a linked view with no rows of its own. Use the link of the original database, and share that with the connection.",
  );

/** Notion's own message is left out, because it quotes what was sent. */
export function notionError(error: unknown, { status, retryAfterMs }: HttpOutcome, needed: Capability): AppError {
  if (status === 429) {
    const wait = retryAfterMs ? `in ${plural(Math.ceil(retryAfterMs / SECOND), "second")}` : "in a minute";
    return new AppError("notion_rate_limited", `Notion is limiting requests. Try again ${wait}.`, { retryAfterMs });
  }
  if (status === 0) {
    return new AppError(
      "notion_unavailable",
      "Notion could not be reached, or the connection gave no usable response. Check the network, any proxy and NOTION_BASE_URL, then try again.",
    );
  }
  if (status < 300 || status >= 500 || status === 408 || status === 409) {
    const what = status < 300 ? "gave an answer that cannot be read" : `answered ${status}`;
    return new AppError("notion_unavailable", `Notion ${what}. Try again in a few minutes.`, { retryAfterMs });
  }
  if (status < 400) {
    return new AppError(
      "notion_rejected",
      `The request to Notion was redirected (HTTP ${status}), and the token is never sent on to another address. Check NOTION_BASE_URL and any proxy.`,
    );
  }
  if (status === 401) return badToken();
  if (!APIResponseError.isAPIResponseError(error)) {
    return new AppError(
      "notion_rejected",
      `Something in front of Notion's API answered ${status}. Check NOTION_BASE_URL and any proxy or firewall.`,
    );
  }
  if (status === 400 && /does not contain any data sources|is a linked database/.test(error.message))
    return linkedView();
  if (status === 404) {
    return new AppError(
      "notion_not_shared",
      `A Notion page that is needed is not shared with the connection, or was deleted. ${HOW_TO_SHARE}`,
    );
  }
  if (status === 403 && needed === "update") {
    return new AppError(
      "notion_cannot_update",
      'Notion refused the change. At notion.so/developers/connections, open the connection of NOTION_TOKEN, switch on "Update content" under Capabilities, save, and try again.',
    );
  }
  if (status === 403) {
    return new AppError(
      "notion_unauthorized",
      needed === "insert"
        ? 'Notion refused to save. Give the connection the "Insert content" capability, and check that the workspace is under its block limit.'
        : 'Notion refused to let mentor-desk read. Give the connection the "Read content" capability.',
    );
  }
  return new AppError(
    "notion_rejected",
    `Notion rejected a request (${status} ${error.code}). Run "mentor doctor", and report it if that finds nothing.`,
  );
}
