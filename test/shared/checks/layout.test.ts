import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { shippedPath } from "../../../shared/base/package-root.ts";

const ORDER = ["language", "evidence", "tasks", "flags", "any-notes"];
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
