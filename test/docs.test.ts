import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Command } from "commander";
import { expect, it } from "vitest";
import { defineCommands } from "../infra/cli/program.ts";
import { ERROR_CODES, httpStatusOf } from "../shared/base/errors.ts";
import { shippedPath } from "../shared/base/package-root.ts";

const read = (page) => readFileSync(shippedPath(page), "utf8");
const manual = readdirSync(shippedPath("docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

it("lists every error code with its status, and no other", () => {
  const listed = [...read("docs/errors.md").matchAll(/^\| `(\w+)` \| (\d{3}) \|/gm)].map(
    ([, code, status]) => `${code} ${status}`,
  );
  expect(listed.sort()).toEqual(ERROR_CODES.map((code) => `${code} ${httpStatusOf(code)}`).sort());
});

it("lists every command and flag", () => {
  const program = new Command();
  defineCommands(program, () => {});
  const namesIn = (command) => [
    ...command.options.filter(({ hidden }) => !hidden).map(({ long }) => long),
    ...command.commands.flatMap((each) => [each.name(), ...namesIn(each)]),
  ];
  const written = new Set(read("docs/commands.md").match(/[\w-]+/g));
  expect(namesIn(program)).toContain("--from-notion");
  expect(namesIn(program).filter((name) => !written.has(name))).toEqual([]);
});

it("says where every kind of record is stored", () => {
  const [, union] = /type Collection =(.*?);/s.exec(read("shared/storage/records.ts"));
  const collections = [...union.matchAll(/"([\w-]+)"/g)].map(([, name]) => name);
  expect(collections).toContain("runs");
  expect(collections.filter((name) => !read("docs/data.md").includes(`\`${name}\``))).toEqual([]);
});

it("links every page from the README", () => {
  expect(manual.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

it.each(["README.md", ...manual])("%s points only at files and headings that exist", (page) => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const text = read(page).replace(/```.*?```/gs, "");
  const links = [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, file, anchor]) => [
    file ? join(dirname(page), file) : page,
    anchor,
  ]);
  const sources = [...text.matchAll(/`((?:shared|infra|functions|test)\/[a-z0-9/.-]+)`/g)].map(([, path]) => [path]);
  const broken = [...links, ...sources].filter(
    ([path, anchor]) => !existsSync(shippedPath(path)) || (anchor && !anchorsOf(path).includes(anchor)),
  );
  expect(broken).toEqual([]);
});
