import { expect, it } from "vitest";
import type { WorkflowName } from "../../../shared/base/names.ts";
import { openingMessages } from "../../../shared/drafting/conversation/model-input.ts";
import { offlineModel } from "../../../shared/offline/model.ts";

it("asks for a Claude model when it has no writer for a workflow", async () => {
  const workflow = "term-review" as WorkflowName;
  const input = {
    workflow,
    student: "Nina Park",
    date: "2026-03-10",
    speech: { turns: [], sentences: [] },
    roles: new Map(),
    questions: [],
  };
  await expect(offlineModel.reply({ messages: openingMessages(input, [], []) })).rejects.toMatchObject({
    code: "not_configured",
    message: expect.stringMatching(/term-review.*Claude model/),
  });
});
