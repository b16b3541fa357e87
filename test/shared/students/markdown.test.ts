import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fromMarkdown, toMarkdown } from "../../../shared/students/notes/markdown.ts";

describe("notes as Markdown", () => {
  it("keep ticks, nesting, and every line as it was typed", () => {
    expect(
      fromMarkdown("## A **b**\n- [x] done\n  - see [docs](https://x.example)\n\n1. p < 0.05 & <b>c</b>\n\n> quoted"),
    ).toEqual([
      { kind: "heading", level: 2, text: "A **b**" },
      { kind: "todo", depth: 0, checked: true, text: "done" },
      { kind: "bullet", depth: 1, text: "see [docs](https://x.example)" },
      { kind: "numbered", depth: 0, text: "p < 0.05 & <b>c</b>" },
      { kind: "paragraph", text: "> quoted" },
    ]);
  });

  it.each(["-\u00a0[\u00a0]\u00a0Read", "- [] Read", "-[ ] Read", "[ ] Read", "• [ ] Read"])(
    "take %j for a to-do",
    (line) => {
      expect(fromMarkdown(line)).toEqual([{ kind: "todo", depth: 0, checked: false, text: "Read" }]);
    },
  );

  it.each([
    "See https://example.com/a_b_c?x=1 and <https://example.com>",
    "- Edit __init__.py, then work out 2*3*4",
    String.raw`- [ ] Look in C:\Users\maya\.env`,
    "| a | b |\n|---|---|\n| 1 | 2 | spare |",
    "She said:\n\n> I am stuck\n> on joins\n\n---\n\nLater.",
    "[docs]: https://example.com",
    "2024. A good year\n2025. Another",
    "1. One\n    - Inside\n2. Two",
    `${"*".repeat(5000)}deep${"*".repeat(5000)}`,
  ])("give back what was typed: %#", (typed) => {
    expect(toMarkdown(fromMarkdown(typed))).toBe(typed);
    expect(toMarkdown(fromMarkdown(typed, { escaped: true }))).toBe(typed);
  });

  it("read the to-dos of a list that has blank lines, or that follows an HTML tag", () => {
    const todos = fromMarkdown("<div>\n- [ ] One\n\n- [x] Two").filter(({ kind }) => kind === "todo");
    expect(todos.map(({ text, checked }) => [text, checked])).toEqual([
      ["One", false],
      ["Two", true],
    ]);
  });

  it.each(["> ", "- ", "1. > "])("survive %j nested thousands deep", (marker) => {
    expect(fromMarkdown(`${marker.repeat(5000)}words`).at(-1).text).toContain("words");
  });

  it("read back as the text that was written, whatever it holds", () => {
    const piece = fc.constantFrom(..."ab1 *_`~[]()<>#-+.!&\\|=:", "amp;", "[ ] ", "1. ");
    const text = fc
      .array(piece, { minLength: 1, maxLength: 10 })
      .map((pieces) => pieces.join("").replace(/ +/g, " ").trim())
      .filter(Boolean);
    const shape = fc.constantFrom(
      { kind: "paragraph" },
      { kind: "bullet", depth: 0 },
      { kind: "todo", depth: 0, checked: false },
    );
    fc.assert(
      fc.property(shape, text, (block, words) => {
        const blocks = [{ ...block, text: words }];
        expect(fromMarkdown(toMarkdown(blocks))).toEqual(blocks);
        expect(fromMarkdown(toMarkdown(blocks, { escaped: true }), { escaped: true })).toEqual(blocks);
      }),
      { seed: 1, numRuns: 5000 },
    );
  });
});
