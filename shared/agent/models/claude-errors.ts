import { APIConnectionError, APIError } from "@anthropic-ai/sdk";
import { SECOND } from "../../base/clock.ts";
import { AppError } from "../../base/errors.ts";
import { ServerError } from "../server-error.ts";
import { accountError } from "./claude-account.ts";

/** An error in the middle of a stream has a type and no status. */
const STATUS_OF_TYPE: Record<string, number> = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  request_too_large: 413,
  rate_limit_error: 429,
};

const statusOf = (api: APIError | undefined): number => api?.status ?? STATUS_OF_TYPE[api?.type ?? ""] ?? 0;

/** The limit on a compiled schema's size is not published, so a request can only find out by being refused. */
export const isGrammarRefusal = (error: unknown): boolean =>
  error instanceof APIError &&
  statusOf(error) === 400 &&
  /grammar is too large|too complex for compilation/i.test(error.apiMessage ?? "");

type Asked = { id: string; workspaceId?: string };

/** The message is always ours: the server's can repeat what was sent. */
export function claudeError(error: unknown, { id, workspaceId }: Asked): AppError {
  if (!(error instanceof APIError)) return new AppError("model_unavailable", whyUnavailable(error, 0));
  const status = statusOf(error);
  const failure = accountError(error, status, Boolean(workspaceId)) ?? requestError(error, status, id);
  return new ServerError(failure, error.apiMessage);
}

function requestError(error: APIError, status: number, modelId: string): AppError {
  const retryAfter = Number(error.headers?.get("retry-after") ?? Number.NaN);
  const wait = retryAfter >= 0 ? { retryAfterMs: retryAfter * SECOND } : {};

  if (status === 401)
    return new AppError(
      "model_unauthorized",
      "Anthropic refused the API key. Check ANTHROPIC_API_KEY, or run mentor secrets for a stack.",
    );
  if (status === 403)
    return new AppError(
      "model_unauthorized",
      `This Anthropic key may not use ${modelId}. Check its workspace, or choose another model.`,
    );
  if (status === 404)
    return new AppError("model_not_found", `Anthropic has no model "${modelId}". Check MENTOR_MODEL or --model.`);
  if (status === 429)
    return new AppError(
      "model_rate_limited",
      "Anthropic is limiting this account's requests. Try again in a few minutes.",
      wait,
    );
  if (status >= 400 && status < 500 && status !== 408 && status !== 409) {
    return new AppError(
      "model_rejected",
      `Anthropic rejected the request (HTTP ${status}). Run mentor doctor, which tries ${modelId} and shows Anthropic's own reason.`,
    );
  }
  return new AppError("model_unavailable", whyUnavailable(error, status), {
    ...wait,
    summary: status === 529 || error.type === "overloaded_error" ? "Claude is busy." : "Claude is not answering.",
  });
}

function whyUnavailable(error: unknown, status: number): string {
  if (status >= 300 && status < 400) {
    return `The request to Anthropic was redirected (HTTP ${status}), and the API key is never sent on to another address. Check ANTHROPIC_BASE_URL and any proxy.`;
  }
  if (status) return `Anthropic answered HTTP ${status}. Try again in a few minutes.`;
  if (error instanceof APIConnectionError) {
    return "Anthropic could not be reached, or the connection gave no usable response. Check the network, any proxy and ANTHROPIC_BASE_URL, then try again.";
  }
  return "Anthropic's answer arrived incomplete or damaged, so it was not used. Try again in a few minutes.";
}
