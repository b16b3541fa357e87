import { describe, expect, it } from "vitest";
import * as z from "zod";
import { scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { createLog } from "../../../shared/base/log.ts";
import { approveRun } from "../../../shared/runs/approve/approve.ts";
import { exampleStudent } from "../../../shared/students/sources/example/file.ts";
import { traceEvent } from "../../../shared/trace/events.ts";
import { claim, sampleReply, sampleSession } from "../../support/answers.ts";
import { deadlineOf, runOnce, testServices } from "../../support/services.ts";

const MARK = "zqxmark";
const name = `Ana ${MARK}`;
const students = [
  exampleStudent.parse({
    recordId: MARK,
    name,
    path: MARK,
    background: MARK,
    sessions: [{ date: "2026-01-01", notes: MARK }],
  }),
];
const request = {
  student: name,
  instructions: MARK,
  transcript: `Dana: ${`We talked about ${MARK}. `.repeat(9)}\n${name}: Yes, ${MARK}.`,
};
const answer = sampleReply({ topics: [claim(MARK, 1, MARK)] });
const crash = () => {
  throw Object.assign(new Error(MARK), { name: MARK, code: MARK });
};

describe("traces and logs", () => {
  it.each([
    ["passes", request, [{ text: MARK, tools: [{ name: MARK, input: { MARK } }] }, answer, answer], "completed"],
    ["throws", request, [crash], "failed"],
    ["stops for a made-up reason", request, [{ text: MARK, stopReason: MARK }], "failed"],
    ["finds no student", { ...request, student: MARK }, [], "failed"],
  ])("hold no marker when a run %s", async (_, fields, replies, status) => {
    const services = testServices({ students, model: { ...scriptedModel(replies), id: MARK } });
    const run = await runOnce(services, "post-session", fields);
    if (status === "completed") await approveRun(services, run.id, { notes: MARK }, deadlineOf(services));
    const { items } = await services.traces.query({ runId: run.id });
    expect(run.status).toBe(status);
    expect(items.at(-1).event).toBe(status === "completed" ? "draft_approved" : "run_failed");
    expect(JSON.stringify([items, services.logs])).not.toContain(MARK);
    // No event was dropped to get there.
    expect(services.logs).toEqual([]);
  });

  it("have no field that takes free text", () => {
    const fields = z.toJSONSchema(traceEvent).oneOf.flatMap((event) => {
      expect(event.additionalProperties).toBe(false);
      return Object.values(event.properties).flatMap((field) => field.anyOf ?? field);
    });
    const open = fields.filter(
      (field) => !["integer", "number", "boolean", "null"].includes(field.type) && !field.enum && !field.const,
    );
    expect(open.length).toBeGreaterThan(0);
    for (const field of open)
      expect(field.format === "date-time" || /^\^(run_|stu_)?\[0-9a-f\]\{\d+\}\$$/.test(field.pattern)).toBe(true);
  });

  it("drop what a caller adds to a log line", () => {
    let written = "";
    const log = createLog((text) => {
      written += text;
    });
    log({ event: "request", name: MARK });
    log({ event: "request", runId: MARK });
    expect(written).toBe('{"event":"request"}\n{"event":"log_dropped"}\n');
  });

  it("never fail a run", async () => {
    const services = testServices({ traces: { write: () => Promise.reject(new Error("disk")) } });
    expect((await runOnce(services, "post-session", sampleSession)).status).toBe("completed");
    expect(services.logs[0].event).toBe("trace_lost");
  });
});
