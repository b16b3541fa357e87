import type { Model } from "../agent/model.ts";
import type { Clock } from "../base/clock.ts";
import type { Log } from "../base/log.ts";
import type { Profile, WorkflowName } from "../base/names.ts";
import type { Prompts } from "../drafting/prompts/prompts.ts";
import type { RecordStore } from "../storage/records.ts";
import type { Feed } from "../students/calendar/feed.ts";
import type { OpenStore } from "../students/store.ts";
import type { TraceSink } from "../trace/store.ts";
import type { Notifier } from "./notify.ts";

/**
 * Everything that a run needs from outside. The command, the server, the Lambdas and the tests each build their own.
 */
export type Services = {
  profile: Profile;
  timeZone: string;
  /** `names` are the mentor's in transcripts. `currency` is for a rate that names none. */
  mentor: { names: string[]; currency?: string };
  prompts: Prompts;
  modelId: string;
  model(): Promise<Model>;
  openStore: OpenStore;
  /** The mentor's calendar, if one is set. Read it with `readCalendar`. */
  calendar?(): Promise<Feed | undefined>;
  /** Only a server or a Lambda has one: a command's user is already watching. */
  notifier?(): Promise<Notifier | undefined>;
  records: RecordStore;
  /** True if students are kept in a DynamoDB table, whose backups outlive an erase. */
  hasBackups?: boolean;
  traces: TraceSink;
  clock: Clock;
  log: Log;
  /** On a laptop a lease names its process, so that work can be taken over as soon as that process dies. */
  process?: { name: string; isGone(name: string): boolean };
};

/** Delivers a run's id to `workRun`, at least once. Throws `queue_unavailable` if it cannot. */
export type RunQueue = { send(workflow: WorkflowName, runId: string): Promise<void> };

/** All that reading and writing a record needs. */
export type Stores = Pick<Services, "records" | "clock">;
