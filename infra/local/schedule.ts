import { MINUTE } from "../../shared/base/clock.ts";
import { addDays, instantOf, whenAt } from "../../shared/base/dates.ts";
import { isTransient, toAppError } from "../../shared/base/errors.ts";
import type { RunQueue, Services } from "../../shared/runs/services.ts";
import { isWorthRepeating, queueDueBriefs } from "../../shared/runs/submit/schedule.ts";
import { withDeadline } from "./deadline.ts";

/** Timers pause while a laptop sleeps and ignore changes to the system clock, so the time is checked often. */
const CHECK_INTERVAL_MS = MINUTE;
const FIRST_RETRY_MS = MINUTE;
const LONGEST_RETRY_MS = 30 * MINUTE;

type Schedule = { services: Services; queue: RunQueue; briefTime: string; catchUp?: boolean; stopping: AbortSignal };

/** Queues the due briefs each day at `briefTime`, until `stopping`. If the laptop is asleep, it does so on waking. */
export async function runSchedule(schedule: Schedule): Promise<void> {
  const { services, briefTime, catchUp, stopping } = schedule;
  const { clock, timeZone } = services;

  function nextBriefTime(now: number): number {
    const { date } = whenAt(now, timeZone);
    const today = instantOf({ date, time: briefTime }, timeZone);
    return today > now ? today : instantOf({ date: addDays(date, 1), time: briefTime }, timeZone);
  }

  const todaysTime = instantOf({ date: whenAt(clock.now(), timeZone).date, time: briefTime }, timeZone);
  let dueAt = catchUp ? todaysTime : nextBriefTime(clock.now());
  let retries = 0;
  while (!stopping.aborted) {
    const now = clock.now();
    if (now < dueAt) {
      // If the system clock was set back, the next brief time may be earlier than `dueAt`.
      dueAt = Math.min(dueAt, nextBriefTime(now));
      await clock.sleep(Math.min(dueAt - now, CHECK_INTERVAL_MS), stopping).catch(() => {});
    } else if (await tryQueueBriefs(schedule)) {
      dueAt = nextBriefTime(now);
      retries = 0;
    } else {
      dueAt = clock.now() + Math.min(FIRST_RETRY_MS * 2 ** retries++, LONGEST_RETRY_MS);
    }
  }
}

/** Returns false if it should be retried: a transient error left some student without a brief. */
async function tryQueueBriefs({ services, queue, stopping }: Schedule): Promise<boolean> {
  try {
    const tick = await withDeadline(services, stopping, ({ signal }) => queueDueBriefs(services, queue, signal));
    return !isWorthRepeating(tick);
  } catch (error) {
    const { code } = toAppError(error);
    services.log({ event: "brief_failed", code });
    return !isTransient(code);
  }
}
