import { randomBytes } from "node:crypto";
import type { Clock } from "../base/clock.ts";
import type { Log } from "../base/log.ts";
import { isLocalModel, LOCAL_MODEL } from "../base/names.ts";
import { type EventFields, type EventName, listedOr, TRACED_MODELS, type TraceEvent, traceEvent } from "./events.ts";
import type { TraceSink } from "./store.ts";

type TimedName = Extract<TraceEvent, { spanId: string }>["event"];
type ClosingName = "run_completed" | "run_failed" | "draft_approved" | "approval_failed";

/** Records one attempt, or one approval. Nothing here throws: tracing never fails a run. */
export type Tracer = {
  emit<Name extends Exclude<EventName, TimedName>>(name: Name, fields: EventFields<Name>): void;
  /** Records a step that has just ended. */
  span<Name extends Exclude<TimedName, ClosingName>>(name: Name, durationMs: number, fields: EventFields<Name>): void;
  /** Ends the root span. Anything recorded later is ignored. */
  close<Name extends ClosingName>(name: Name, fields: EventFields<Name>): void;
  /** Later events carry this student ID. */
  identify(studentId: string | undefined): void;
  flush(): Promise<void>;
};

export type TraceSubject = Pick<
  TraceEvent,
  "runId" | "attempt" | "workflow" | "profile" | "studentId" | "fingerprint"
> & {
  model: string;
  firstSeq?: number;
};

const newSpanId = (): string => randomBytes(8).toString("hex");

export function createTracer(
  { firstSeq = 0, ...subject }: TraceSubject,
  { traces, clock, log }: { traces: TraceSink; clock: Clock; log: Log },
): Tracer {
  const model = isLocalModel(subject.model) ? LOCAL_MODEL : listedOr(TRACED_MODELS, subject.model, "other");
  const common = { v: 1, ...subject, model };
  const rootSpanId = newSpanId();
  const startedAt = clock.now();
  const unsent: TraceEvent[] = [];
  let seq = firstSeq;
  let sending = Promise.resolve();
  let isClosed = false;

  function record(event: EventName, fields: object): void {
    // A request that was still in flight when its attempt failed must not follow the attempt's last event.
    if (isClosed) return;
    const parsed = traceEvent.safeParse({
      ...fields,
      ...common,
      event,
      seq: seq++,
      at: new Date(clock.now()).toISOString(),
    });
    if (parsed.success) unsent.push(parsed.data);
    else log({ event: "trace_dropped", runId: subject.runId, count: 1 });
  }

  async function send(): Promise<void> {
    const batch = unsent.splice(0);
    if (batch.length === 0) return;
    try {
      await traces.write(batch);
    } catch {
      // The next flush retries them. Stores ignore duplicates.
      unsent.unshift(...batch);
      log({ event: "trace_lost", runId: subject.runId, count: batch.length });
    }
  }

  return {
    emit: record,
    span: (name, durationMs, fields) =>
      record(name, { ...fields, durationMs: Math.round(durationMs), spanId: newSpanId(), parentSpanId: rootSpanId }),
    close(name, fields) {
      record(name, {
        ...fields,
        durationMs: Math.max(0, Math.round(clock.now() - startedAt)),
        spanId: rootSpanId,
        parentSpanId: null,
      });
      isClosed = true;
    },
    identify(studentId) {
      common.studentId = studentId;
    },
    flush() {
      sending = sending.then(send);
      return sending;
    },
  };
}

/** For work that is not a run, such as an evaluation. */
export const NO_TRACER: Tracer = { emit() {}, span() {}, close() {}, identify() {}, flush: async () => {} };
