import { expect, it } from "vitest";
import { longRead } from "../../../infra/cli/record/open.ts";
import { createTerminal } from "../../../infra/cli/terminal.ts";
import { manualClock } from "../../support/services.ts";

function screenOf(columns?: number) {
  let text = "";
  const stream = { columns, write: (more) => (text += more) };
  return { terminal: createTerminal(stream, stream, {}), lines: () => text.split("\n").slice(0, -1) };
}

it("lines up wide letters, and wraps the last column without breaking a link", () => {
  const { terminal, lines } = screenOf(30);
  terminal.printTable(
    ["NAME", "ITEM"],
    [
      ["佐藤花子", "Read the whole of the first chapter"],
      ["Bo", "https://example.com/a/long/address"],
    ],
  );
  expect(lines().filter((line) => line.trim())).toEqual([
    "NAME      ITEM",
    "佐藤花子  Read the whole of",
    "          the first chapter",
    "Bo        https://example.com/a/long/address",
  ]);
});

it("writes a slow read's progress as lines where there is no terminal", () => {
  const { terminal, lines } = screenOf();
  const clock = manualClock("2026-12-22T17:00Z");
  const { onProgress } = longRead({ terminal }, { services: { clock }, at: { now: clock.now() } }, "Reading");
  for (const done of [0, 1, 2, 3, 4]) {
    onProgress(done, 5);
    clock.advance(3000);
  }
  expect(lines()).toEqual(["Reading: 2 of 5 done…", "Reading: 4 of 5 done…"]);
});
