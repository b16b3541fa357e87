import { SECOND } from "../../base/clock.ts";
import type { RunRecord } from "../record.ts";
import type { Services } from "../services.ts";
import { changeOwnRun } from "./attempt.ts";

const SLOW_AFTER_MS = 5 * SECOND;

/**
 * A Notion that hangs takes a minute to fail an attempt, so the run says what it is waiting for in the meantime.
 * Call the result when the reading is over. A run that reads in time costs no extra write.
 */
export function markIfNotionIsSlow(services: Services, own: RunRecord): () => Promise<unknown> {
  if (services.profile !== "notion") return async () => {};
  // The mark is only for show, so a write that fails is not worth failing the attempt for.
  const mark = (waitingForNotion: true | undefined): Promise<unknown> =>
    changeOwnRun(services, own, (run) => ({ ...run, waitingForNotion })).catch(() => {});
  let marked: Promise<unknown> | undefined;
  let cleared: Promise<unknown> | undefined;
  const timer = setTimeout(() => {
    marked = mark(true);
  }, SLOW_AFTER_MS).unref();
  return async () => {
    clearTimeout(timer);
    cleared ??= marked?.then(() => mark(undefined));
    return cleared;
  };
}
