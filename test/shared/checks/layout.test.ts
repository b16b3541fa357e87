import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { LEVELS } from "../../../shared/checks/levels.ts";

const ORDER = ["language", "evidence", "tasks", "faults", "flags", "hints", "any-notes"];
const root = shippedPath("shared/checks");

it("every folder of the checks has a place in the order", () => {
  expect(
    readdirSync(root)
      .filter((name) => !name.endsWith(".ts"))
      .sort(),
  ).toEqual(ORDER.toSorted());
});

it.each(ORDER.slice(0, -1))("checks/%s imports no later folder", (folder) => {
  const later = ORDER.slice(ORDER.indexOf(folder) + 1);
  const wrong = readdirSync(join(root, folder)).filter((file) =>
    later.some((other) => readFileSync(join(root, folder, file), "utf8").includes(`"../${other}/`)),
  );
  expect(wrong).toEqual([]);
});

it.each(["fault", "flag", "hint"])("the checks in %ss/ give only codes of that level", (level) => {
  const folder = join(root, `${level}s`);
  const source = readdirSync(folder)
    .map((file) => readFileSync(join(folder, file), "utf8"))
    .join("");
  const levels = Object.entries(LEVELS).flatMap(([code, each]) => (source.includes(`"${code}"`) ? each : []));
  expect(new Set(levels)).toEqual(new Set([level]));
});

it("the docs give every code under the heading of its level", () => {
  const docs = readFileSync(shippedPath("docs", "evidence.md"), "utf8");
  const documented = ["fault", "flag", "hint"].flatMap((level) => {
    const section = docs.split(/^## /m).find((each) => each.toLowerCase().startsWith(`${level}s\n`)) ?? "";
    const cells = [...section.matchAll(/^\| (`.*?) \|/gm)].flatMap(([, cell]) => cell.match(/\w+/g));
    return cells.map((code) => [code, level]);
  });
  expect(Object.fromEntries(documented)).toEqual(LEVELS);
});
