import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { text } from "node:stream/consumers";
import { type Chat, type Completion, completion } from "./chat.ts";
import { notChatServer, refusalError, unreachable } from "./errors.ts";

/** `url` ends in `/v1`, and `name` is the model's name there. */
export type LocalServer = { url: string; name: string };

/** `onStatus` is called if the server answers at all. */
export async function complete(
  server: LocalServer,
  chat: Chat,
  signal: AbortSignal,
  onStatus?: (status: number) => void,
): Promise<Completion> {
  const { status, body } = await post(`${server.url}/chat/completions`, { model: server.name, ...chat }, signal).catch(
    (error: unknown) => {
      signal.throwIfAborted();
      throw unreachable(server, error);
    },
  );
  onStatus?.(status);
  if (status !== 200) throw refusalError(server, status, body);
  const parsed = completion.safeParse(body);
  if (!parsed.success) throw notChatServer(server);
  return parsed.data;
}

/**
 * Not `fetch`, nor a client built on it: it gives up after five silent minutes, which a slow model can need to read
 * the prompt. This also follows no redirect and uses no proxy, so a transcript goes to this address and no other.
 */
async function post(url: string, json: object, signal: AbortSignal): Promise<{ status: number; body: unknown }> {
  const send = url.startsWith("https:") ? httpsRequest : httpRequest;
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    send(url, { method: "POST", headers: { "content-type": "application/json" }, agent: false, signal }, resolve)
      .on("error", reject)
      .on("close", () => reject(new Error("The connection closed with no response.")))
      .end(JSON.stringify(json));
  });
  const status = response.statusCode ?? 0;
  const body = await text(response);
  try {
    return { status, body: JSON.parse(body) };
  } catch {
    return { status, body };
  }
}
