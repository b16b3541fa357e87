import type { StoreRequest, StudentStore } from "../students/store.ts";
import { DELETION_SEQ, SEQS_PER_APPROVAL } from "../trace/segments.ts";
import { createTracer, type Tracer } from "../trace/tracer.ts";
import { keepingBookings } from "./bookings/history.ts";
import type { RunRecord } from "./record.ts";
import type { Services } from "./services.ts";
import { expireIfOverdue, isUnfinished } from "./state.ts";

export type TraceServices = Pick<Services, "traces" | "clock" | "log">;

export const tracerFor = (
  services: TraceServices,
  run: RunRecord,
  firstSeq = (run.approval?.tries ?? 0) * SEQS_PER_APPROVAL,
): Tracer =>
  createTracer(
    {
      runId: run.id,
      attempt: run.attempt,
      firstSeq,
      workflow: run.workflow,
      profile: run.profile,
      model: run.model,
      studentId: run.student.id,
      fingerprint: run.fingerprint,
    },
    services,
  );

/** Ends the trace of a run that was deleted after it began and before it ended, since no worker will. */
export async function traceDeletion(services: TraceServices, run: RunRecord): Promise<void> {
  if (run.attempt === 0 || !isUnfinished(expireIfOverdue(run, services.clock.now()))) return;
  const tracer = tracerFor(services, run, DELETION_SEQ);
  tracer.emit("run_deleted", {});
  await tracer.flush();
}

export async function openTracedStore(
  services: Services,
  tracer: Tracer,
  signal: AbortSignal,
  writeUntil?: number,
): Promise<StudentStore> {
  const onRequest = ({ durationMs, ...fields }: StoreRequest): void =>
    tracer.span("notion_request", durationMs, fields);
  return keepingBookings(services, await services.openStore({ signal, writeUntil, onRequest }));
}
