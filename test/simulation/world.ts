import { createHash } from "node:crypto";
import { MINUTE } from "../../shared/base/clock.ts";
import type { ErrorCode } from "../../shared/base/errors.ts";
import { createFaultPlan, type Spell } from "./fault-plan.ts";
import { seededRandom } from "./random.ts";
import { createScheduler, type Owner } from "./scheduler.ts";
import { createMarkers } from "./students.ts";

/** One invocation of a Lambda. */
export type Process = Owner & {
  runId?: string;
  /** The error codes of the faults that it met. */
  met: Set<ErrorCode>;
  /** The attempt that it began. */
  attempt?: number;
  stepsLeft: number;
  fate?: "process killed" | "process stalled past its lease";
  /** Tells whoever waits for it that no answer will come. */
  lose(): void;
};

export type Invariant =
  | "outcome"
  | "stuck"
  | "lease"
  | "saved once"
  | "right student"
  | "deleted"
  | "trace"
  | "privacy"
  | "change stands"
  | "sessions kept"
  | "open items"
  | "erased";

export type WorldOptions = { seed: number; start: number; spells?: Spell[]; killAtStep?: number };

/** A reply that never comes. */
export const SILENCE = Symbol("silence");

/** Time, chance and processes, and a count of the faults. */
export function createWorld({ seed, start, spells, killAtStep }: WorldOptions) {
  const scheduler = createScheduler<Process>(start);
  const { clock, after, current } = scheduler;
  const random = seededRandom(`world ${seed}`);
  const strikes = createFaultPlan(random, clock.now, spells);
  const history = createHash("sha256");
  const fired: Record<string, number> = {};
  const killedAfter: Record<string, number> = {};
  const broken: { invariant: Invariant; detail: string }[] = [];
  /** When a fault last got in each run's way. */
  const troubledUntil = new Map<string, number>();
  let steps = 0;

  const count = (name: string, tally = fired) => {
    tally[name] = (tally[name] ?? 0) + 1;
  };

  function trouble(runId: string | undefined, until = clock.now()) {
    if (runId) troubledUntil.set(runId, Math.max(until, troubledUntil.get(runId) ?? 0));
  }

  function suffer(process: Process | undefined, fault: string, code: ErrorCode) {
    count(fault);
    process?.met.add(code);
    trouble(process?.runId);
  }

  function meetFate(process: Process, step: string) {
    const fate = ++steps === killAtStep ? "process killed" : --process.stepsLeft === 0 && process.fate;
    if (!fate || process.dead) return;
    suffer(process, fate, "timeout");
    if (fate === "process killed") {
      count(step, killedAfter);
      process.dead = true;
    } else {
      process.frozenMs = random.between(15 * MINUTE, 17 * MINUTE);
    }
    // Its message stays hidden, and its lease stays live, for a quarter of an hour.
    trouble(process.runId, clock.now() + 17 * MINUTE);
    process.lose();
  }

  return {
    ...scheduler,
    random,
    strikes,
    hasFaults: spells !== undefined,
    markers: createMarkers(),
    fired,
    killedAfter,
    broken,
    troubledUntil,
    count,
    trouble,
    suffer,
    steps: () => steps,
    digest: () => history.copy().digest("hex").slice(0, 12),

    check(holds: unknown, invariant: Invariant, detail: string) {
      if (!holds) broken.push({ invariant, detail });
    },

    /** Gives undefined as soon as the process is killed or stalls. A stalled one carries on later, when nobody is waiting for it. */
    spawn<Result>(work: () => Promise<Result>, { runId, mostSteps }: { runId?: string; mostSteps: number }) {
      const parent = current();
      return new Promise<Result | undefined>((resolve, reject) => {
        const process: Process = {
          runId,
          met: new Set(),
          fate: strikes("process killed", "process stalled past its lease"),
          stepsLeft: random.between(1, mostSteps),
          lose: () => void after(0, parent, () => resolve(undefined)),
        };
        const answer = (result: Result) => after(0, parent, () => resolve(result));
        after(0, process, () => void work().then(answer, reject));
      });
    },

    /**
     * One call from the current process to the outside. Once sent it takes effect, even if its sender has died or
     * given up. A process is killed, or stalls, between the effect and the reply.
     */
    step<Result>(
      name: string,
      effect: (process?: Process) => Promise<Result | typeof SILENCE>,
      signal?: AbortSignal,
      replyMs = 10,
    ) {
      const process = current();
      return new Promise<Result>((resolve, reject) => {
        signal?.throwIfAborted();
        const abort = () => reject(signal.reason);
        signal?.addEventListener("abort", abort, { once: true });
        after(random.between(1, 10), undefined, async () => {
          history.update(`${clock.now()} ${name}\n`);
          const reply = await scheduler
            .outside(() => effect(process))
            .then(
              (result) => () => result === SILENCE || resolve(result),
              (error) => () => reject(error),
            );
          after(random.between(1, replyMs), process, reply);
          if (process) meetFate(process, name);
        });
      });
    },
  };
}

export type World = ReturnType<typeof createWorld>;
