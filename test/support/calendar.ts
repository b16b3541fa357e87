import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

export const component = (type, ...lines) => [`BEGIN:${type}`, ...lines.flat(), `END:${type}`].join("\r\n");
export const ics = (...lines) => `${component("VCALENDAR", "VERSION:2.0", ...lines)}\r\n`;

let events = 0;

/** `start` is what follows `DTSTART`, with or without the colon. It lasts an hour unless `lines` give an end. */
export function event(title, start, ...lines) {
  const has = (name) => lines.flat().some((line) => line.startsWith(name));
  return component(
    "VEVENT",
    has("UID") ? [] : `UID:event-${++events}`,
    title ? `SUMMARY:${title}` : [],
    `DTSTART${start.startsWith(";") ? "" : ":"}${start}`,
    has("DTEND") || has("DURATION") ? [] : "DURATION:PT1H",
    ...lines,
  );
}

export const guest = (address, params = "") => `ATTENDEE${params}:mailto:${address}`;

/** A feed on loopback, for one test. `answer` is its text, or a function that is given the response. */
export async function serveFeed(answer) {
  const feed = { answer, requests: [], url: "" };
  const server = createServer((request, response) => {
    feed.requests.push(request);
    if (typeof feed.answer === "function") feed.answer(response, request);
    else response.end(feed.answer);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  feed.url = `http://127.0.0.1:${server.address().port}/private-FEEDSECRET/basic.ics`;
  return feed;
}
