import { expect, it } from "vitest";
import { PAGE_WORKFLOWS } from "../../functions/console/page/client/workflows.ts";
import { WORKFLOWS } from "../../shared/base/names.ts";
import { takesField } from "../../shared/drafting/workflow.ts";
import { WORKFLOW_BY_NAME } from "../../shared/workflows/index.ts";

it.each(WORKFLOWS)("the web page and the server agree about %s", (name) => {
  const { form: _wording, ...traits } = PAGE_WORKFLOWS[name];
  const workflow = WORKFLOW_BY_NAME[name];
  expect(traits).toEqual({
    title: workflow.title,
    takesTranscript: workflow.takesTranscript,
    takesAttendance: takesField(workflow, "attendance"),
    takesLearningPath: takesField(workflow, "learningPath"),
    addsStudent: workflow.addsStudent,
    needsApproval: workflow.toSave !== undefined,
  });
});
