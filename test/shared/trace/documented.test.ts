import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { PROFILES, TRIGGERS } from "../../../shared/base/names.ts";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { traceEvent } from "../../../shared/trace/events.ts";

const page = readFileSync(shippedPath("docs", "traces.md"), "utf8");

it("documents every event and field of the allowlist", () => {
  const names = traceEvent.options.flatMap(({ shape }) => [shape.event.value, ...Object.keys(shape)]);
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

it.each([
  ["profile", PROFILES],
  ["trigger", TRIGGERS],
])("documents every %s", (field, values) => {
  const row = page.split("\n").find((line) => line.includes(`| \`${field}\` |`));
  expect(values.filter((value) => !row.includes(`\`${value}\``))).toEqual([]);
});
