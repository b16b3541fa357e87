import { hostname } from "node:os";
import { type Clock, systemClock } from "../base/clock.ts";
import { AppError, systemCodeOf } from "../base/errors.ts";
import type { Log } from "../base/log.ts";
import type { Services } from "../runs/services.ts";
import { fileRecords } from "../storage/file-records.ts";
import type { RecordStore } from "../storage/records.ts";
import { fileTraces } from "../trace/file-store.ts";
import type { TraceStore } from "../trace/store.ts";
import { openFeed } from "./calendar.ts";
import { buildServices, type Secrets } from "./services.ts";
import type { Settings } from "./settings.ts";

/** On a laptop, traces can also be read back, and the records that hold the students can be checked. */
export type LocalServices = Services & { traces: TraceStore; studentRecords: RecordStore };

const tables = () => import("./aws/tables.ts");

/**
 * Stores are files in the home folder unless a table is named. Keys come from `latest` at each use, so that a running
 * server sees a corrected one.
 */
export async function localServices(settings: Settings, log: Log, latest = () => settings): Promise<LocalServices> {
  const { home, runsTable, tracesTable } = settings;
  const clock = systemClock;
  const records = runsTable ? (await tables()).recordsTable(runsTable, clock) : fileRecords(home, clock);
  const studentRecords = await openStudentRecords(settings, records, clock);
  const traces = tracesTable ? (await tables()).tracesTable(tracesTable, clock) : fileTraces(home, clock);
  return {
    ...buildServices(settings, {
      records,
      studentRecords,
      traces,
      clock,
      log,
      secrets: {
        anthropicKey: async () => secretsOf(latest()).anthropicKey(),
        notionToken: async () => secretsOf(latest()).notionToken(),
      },
      calendar: settings.calendar && (async () => openFeed(latest().calendar)),
      process: thisProcess(),
    }),
    traces,
    studentRecords,
  };
}

async function openStudentRecords(
  { runsTable, studentsTable }: Settings,
  records: RecordStore,
  clock: Clock,
): Promise<RecordStore> {
  if (studentsTable) return (await tables()).recordsTable(studentsTable, clock);
  return runsTable ? (await import("./aws/students-table.ts")).studentsTableFor(runsTable, records, clock) : records;
}

function secretsOf({ model, anthropic, notion }: Settings): Secrets {
  async function required(value: string | undefined, message: string): Promise<string> {
    if (!value) throw new AppError("not_configured", message);
    return value;
  }
  return {
    anthropicKey: () =>
      required(
        anthropic.apiKey,
        `${model} needs ANTHROPIC_API_KEY. Set it with mentor init, in the environment or in .env, or use --model offline.`,
      ),
    notionToken: () =>
      required(
        notion.token,
        "The notion profile needs NOTION_TOKEN. Set it with mentor init, in the environment or in .env.",
      ),
  };
}

/** `pid:start@host`. The start tells this process from an earlier one with its pid, as after a container's restart. */
function thisProcess(): NonNullable<Services["process"]> {
  const name = `${process.pid}:${Math.round(performance.timeOrigin)}@${hostname()}`;
  return {
    name,
    isGone(holder) {
      if (holder === name || !holder.endsWith(`@${hostname()}`)) return false;
      const pid = Number.parseInt(holder, 10);
      return pid === process.pid || !isRunning(pid);
    },
  };
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 sends nothing; it only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return systemCodeOf(error) !== "ESRCH";
  }
}
