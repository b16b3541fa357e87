import type { SourceRequest, StudentSource } from "../students/source.ts";
import { createTracer, type Tracer } from "../trace/tracer.ts";
import type { RunRecord } from "./record.ts";
import type { Desk } from "./services.ts";

/** Each try at approval numbers its events from a multiple of this, so they sort after the attempt's own. */
const SEQS_PER_APPROVAL = 10_000;

export const tracerFor = (desk: Desk, run: RunRecord): Tracer =>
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
    desk,
  );

export function openTracedSource(
  desk: Desk,
  tracer: Tracer,
  signal: AbortSignal,
  writeUntil?: number,
): Promise<StudentSource> {
  const onRequest = ({ durationMs, ...fields }: SourceRequest): void =>
    tracer.span("notion_request", durationMs, fields);
  return desk.openSource({ signal, writeUntil, onRequest });
}
