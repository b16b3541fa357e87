import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, it } from "vitest";
import { shippedPath } from "../shared/base/package-root.ts";

/** A folder may import from itself and from the rows above its own. */
const ROWS = [
  ["base"],
  ["agent", "storage", "transcript"],
  ["trace"],
  ["students"],
  ["checks"],
  ["drafting", "research"],
  ["workflows"],
  ["offline", "runs"],
  ["practice"],
  ["eval", "http", "mcp"],
  ["wiring"],
  ["functions"],
  ["infra"],
];

const folderOf = (path) => path.split(sep)[path.startsWith("shared") ? 1 : 0];
const rowOf = (path) => ROWS.findIndex((row) => row.includes(folderOf(path)));

const imports = ["shared", "functions", "infra"]
  .flatMap((top) => readdirSync(shippedPath(top), { recursive: true }).map((name) => join(top, name)))
  .filter((path) => /\.tsx?$/.test(path))
  .flatMap((from) =>
    [...readFileSync(shippedPath(from), "utf8").matchAll(/(?:from |import\(|import )"(\.[^"]+)"/g)].map(
      ([, target]) => ({
        from,
        to: join(dirname(from), target),
      }),
    ),
  );

it("imports point one way", () => {
  expect(imports.length).toBeGreaterThan(100);
  const wrong = imports.filter(
    ({ from, to }) => rowOf(to) < 0 || (folderOf(from) !== folderOf(to) && rowOf(to) >= rowOf(from)),
  );
  expect(wrong).toEqual([]);
});
