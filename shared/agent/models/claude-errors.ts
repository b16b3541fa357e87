import { APIConnectionError, APIError } from "@anthropic-ai/sdk";
import { SECOND } from "../../base/clock.ts";
import { AppError } from "../../base/errors.ts";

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

/** The server's own message is never passed on: it can repeat what was sent. */
export function claudeError(error: unknown, modelId: string): AppError {
  const api = error instanceof APIError ? error : undefined;
  const status = api?.status ?? STATUS_OF_TYPE[api?.type ?? ""] ?? 0;
  const retryAfter = Number(api?.headers?.get("retry-after") ?? Number.NaN);
  const wait = retryAfter >= 0 ? { retryAfterMs: retryAfter * SECOND } : {};

  if (status === 402 || api?.errorCode === "enforced_spend_limit_reached") {
    return new AppError(
      "spend_limit",
      "The Anthropic account has reached its spend limit or has no credit. Raise it in the Claude Console.",
    );
  }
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
      `Anthropic rejected the request (HTTP ${status}). Run mentor doctor to see whether ${modelId} suits these workflows.`,
    );
  }
  return new AppError("model_unavailable", whyUnavailable(error, status), wait);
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
