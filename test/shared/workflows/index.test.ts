import { describe, expect, it } from "vitest";
import { toJsonSchema } from "../../../shared/agent/json-schema.ts";
import { WORKFLOWS } from "../../../shared/base/names.ts";
import { takesField } from "../../../shared/drafting/workflow.ts";
import { WORKFLOW_BY_NAME } from "../../../shared/workflows/index.ts";

describe.each(WORKFLOWS)("%s", (name) => {
  const workflow = WORKFLOW_BY_NAME[name];

  it("is listed under its own name", () => {
    expect(workflow.name).toBe(name);
  });

  it("has a request that agrees with what it says it takes", () => {
    expect(takesField(workflow, "transcript")).toBe(workflow.takesTranscript);
    expect(takesField(workflow, "approve")).toBe(workflow.toSave !== undefined);
  });

  it("saves a profile exactly when it adds a student", () => {
    expect(workflow.toSave?.([], {}).profile !== undefined).toBe(workflow.addsStudent);
  });

  it("has an answer schema small enough to compile: at most 3,000 bytes and 55 properties, with no references", () => {
    const schema = toJsonSchema(workflow.answer);
    let properties = 0;
    const text = JSON.stringify(schema, (key, value) => {
      if (key === "properties") properties += Object.keys(value).length;
      return value;
    });
    expect(text).not.toContain("$ref");
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(3000);
    expect(properties).toBeLessThanOrEqual(55);
  });

  it("can report a concern if it reads a transcript", () => {
    expect("concerns" in workflow.answer.shape).toBe(workflow.takesTranscript);
  });
});
