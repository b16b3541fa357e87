import * as z from "zod";
import { AppError, systemCodeOf } from "../../../base/errors.ts";
import { ServerError } from "../../server-error.ts";
import type { LocalServer } from "./server.ts";

const RAISE_CONTEXT =
  "Raise the server's context length to 32768 tokens, or double it if it is there already, and restart it: OLLAMA_CONTEXT_LENGTH for Ollama, --ctx-size for llama-server, Context Length in LM Studio.";

export const contextTooSmall = (cause: string): AppError =>
  new AppError("context_too_small", `${cause} ${RAISE_CONTEXT}`);

export const cutOffByServer = (tokens: number): AppError =>
  new AppError(
    "model_truncated",
    `The local model's answer was cut off after ${tokens} tokens, so it was not used. ${RAISE_CONTEXT} Remove any limit that it sets on an answer's length.`,
  );

export const tooSlow = ({ name }: LocalServer, minutes: number): AppError =>
  new AppError(
    "model_too_slow",
    `${name} gave no reply in ${minutes} minutes. Use a smaller model, one that fits your graphics card's memory, or a Claude model.`,
  );

export const noTokenCounts = ({ url }: LocalServer): AppError =>
  new AppError(
    "model_rejected",
    `The server at ${url} does not say how many tokens it read, so there is no telling whether the model saw the whole prompt. Its answer was not used. Update it, or use Ollama, llama.cpp or LM Studio.`,
  );

export const notChatServer = ({ url }: LocalServer): AppError =>
  new AppError(
    "invalid_setting",
    `What answers at ${url} is not a chat completions server. Set MENTOR_LOCAL_URL to the address that your model's server shows, ending in /v1.`,
  );

export function unreachable({ url }: LocalServer, error: unknown): AppError {
  const code = systemCodeOf(error);
  return new AppError(
    "model_unavailable",
    code === "ECONNREFUSED"
      ? `No server is running at ${url}. Start it (ollama serve, llama-server, or LM Studio's server), or correct MENTOR_LOCAL_URL.`
      : `The connection to ${url} failed${code ? ` (${code})` : ""}. Check MENTOR_LOCAL_URL, and see in the server's log whether it stopped or ran out of memory.`,
  );
}

export class ToolsUnsupported extends ServerError {}

const errorBody = z.object({ error: z.union([z.string(), z.object({ message: z.string() })]) });

/** The servers share no error codes, so their wording is all there is to go by. */
export function refusalError(server: LocalServer, status: number, body: unknown): AppError {
  const error = errorBody.safeParse(body).data?.error;
  const words = typeof error === "object" ? error.message : error;
  if (/not support tools|tools param requires/i.test(words ?? "")) {
    const message = `${server.name} cannot call tools on this server. Choose a model that can, or start llama-server with --jinja.`;
    return new ToolsUnsupported(new AppError("model_rejected", message), words);
  }
  return new ServerError(explain(server, status, words ?? ""), words);
}

function explain(server: LocalServer, status: number, words: string): AppError {
  const { url, name } = server;
  if (/context (size|length|window)/i.test(words) && /exceed|overflow|greater|maximum|not enough/i.test(words))
    return contextTooSmall("The prompt and its answer do not fit in the local model's context.");
  if (status < 500 && /model.*(not found|not exist)|no models? loaded|invalid model/i.test(words)) {
    return new AppError(
      "model_not_found",
      `The server at ${url} has no model "${name}". Download it (for Ollama: ollama pull ${name}), or correct MENTOR_MODEL.`,
    );
  }
  if (status === 401 || status === 403) {
    return new AppError(
      "model_unauthorized",
      `The server at ${url} refused access (HTTP ${status}). mentor-desk sends no key to a local model, so start the server without one.`,
    );
  }
  if (status < 400 || status === 404 || status === 405) return notChatServer(server);
  const advice = "Its log or mentor doctor shows its reason.";
  return status >= 500 || status === 429
    ? new AppError(
        "model_unavailable",
        `The server at ${url} answered HTTP ${status}. It may be busy, still loading ${name}, or short of memory. ${advice}`,
      )
    : new AppError("model_rejected", `The server at ${url} rejected the request (HTTP ${status}). ${advice}`);
}
