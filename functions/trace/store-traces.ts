import type { SQSBatchResponse, SQSEvent } from "aws-lambda";
import { toAppError } from "../../shared/base/errors.ts";
import type { Log } from "../../shared/base/log.ts";
import { traceEvent } from "../../shared/trace/events.ts";
import type { TraceSink } from "../../shared/trace/store.ts";

/**
 * Trusts no sender: each event meets the allowlist again. What fails it is counted and dropped, not retried,
 * or it would wait in the dead-letter queue with whatever it holds. A message whose write fails comes again.
 */
export async function storeTraces({ Records }: SQSEvent, table: TraceSink, log: Log): Promise<SQSBatchResponse> {
  const failed = await Promise.all(
    Records.map(async ({ body, messageId }) => {
      const sent = eventsIn(body);
      const allowed = sent.flatMap((event) => traceEvent.safeParse(event).data ?? []);
      if (allowed.length < sent.length) log({ event: "trace_dropped", count: sent.length - allowed.length });
      try {
        await table.write(allowed);
        return [];
      } catch (error) {
        log({ event: "handler_failed", runId: allowed[0]?.runId, code: toAppError(error).code });
        return [{ itemIdentifier: messageId }];
      }
    }),
  );
  return { batchItemFailures: failed.flat() };
}

/** A body that is not JSON counts as one bad event. */
function eventsIn(body: string): unknown[] {
  try {
    return [JSON.parse(body)].flat();
  } catch {
    return [undefined];
  }
}
