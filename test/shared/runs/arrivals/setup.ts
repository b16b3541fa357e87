import { offlineModel } from "../../../../shared/offline/model.ts";
import { findStudent } from "../../../../shared/students/match.ts";
import { manualClock, testServices } from "../../../support/services.ts";

/** An invented conversation between the mentor and these speakers. */
export const talk = (...speakers: string[]) =>
  speakers
    .map(
      (speaker) =>
        `Dana Whitfield: What will you do next on the project?\n${speaker}: I'll send you the cleaned notebook tomorrow.\nDana Whitfield: Good, thank you.\n${speaker}: See you next week.\n`,
    )
    .join("");

export function calendarOf(...events: string[][]) {
  const lines = events.flatMap(([title, start], at) => [
    "BEGIN:VEVENT",
    `UID:${at}`,
    `SUMMARY:${title}`,
    `DTSTART:${start}`,
    "DURATION:PT45M",
    "END:VEVENT",
  ]);
  const text = ["BEGIN:VCALENDAR", "VERSION:2.0", ...lines, "END:VCALENDAR"].join("\r\n");
  return async () => ({ id: text, load: async () => Buffer.from(text) });
}

/** The example students on 25 December 2026. `modelUses` counts the attempts that reached for the model. */
export async function desk(options = {}) {
  const clock = manualClock("2026-12-25T15:00:00Z");
  // Waiting must not move the time, or a poll would outrun the worker.
  clock.sleep = () => new Promise((resolve) => setTimeout(resolve, 5));
  const services = testServices({ clock, mentor: { names: ["Dana Whitfield"] }, ...options });
  const modelUses = { count: 0 };
  services.model = async () => {
    modelUses.count++;
    return offlineModel;
  };
  const store = await services.openStore({ signal: new AbortController().signal });
  const hana = findStudent(await store.roster(), "Hana Sato");
  await store.changeStudent(hana, { facts: { aliases: ["Sunny"], email: "hs@example.com" } });
  return { services, clock, modelUses, hana };
}
