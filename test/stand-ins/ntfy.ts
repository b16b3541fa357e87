import { text } from "node:stream/consumers";
import { serveOnLoopback } from "./loopback.ts";

export const TOPIC = "TOPICSECRET-0123456789";

/** Records what is published. With no `status` it never answers. The real server is used in test/ntfy/. */
export async function startNtfy({ status } = { status: 200 }) {
  const published = [];
  const url = await serveOnLoopback(async (request, response) => {
    published.push({ text: await text(request), link: request.headers.click, headers: request.headers });
    if (status) response.writeHead(status).end();
  });
  return { address: `${url}/${TOPIC}`, published, texts: () => published.map(({ text }) => text) };
}
