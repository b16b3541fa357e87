import type { Model } from "../../shared/agent/model.ts";
import { type Clock, MINUTE, systemClock } from "../../shared/base/clock.ts";
import { studentIdOf } from "../../shared/base/ids.ts";
import type { LogLine } from "../../shared/base/log.ts";
import type { WorkflowName } from "../../shared/base/names.ts";
import { shippedPath } from "../../shared/base/package-root.ts";
import { loadPrompts } from "../../shared/drafting/prompts/prompts.ts";
import type { RunRequest } from "../../shared/drafting/request.ts";
import { offlineModel } from "../../shared/offline/model.ts";
import { startDeadline } from "../../shared/runs/deadline.ts";
import { getRun } from "../../shared/runs/run-store.ts";
import type { Services } from "../../shared/runs/services.ts";
import { readSubmission, storeRun } from "../../shared/runs/submit/submit.ts";
import { viewOf } from "../../shared/runs/view.ts";
import { workRun } from "../../shared/runs/work/work.ts";
import { NO_RECORDS } from "../../shared/storage/records.ts";
import { type ExampleStudent, readExampleStudents } from "../../shared/students/sources/example/file.ts";
import { ownStore } from "../../shared/students/sources/own/store.ts";
import type { TraceStore } from "../../shared/trace/store.ts";
import { memoryRecords, memoryTraces } from "./memory-stores.ts";

export const SAMPLE_TRANSCRIPT = shippedPath("test", "shared", "transcript", "samples", "zoom-cloud.vtt");

type Options = Partial<Omit<Services, "model" | "traces">> & {
  model?: Model;
  students?: ExampleStudent[];
  traces?: TraceStore;
};

/** The real lifecycle on stores in memory, with the example students and the offline drafter unless told otherwise. */
export function testServices({ model = offlineModel, students, ...overrides }: Options = {}) {
  const clock = overrides.clock ?? systemClock;
  const records = overrides.records ?? memoryRecords(clock);
  const roster = students ?? readExampleStudents(shippedPath("example-data", "students.json"));
  const logs: LogLine[] = [];
  const services: Services & { traces: TraceStore; logs: LogLine[] } = {
    profile: "example",
    timeZone: "UTC",
    mentor: { names: [] },
    prompts: loadPrompts(),
    modelId: model.id,
    model: async () => model,
    openStore: (use) =>
      ownStore({
        records,
        clock,
        writeUntil: use?.writeUntil,
        fileStudents: roster,
        mentorNames: services.mentor.names,
      }),
    traces: memoryTraces(),
    log: (line) => logs.push(line),
    logs,
    ...overrides,
    records,
    clock,
  };
  return services;
}

/** A read-only store of these students. */
export const fileStore = (fileStudents: ExampleStudent[]) =>
  ownStore({ records: NO_RECORDS, clock: systemClock, fileStudents });

/** A job's student, who is new if they have no record id. */
export const jobStudent = (name: string, recordId?: string) => ({
  name,
  recordId,
  id: recordId && studentIdOf(recordId),
});

export const deadlineOf = (services: Services) => startDeadline(services, 5 * MINUTE);

/** One attempt, as a command makes it. */
export async function runOnce(services: Services, workflow: WorkflowName, request: RunRequest) {
  const { id } = await storeRun(services, readSubmission(services, workflow, request));
  await workRun(services, id, deadlineOf(services), { lastAttempt: true });
  return viewOf(await getRun(services, id));
}

/** Time moves only when it is told to, or slept through. */
export function manualClock(start: string): Clock & { advance(ms: number): void } {
  let now = Date.parse(start);
  return {
    now: () => now,
    advance(ms) {
      now += ms;
    },
    async sleep(ms, signal) {
      signal?.throwIfAborted();
      now += ms;
      await new Promise(setImmediate);
    },
  };
}
