import { AppError } from "../../../shared/base/errors.ts";
import { FINGERPRINT, RUN_ID, STUDENT_ID } from "../../../shared/base/id-patterns.ts";
import type { Services } from "../../../shared/runs/services.ts";
import { findStudent } from "../../../shared/students/match.ts";
import { formatDuration } from "../../../shared/trace/format.ts";
import { readSince } from "../../../shared/trace/since.ts";
import { traceStats } from "../../../shared/trace/stats.ts";
import { allTraces, type TraceQuery } from "../../../shared/trace/store.ts";
import { type TracedRun, tracedRuns } from "../../../shared/trace/traced-run.ts";
import { readTranscript } from "../../../shared/transcript/read.ts";
import { addsStudent } from "../../../shared/workflows/index.ts";
import type { CommandContext } from "../context.ts";
import { readInputBytes } from "../input.ts";
import { showStats } from "../traces/show-stats.ts";
import { outcomeText, startTimeText, timeline } from "../traces/timeline.ts";

type Options = {
  student?: string;
  fingerprint?: string;
  transcript?: string;
  since?: string;
  stats?: boolean;
  json?: boolean;
};

const MAX_TIMELINES = 3;
/** How many digits of a fingerprint the table shows, and the fewest that `--fingerprint` accepts. */
const SHORT_FINGERPRINT = 8;

export async function tracesCommand(
  context: CommandContext,
  run: string | undefined,
  options: Options,
): Promise<number> {
  const { terminal } = context;
  const services = await context.services();
  const runId = run === undefined ? undefined : readRunId(run);
  const fingerprint = await readFingerprint(context, options);
  const query: TraceQuery = {
    runId,
    since:
      options.since === undefined
        ? undefined
        : readSince(options.since, { now: services.clock.now(), timeZone: services.timeZone }),
    studentId: options.student === undefined ? undefined : await studentIdOf(services, options.student, context.signal),
    fingerprint: fingerprint && FINGERPRINT.test(fingerprint) ? fingerprint : undefined,
  };

  const found = await allTraces(services.traces, query, context.signal);
  const events = found.filter((event) => !fingerprint || event.fingerprint?.startsWith(fingerprint));
  const runs = tracedRuns(events, services.clock.now());
  if (runId && runs.length === 0) {
    throw new AppError(
      "run_not_found",
      `No trace of ${runId} was found. A queued run has none yet; list the others with mentor traces.`,
    );
  }
  if (options.json && options.stats) terminal.printJson(traceStats(runs, addsStudent));
  else if (options.json) for (const event of events) terminal.printJson(event, "one-line");
  else if (runs.length === 0) terminal.print("No traces found.");
  else if (options.stats) showStats(terminal, traceStats(runs, addsStudent));
  else showRuns(context, runs, services.timeZone);
  return 0;
}

function showRuns({ terminal }: CommandContext, runs: TracedRun[], timeZone: string): void {
  if (runs.length <= MAX_TIMELINES) {
    terminal.printStyled(runs.map((run) => timeline(run, timeZone, terminal.colors)).join("\n\n"));
    return;
  }
  terminal.printTable(
    ["RUN", "STARTED", "WORKFLOW", "STUDENT", "INPUT", "TOOK", "OUTCOME"],
    runs.map((run) => [
      run.first.runId,
      startTimeText(run, timeZone),
      run.first.workflow,
      run.studentId ?? "-",
      run.last.fingerprint?.slice(0, SHORT_FINGERPRINT) ?? "-",
      run.durationMs === undefined ? "-" : formatDuration(run.durationMs),
      outcomeText(run),
    ]),
  );
  terminal.note("For one run's timeline: mentor traces RUN");
}

function readRunId(given: string): string {
  const id = given.trim().toLowerCase();
  if (RUN_ID.test(id)) return id;
  throw new AppError(
    "run_not_found",
    "That is not a run ID, which is run_ followed by 20 hex digits. To find a student's runs, use --student.",
  );
}

async function readFingerprint(
  context: CommandContext,
  { fingerprint, transcript }: Options,
): Promise<string | undefined> {
  if (transcript !== undefined) return readTranscript(await readInputBytes(context, transcript)).fingerprint;
  const hex = fingerprint?.trim().toLowerCase();
  if (hex === undefined || (hex.length >= SHORT_FINGERPRINT && FINGERPRINT.test(hex.padEnd(64, "0")))) return hex;
  throw new AppError(
    "invalid_request",
    `--fingerprint takes 64 hex digits, or at least the first ${SHORT_FINGERPRINT}. For a file, use --transcript.`,
  );
}

/** An ID needs no roster, so it finds a student who has since been removed, and works while Notion is down. */
async function studentIdOf(services: Services, sought: string, signal: AbortSignal): Promise<string> {
  const id = sought.trim().toLowerCase();
  if (STUDENT_ID.test(id)) return id;
  const source = await services.openStore({ signal });
  return findStudent(await source.roster(), sought).id;
}
