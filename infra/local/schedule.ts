import { MINUTE } from "../../shared/base/clock.ts";
import { addDays, instantOf, whenAt } from "../../shared/base/dates.ts";
import { isTransient, toAppError } from "../../shared/base/errors.ts";
import type { RunQueue, Services } from "../../shared/runs/services.ts";
import { queueDueBriefs } from "../../shared/runs/submit/schedule.ts";
import { withDeadline } from "./deadline.ts";

/** A timer stands still while a laptop sleeps, and knows nothing of a clock that is set, so the time is looked at often. */
const LOOK_EVERY_MS = MINUTE;
const FIRST_REPEAT_MS = MINUTE;
const LONGEST_REPEAT_MS = 30 * MINUTE;

type Schedule = { services: Services; queue: RunQueue; briefTime: string; stopping: AbortSignal };

/** Ticks each day at the brief time until `stopping`. A tick that was slept through is made up for on waking. */
export async function keepSchedule(schedule: Schedule): Promise<void> {
  const { services, briefTime, stopping } = schedule;
  const { clock, timeZone } = services;

  function nextAfter(now: number): number {
    const { date } = whenAt(now, timeZone);
    const today = instantOf({ date, time: briefTime }, timeZone);
    return today > now ? today : instantOf({ date: addDays(date, 1), time: briefTime }, timeZone);
  }

  let dueAt = nextAfter(clock.now());
  let repeats = 0;
  while (!stopping.aborted) {
    const now = clock.now();
    if (now < dueAt) {
      // A clock that was set back brings the next brief time nearer.
      dueAt = Math.min(dueAt, nextAfter(now));
      await clock.sleep(Math.min(dueAt - now, LOOK_EVERY_MS), stopping).catch(() => {});
    } else if (await tick(schedule)) {
      dueAt = nextAfter(now);
      repeats = 0;
    } else {
      dueAt = clock.now() + Math.min(FIRST_REPEAT_MS * 2 ** repeats++, LONGEST_REPEAT_MS);
    }
  }
}

/** False if a transient error left some student without a brief. */
async function tick({ services, queue, stopping }: Schedule): Promise<boolean> {
  try {
    const { failures } = await withDeadline(services, stopping, ({ signal }) =>
      queueDueBriefs(services, queue, signal),
    );
    return !failures.some(({ error }) => isTransient(error.code));
  } catch (error) {
    const { code } = toAppError(error);
    services.log({ event: "brief_failed", code });
    return !isTransient(code);
  }
}
