import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { bundleFunction } from "../../../infra/aws/bundle.ts";
import { systemClock } from "../../../shared/base/clock.ts";
import type { Profile } from "../../../shared/base/names.ts";
import { getRun } from "../../../shared/runs/run-store.ts";
import { readSubmission, storeRun } from "../../../shared/runs/submit/submit.ts";
import { dynamoRecords } from "../../../shared/storage/dynamo-records.ts";
import { queueEvent } from "../../support/aws-events.ts";
import { testServices } from "../../support/services.ts";
import { MODEL } from "../agents/task.ts";
import { SESSION } from "../support/inputs.ts";
import { inFreshProcess } from "../support/processes.ts";
import { interleave, median } from "../support/sampling.ts";
import { type StandIns, startStandIns } from "../support/stand-ins.ts";
import type { Row } from "../support/table.ts";

const ROUNDS = 15;
const PROFILES = ["example", "notion"] as const;

/** Stores a run, then starts a new process that takes it from the queue and completes it. */
async function workOneRun(file: string, profile: Profile, standIns: StandIns) {
  const services = testServices({
    profile,
    records: dynamoRecords(standIns.dynamo.client, standIns.dynamo.runsTable, systemClock),
  });
  const { id } = await storeRun(services, readSubmission(services, "post-session", SESSION));
  const event = queueEvent([{ MessageId: "1", ReceiptHandle: "1", Body: JSON.stringify({ v: 1, runId: id }) }]);
  const env = { ...standIns.env, MENTOR_MODEL: MODEL, MENTOR_PROFILE: profile, MENTOR_TIMEZONE: "Europe/London" };

  const { modelRequestsAt } = standIns;
  modelRequestsAt.length = 0;
  const { result, startedAt, peakBytes } = await inFreshProcess("lambda.mjs", [file, JSON.stringify(event)], env);
  assert.equal(modelRequestsAt.length, 1, "The worker did not ask the model exactly once");
  const run = await getRun(services, id);
  assert.deepEqual([result, run.error, run.status], [{ batchItemFailures: [] }, undefined, "completed"]);
  return { startMs: modelRequestsAt[0] - startedAt, peakMiB: peakBytes / 2 ** 20 };
}

/** The size of the post-session Lambda's bundle, and its start and memory on each profile. None has a target. */
export async function worker(folder: string): Promise<Row[]> {
  await bundleFunction("post-session", join(folder, "worker"));
  const file = join(folder, "worker", "index.mjs");

  const standIns = await startStandIns();
  try {
    const samples = await interleave(PROFILES, ROUNDS, (profile) => workOneRun(file, profile, standIns));
    const rowsOf = (profile: Profile): Row[] => [
      {
        work: `Worker, ${profile} profile`,
        measured: "start to model request",
        result: median(samples[profile].map(({ startMs }) => startMs)),
        unit: "ms",
      },
      {
        work: "",
        measured: "peak memory",
        result: median(samples[profile].map(({ peakMiB }) => peakMiB)),
        unit: "MiB",
      },
    ];
    return [
      { work: "Worker's code", measured: "size", result: statSync(file).size / 1024, unit: "KiB" },
      ...PROFILES.flatMap(rowsOf),
    ];
  } finally {
    await standIns.close();
  }
}
