import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";

export type Reply = { status?: number; type: string; body: string };

/** A minimal server, so that it adds as little as possible to the clients' times. */
export async function listen(answer: (body: string, request: IncomingMessage) => Reply | Promise<Reply>) {
  const server = createServer((request, response) => {
    const chunks: Buffer[] = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", async () => {
      const { status = 200, type, body } = await answer(Buffer.concat(chunks).toString(), request);
      response.writeHead(status, { "content-type": type }).end(body);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

export const replyOf = async (response: Response): Promise<Reply> => ({
  status: response.status,
  type: response.headers.get("content-type") ?? "",
  body: await response.text(),
});
