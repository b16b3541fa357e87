import { expect, test } from "vitest";
import { storeTraces } from "../../functions/trace/store-traces.ts";
import { AppError } from "../../shared/base/errors.ts";
import { runId, trace } from "../shared/trace/stores/events.ts";
import { queueEvent } from "../support/aws-events.ts";
import { memoryTraces } from "../support/memory-stores.ts";

const batchOf = (...bodies) =>
  queueEvent(
    bodies.map((body, n) => ({ MessageId: `m${n}`, Body: typeof body === "string" ? body : JSON.stringify(body) })),
  );

test("drops and counts what the allowlist refuses, and stores the rest of the same message", async () => {
  const [table, logged] = [memoryTraces(), []];
  const [started, checked] = trace(1);
  const smuggled = [{ ...checked, seq: 11, note: "Maya" }, { ...checked, seq: 12, studentId: "Maya" }, null];
  const reply = await storeTraces(batchOf([started, ...smuggled, checked], "Maya {"), table, (line) =>
    logged.push(line),
  );
  expect(reply).toEqual({ batchItemFailures: [] });
  expect((await table.query({})).items).toEqual(trace(1));
  expect(logged).toEqual([
    { event: "trace_dropped", count: 3 },
    { event: "trace_dropped", count: 1 },
  ]);
});

test("only the message whose write failed comes again", async () => {
  const table = memoryTraces();
  async function write(events) {
    if (events[0].runId === runId(2)) throw new AppError("storage_unavailable", "No answer.");
    await table.write(events);
  }
  const reply = await storeTraces(batchOf(trace(1), trace(2), trace(3)), { write }, () => {});
  expect(reply).toEqual({ batchItemFailures: [{ itemIdentifier: "m1" }] });
  expect((await table.query({})).items).toHaveLength(4);
});
