import type { SQSBatchResponse, SQSEvent } from "aws-lambda";
import { toAppError } from "../../shared/base/errors.ts";
import type { Log } from "../../shared/base/log.ts";
import { traceEvent } from "../../shared/trace/events.ts";
import type { TraceSink } from "../../shared/trace/store.ts";

/**
 * Validates every event again, whoever sent it. An invalid event is counted and dropped: retrying it would leave it
 * in the dead-letter queue, and it might hold student content. A message whose write fails is delivered again.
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
