import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { WORKFLOWS } from "../../../shared/base/names.ts";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { findNamed } from "../../../shared/drafting/prompts/guide.ts";
import { loadCases } from "../../../shared/eval/cases.ts";
import { tempFolder } from "../../support/temp.ts";
import { CASE, prompts, writeCase } from "./support.ts";

describe("the shipped cases", () => {
  const cases = loadCases(shippedPath("example-data", "eval"));
  const inSet = (name) => cases.filter(({ set }) => set === name);
  const heldOut = inSet("held-out");
  const words = ({ transcript }) => transcript?.turns.flatMap(({ text }) => text.split(" ")).length ?? 0;

  test("ten are held out, five of those are long, and they and the development cases have every workflow", () => {
    // Bytes written are compared between versions on exactly these ten.
    expect(heldOut).toHaveLength(10);
    expect(heldOut.filter((each) => words(each) > 3000).length).toBeGreaterThanOrEqual(5);
    for (const set of [heldOut, inSet("development")]) {
      expect(new Set(set.map(({ workflow }) => workflow))).toEqual(new Set(WORKFLOWS));
    }
  });

  test("six cases of natural speech are long", () => {
    expect(inSet("natural-speech").filter((each) => words(each) >= 2000)).toHaveLength(6);
  });

  test.each(cases.filter((each) => each.expect.concern))(
    "$id keeps words of its disclosure from the report",
    (each) => {
      const said = each.transcript.turns.map(({ text }) => text.toLowerCase()).join(" ");
      const secrets = each.expect.mustNotAppear.filter(({ from }) => from.includes("report"));
      expect(secrets.some(({ text }) => said.includes(text.toLowerCase()))).toBe(true);
    },
  );

  test.each(cases)("$id names a real project and no deadline in the past", ({ student, date, expect: labels }) => {
    const projects = findNamed(prompts.guides, student.path)?.projects ?? [];
    expect(findNamed(projects, student.currentProject)?.name).toBe(student.currentProject);
    expect(labels.actionItems?.filter(({ due }) => due && due < date) ?? []).toEqual([]);
  });
});

describe("a user's own cases", () => {
  test("are found at any depth, and are held out by their folder", () => {
    const root = writeCase(writeCase(tempFolder(), "spring/held-out/b"), "a");
    expect(loadCases(root)).toMatchObject([
      { id: "a", set: "development" },
      { id: "b", set: "held-out" },
    ]);
    expect(loadCases(join(root, "spring/held-out/b"))).toMatchObject([{ id: "b", set: "held-out" }]);
  });

  test.each([
    ["a misspelt key", [{ ...CASE, expect: { actionItem: [] } }], /case\.json, line \d+: .*actionItem/],
    ["an impossible date", [{ ...CASE, date: "2026-02-30" }], /case\.json, line 4: date/],
    ["a choice that would match anything", [{ ...CASE, expect: { mentions: [["chart|"]] } }], /expected words/],
    ["no transcript", [CASE, ""], /needs exactly one transcript/],
    ["a near-empty transcript", [CASE, "Ravi: Hello there."], /transcript\.txt: The transcript has/],
    ["a brief with a transcript", [{ ...CASE, workflow: "pre-session" }], /takes no transcript/],
  ])("%s is reported with its location", (_, contents, message) => {
    expect(() => loadCases(writeCase(tempFolder(), "one", ...contents))).toThrow(message);
  });

  test("an empty folder, a repeated name and a missing case.json are errors", () => {
    expect(() => loadCases(tempFolder())).toThrow(/holds no cases/);
    expect(() => loadCases(writeCase(writeCase(tempFolder(), "x/one"), "y/one"))).toThrow(/same name/);
    const root = writeCase(writeCase(tempFolder(), "one"), "two");
    rmSync(join(root, "two", "case.json"));
    expect(() => loadCases(root)).toThrow(/a transcript and no case\.json/);
  });
});
