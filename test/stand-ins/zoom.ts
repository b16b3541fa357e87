import { createHmac } from "node:crypto";
import { serveOnLoopback } from "./loopback.ts";

export const ZOOM_SECRET = "dummy-zoom-secret";
export const DOWNLOAD_TOKEN = "DOWNLOADTOKEN";

export function signedByZoom(event, { secret = ZOOM_SECRET, at = Date.now() } = {}) {
  const body = typeof event === "string" ? event : JSON.stringify(event);
  const timestamp = String(Math.floor(at / 1000));
  const signature = createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex");
  const headers = { "x-zm-request-timestamp": timestamp, "x-zm-signature": `v0=${signature}` };
  return { method: "POST", body, headers: { "content-type": "application/json", ...headers } };
}

export function zoomEvent({ name = "session", url = `https://us02web.zoom.us/rec/${name}`, ...fields } = {}) {
  const object = {
    uuid: `${name}/abc==`,
    topic: "Weekly session",
    start_time: "2026-12-15T16:31:00Z",
    duration: 45,
    recording_files: [
      { id: "video", file_type: "MP4", download_url: "https://us02web.zoom.us/rec/video" },
      { id: "words", file_type: "TRANSCRIPT", download_url: url },
    ],
    ...fields,
  };
  return { event: "recording.transcript_completed", download_token: DOWNLOAD_TOKEN, payload: { object } };
}

/**
 * Zoom's downloads: a redirect to another of its hosts, and a sign-in page with status 200 if either lacks the token.
 * `files` holds each one's text by name, or a function that is given the response.
 */
export async function startZoom(files) {
  const requests = [];
  const url = await serveOnLoopback((request, response) => {
    const meantFor = new URL(new URL(request.url, "http://127.0.0.1").searchParams.get("meantFor"));
    requests.push(meantFor.href);
    const file = files[meantFor.pathname.split("/").at(-1)];
    if (request.headers.authorization !== `Bearer ${DOWNLOAD_TOKEN}`) response.end("<!DOCTYPE html><h1>Sign in</h1>");
    else if (meantFor.host !== "ssrweb.zoom.us") {
      response.writeHead(302, { location: `https://ssrweb.zoom.us${meantFor.pathname}` }).end();
    } else if (typeof file === "function") file(response);
    else response.writeHead(file ? 200 : 404).end(file);
  });
  return { url, requests };
}
