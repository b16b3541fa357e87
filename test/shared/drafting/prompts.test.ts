import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadPrompts } from "../../../shared/drafting/prompts/prompts.ts";
import { systemPromptOf } from "../../../shared/drafting/workflow.ts";
import { postSession } from "../../../shared/workflows/post-session.ts";
import { sampleSession } from "../../support/answers.ts";
import { runOnce, testServices } from "../../support/services.ts";
import { tempFolder } from "../../support/temp.ts";

function load(files) {
  const folder = tempFolder();
  mkdirSync(join(folder, "paths"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return loadPrompts(folder);
}
const fromNotepad = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
const guide = (rows) =>
  `# Pottery\nClay.\n## Bowl\n### Milestones\n| Milestone | Progress |\n|---|---|\n${rows}\n### Common blockers\n- Cracks\n  when drying\n`;

describe("a mentor's own prompts", () => {
  it("add a guide saved by a Windows editor, keep the shipped ones, and change the hash", () => {
    const prompts = load({ "paths/pottery.md": fromNotepad(guide("| Thrown | 40% |\n| Glazé | 100 % |")) });
    expect(prompts.guides).toHaveLength(4);
    expect(prompts.guides.at(-1).projects).toMatchObject([
      {
        name: "Bowl",
        milestones: [
          { name: "Thrown", percent: 40 },
          { name: "Glazé", percent: 100 },
        ],
        blockers: ["Cracks when drying"],
      },
    ]);
    expect(prompts.hash).not.toBe(loadPrompts().hash);
  });

  it("replace the report's questions", async () => {
    const prompts = load({
      "report.json": fromNotepad(
        '{"questions": [\n{"id": "covered", "question": "What did you cover?", "limit": 300},\n]}',
      ),
    });
    const run = await runOnce(testServices({ prompts }), "post-session", sampleSession);
    expect(run.report).toMatchObject([{ id: "covered", limit: 300 }]);
  });

  it("cannot replace the part that says how to cite, which comes last", () => {
    const prompts = load({ "session.md": "Quote each turn word for word.", "answer-format.md": "Anything goes." });
    const system = systemPromptOf(postSession, prompts);
    expect(system).toContain("Quote each turn word for word.");
    expect(system.endsWith(loadPrompts().text("answer-format"))).toBe(true);
  });

  it.each([
    ["paths/pottery.md", guide("| Thrown | soon |"), /pottery\.md, line 7: .*percentage/],
    ["paths/pottery.md", guide("| Thrown | 60% |\n| Fired | 20% |"), /pottery\.md, line 8: .*cannot fall/],
    ["paths/pottery.md", "\nPottery", /pottery\.md, line 2: .*path's name/],
    ["report.json", '{\n"questions": [\n{"id": "a" "question": "?"}]}', /report\.json, line 3: .*comma expected/],
    [
      "report.json",
      '{"questions": [\n{"id": "a", "question": "?",\n"limt": 9}]}',
      /report\.json, line 3: questions\[0\].*limt/,
    ],
  ])("name the file and the line of a mistake in %s", (name, content, message) => {
    expect(() => load({ [name]: content })).toThrow(message);
  });
});
