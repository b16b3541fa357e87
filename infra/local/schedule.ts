import { MINUTE } from "../../shared/base/clock.ts";
import { addDays, instantOf, whenAt } from "../../shared/base/dates.ts";
import { isPassingFault, toDeskError } from "../../shared/base/errors.ts";
import type { Desk, RunQueue } from "../../shared/runs/services.ts";
import { queueDueBriefs } from "../../shared/runs/submit/schedule.ts";
import { withShift } from "./deadline.ts";

/** A timer stands still while a laptop sleeps, and knows nothing of a clock that is set, so the time is looked at often. */
const LOOK_EVERY_MS = MINUTE;
const FIRST_REPEAT_MS = MINUTE;
const LONGEST_REPEAT_MS = 30 * MINUTE;

type Schedule = { desk: Desk; queue: RunQueue; briefTime: string; stopping: AbortSignal };

/** Ticks each day at the brief time until `stopping`. A tick that was slept through is made up for on waking. */
export async function keepSchedule(schedule: Schedule): Promise<void> {
  const { desk, briefTime, stopping } = schedule;
  const { clock, timeZone } = desk;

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

/** False if a passing fault left some student without a brief. */
async function tick({ desk, queue, stopping }: Schedule): Promise<boolean> {
  try {
    const { failures } = await withShift(desk, stopping, ({ signal }) => queueDueBriefs(desk, queue, signal));
    return !failures.some(({ error }) => isPassingFault(error.code));
  } catch (error) {
    const { code } = toDeskError(error);
    desk.log({ event: "brief_failed", code });
    return !isPassingFault(code);
  }
}
