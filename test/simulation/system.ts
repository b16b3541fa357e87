import { deadlineWithin } from "../../functions/common/deadline.ts";
import { workQueue } from "../../functions/common/queue.ts";
import { deliveriesToOutlast } from "../../functions/common/redelivery.ts";
import { runTick } from "../../functions/pre-session/tick.ts";
import { storeTraces } from "../../functions/trace/store-traces.ts";
import { claudeModel } from "../../shared/agent/models/claude.ts";
import { HOUR, MINUTE } from "../../shared/base/clock.ts";
import { isTransient } from "../../shared/base/errors.ts";
import { createLog } from "../../shared/base/log.ts";
import { WORKFLOWS } from "../../shared/base/names.ts";
import { loadPrompts } from "../../shared/drafting/prompts/prompts.ts";
import { consoleApp } from "../../shared/http/console-app.ts";
import { workflowApp } from "../../shared/http/workflow-app.ts";
import type { Services } from "../../shared/runs/services.ts";
import { RETRY_WINDOW_MS } from "../../shared/runs/state.ts";
import { sweepRuns } from "../../shared/runs/sweep.ts";
import type { Collection } from "../../shared/storage/records.ts";
import { runQueueVariable, TICK } from "../../shared/wiring/aws/deployment.ts";
import { sqsRunQueue, sqsTraceSink } from "../../shared/wiring/aws/sqs.ts";
import { STAND_IN_KEY } from "../stand-ins/anthropic.ts";
import { faultyAnthropic, faultyRecords, faultyTraces, type Stores } from "./faulty-services.ts";
import { openPlace, type PlaceName } from "./places.ts";
import { createQueues } from "./queues.ts";
import { watchRuns } from "./run-watch.ts";
import { hasMarker } from "./students.ts";
import type { World } from "./world.ts";

export const TIME_ZONE = "America/New_York";
const MENTOR = { names: ["Sam Rivera"] };
const TOKEN = "simulated-token";
const MODEL = "claude-opus-5-5";
const baseUrl = "http://127.0.0.1:9";

function asTransient(error) {
  if (!isTransient(error.code)) throw error;
}

/** The deployed stack in one process: the real routes, queue handler, tick, trace Lambda and clients, with its timeouts. */
export function createSystem(world: World, stores: Stores, placeName: PlaceName) {
  const { clock } = world;
  const runs = watchRuns(world);
  /** Every collection that has been written to. */
  const collections = new Set<Collection>();
  const records = faultyRecords(world, stores.records, (collection, key, value, writer) => {
    collections.add(collection);
    if (collection === "runs") runs.onWrite(key, value, writer);
  });
  const place = openPlace(world, placeName, {
    records,
    recordsWithoutFaults: stores.records,
    baseUrl,
    timeZone: TIME_ZONE,
    mentorNames: MENTOR.names,
  });
  const traces = faultyTraces(world, stores.traces);

  function readLog(text: string) {
    world.check(!hasMarker(text), "privacy", `A log line holds a marker: ${text}`);
    world.check(!/"(internal|log_dropped|trace_dropped)"/.test(text), "outcome", `The product logged ${text}`);
    world.count("log lines searched");
    return true;
  }
  const log = createLog(readLog);

  const workers = WORKFLOWS.map((workflow) => {
    process.env[runQueueVariable(workflow)] = workflow;
    const worker = { workflow, aws: async () => aws, runTick };
    const handle = (event) => workQueue(event, worker, deadlineWithin({ getRemainingTimeInMillis: () => 14 * MINUTE }));
    const mostDeliveries = deliveriesToOutlast(RETRY_WINDOW_MS + HOUR);
    return [workflow, { handle, hiddenMs: 15 * MINUTE, mostDeliveries, mostSteps: 56 }];
  });
  const sqs = createQueues(world, {
    ...Object.fromEntries(workers),
    traces: {
      handle: (event) => storeTraces(event, traces, log),
      hiddenMs: 3 * MINUTE,
      mostDeliveries: 20,
      mostSteps: 1,
    },
  });

  const model = claudeModel({ id: MODEL, apiKey: STAND_IN_KEY, baseUrl, clock, fetch: faultyAnthropic(world) });

  const services: Services = {
    profile: place.profile,
    timeZone: TIME_ZONE,
    mentor: MENTOR,
    prompts: loadPrompts(),
    modelId: MODEL,
    model: async () => model,
    openStore: place.openStore,
    records,
    traces: sqsTraceSink(sqs, "traces"),
    clock,
    log,
  };
  const aws = { services, queue: sqsRunQueue(sqs), token: async () => TOKEN, sqs };
  const apps = new Map(WORKFLOWS.map((workflow) => [`/v1/${workflow}`, workflowApp(aws, workflow)]));
  const otherwise = consoleApp({ ...aws, traces }, {});

  async function answer(method: string, path: string, fields?: object) {
    const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
    const request = new Request(`${baseUrl}${path}`, { method, headers, body: fields && JSON.stringify(fields) });
    const response = await (apps.get(path.split("?")[0]) ?? otherwise).fetch(request);
    const body = response.status === 204 ? {} : await response.json();
    const urls = [response.headers.get("location"), body.url, body.viewUrl].join(" ");
    world.check(!hasMarker(urls), "privacy", `A URL holds a marker: ${urls}`);
    return { status: response.status, body };
  }

  return {
    services,
    place,
    collections,
    runs,
    stores,

    /** Undefined when no answer came. */
    request: (method: string, path: string, fields?: object) =>
      world.spawn(() => answer(method, path, fields), {
        mostSteps: /approve|sessions|students|items/.test(path) ? 36 : 7,
      }),

    tick: () => sqs.send("pre-session", TICK),

    /** A sweep that fails is made up for by the next. */
    sweep: () => world.spawn(() => sweepRuns(services, aws.queue).catch(asTransient), { mostSteps: 4 }),

    /** Runs until nothing is left to do. The queue handler logs to standard output, so that is read meanwhile. */
    async run(limit: number) {
      const { write } = process.stdout;
      process.stdout.write = readLog;
      try {
        world.check(await world.runUntilIdle(limit), "stuck", "The system never came to rest.");
      } finally {
        process.stdout.write = write;
      }
    },
  };
}

export type System = ReturnType<typeof createSystem>;
