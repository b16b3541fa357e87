import assert from "node:assert/strict";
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
import { bundle, inFreshProcess } from "../support/processes.ts";
import { interleave, median, timeRatio } from "../support/sampling.ts";
import { type StandIns, startStandIns } from "../support/stand-ins.ts";
import type { Row } from "../support/table.ts";
import { startTaskModel } from "../support/task-model.ts";

const ROUNDS = 25;

async function invoke(file: string, event: object, env: Record<string, string>, { modelRequestsAt }: StandIns) {
  modelRequestsAt.length = 0;
  const report = await inFreshProcess("lambda.mjs", [file, JSON.stringify(event)], env);
  assert.equal(modelRequestsAt.length, 1, `${file} did not ask the model once`);
  return { ...report, firstRequestMs: modelRequestsAt[0] - report.startedAt };
}

/** Stores a run, and has a new process of the bundle take it from its queue and work it to the end. */
async function workOneRun(file: string, profile: Profile, standIns: StandIns) {
  const services = testServices({
    profile,
    records: dynamoRecords(standIns.dynamo.client, standIns.dynamo.runsTable, systemClock),
  });
  const { id } = await storeRun(services, readSubmission(services, "post-session", SESSION));
  const event = queueEvent([{ MessageId: "1", ReceiptHandle: "1", Body: JSON.stringify({ v: 1, runId: id }) }]);
  const env = { ...standIns.env, MENTOR_MODEL: MODEL, MENTOR_PROFILE: profile, MENTOR_TIMEZONE: "Europe/London" };

  const sample = await invoke(file, event, env, standIns);
  const run = await getRun(services, id);
  assert.deepEqual([sample.result, run.error, run.status], [{ batchItemFailures: [] }, undefined, "completed"]);
  return sample;
}

/** The post-session Lambda's own bundle, as each profile deploys it. */
export async function worker(folder: string): Promise<Row[]> {
  const fileOf = (profile: Profile): string => join(folder, profile, "index.mjs");
  const codeBytes = {};
  for (const profile of ["example", "notion"] as const) {
    const { outputs } = await bundleFunction("post-session", join(folder, profile), { model: MODEL, profile });
    codeBytes[profile] = Object.values(outputs).reduce((sum, { bytes }) => sum + bytes, 0);
  }
  const floor = await bundle("agents/fetch.ts", folder);
  const sdksAlone = await bundle("support/sdks-alone.ts", folder);

  const [standIns, model] = await Promise.all([startStandIns(), startTaskModel()]);
  const takers = {
    floor: () => model.runAgentIn(floor, 1),
    sdksAlone: () => invoke(sdksAlone, {}, standIns.env, standIns),
    example: () => workOneRun(fileOf("example"), "example", standIns),
    notion: () => workOneRun(fileOf("notion"), "notion", standIns),
  };
  try {
    const samples = await interleave(Object.keys(takers), ROUNDS, (name) => takers[name]());
    const all = (name: string, figure: string): number[] => samples[name].map((sample) => sample[figure]);
    const start = (label: string, name: string, target?: Row["target"]): Row =>
      timeRatio(`${label} / bare \`fetch\``, all(name, "firstRequestMs"), all("floor", "firstRequestMs"), target);
    const memory = (measured: string, bytes: number[], target?: Row["target"]): Row => ({
      work: "",
      measured,
      result: median(bytes) / 2 ** 20,
      unit: "MiB",
      target,
    });
    const rowsOf = (profile: Profile): Row[] => [
      start(`Worker's start, ${profile} profile`, profile, { atMost: 2.5 }),
      { work: "", measured: "code", result: codeBytes[profile] / 1024, unit: "KiB", target: { atMost: 900 } },
      memory("peak memory by then", all(profile, "peakBytesAtRequest"), { atMost: 100 }),
      memory("by the run's end", all(profile, "peakBytes")),
    ];
    return [...rowsOf("example"), ...rowsOf("notion"), start("The four SDKs alone", "sdksAlone")];
  } finally {
    model.close();
    await standIns.close();
  }
}
