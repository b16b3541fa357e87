import type { StoreRequest, StudentStore } from "../students/store.ts";
import { SEQS_PER_APPROVAL } from "../trace/segments.ts";
import { createTracer, type Tracer } from "../trace/tracer.ts";
import { keepingBookings } from "./bookings/history.ts";
import type { RunRecord } from "./record.ts";
import type { Services } from "./services.ts";

export const tracerFor = (services: Services, run: RunRecord): Tracer =>
  createTracer(
    {
      runId: run.id,
      attempt: run.attempt,
      firstSeq: (run.approval?.tries ?? 0) * SEQS_PER_APPROVAL,
      workflow: run.workflow,
      profile: run.profile,
      model: run.model,
      studentId: run.student.id,
      fingerprint: run.fingerprint,
    },
    services,
  );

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
