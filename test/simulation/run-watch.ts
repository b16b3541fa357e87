import { isDeepStrictEqual } from "node:util";
import { isTransient } from "../../shared/base/errors.ts";
import type { RunRecord, Tombstone } from "../../shared/runs/record.ts";
import type { Process, World } from "./world.ts";

/** Checks each write of a run against the one before it, since a later write can hide a wrong one. */
export function watchRuns(world: World) {
  /** Each run as it last stood, before any deletion. */
  const latest = new Map<string, RunRecord>();
  const deleted = new Set<string>();
  /** How many workers in a row each run has lost, counted here and not taken from the run. */
  const lost = new Map<string, number>();
  /** Runs that were rightly given up for that. */
  const givenUp = new Set<string>();

  function onWrite(id: string, run: RunRecord | Tombstone, writer?: Process) {
    if ("deleted" in run) return void deleted.add(id);
    world.check(!deleted.has(id), "deleted", `${id} was written after it was deleted.`);
    const before = latest.get(id);
    latest.set(id, JSON.parse(JSON.stringify(run)));
    if (before) checkChange(before, run, writer);
  }

  function checkChange(before: RunRecord, run: RunRecord, writer?: Process) {
    const { id } = run;
    const isHeld = (lease?: { until: number }) => (lease?.until ?? 0) > world.clock.now();
    const same = (part: (run: RunRecord) => unknown) => part(before) === undefined || part(before) === part(run);

    // Any change to the student's record marks their briefs, even one that a worker holds.
    const isOnlyMarked = isDeepStrictEqual({ ...before, outOfDate: true }, latest.get(id));
    if (isOnlyMarked) return;

    const isStopped = (each: RunRecord) => (each.error ?? each.output?.warnings.at(-1))?.code === "worker_stopped";
    const [held, holds] = [before, run].map(({ lease, approval }) => (lease ?? approval?.lease)?.until);
    const begins = run.attempt > before.attempt || (run.approval?.tries ?? 0) > (before.approval?.tries ?? 0);
    if (isStopped(run) && !isStopped(before)) {
      world.check(lost.get(id) >= 3, "outcome", `${id} was given up after losing only ${lost.get(id)} workers.`);
      world.count("run given up after losing three workers");
      givenUp.add(id);
    } else if (begins) lost.set(id, (lost.get(id) ?? 0) + 1);
    else if (held !== holds) lost.delete(id);

    if (run.attempt > before.attempt) {
      world.check(!isHeld(before.lease), "lease", `${id} was claimed while another worker's lease was live.`);
      if (before.lease) world.count("expired lease taken over");
      if (writer) writer.attempt = run.attempt;
    } else if (before.status === "running" && run.retryUntil === before.retryUntil) {
      world.check(writer?.attempt === run.attempt, "lease", `${id} was written by a worker that had lost it.`);
      const code = run.status !== "running" && run.error?.code;
      if (code && isTransient(code)) {
        world.check(writer?.met.has(code), "outcome", `${id} blames ${code}, and met ${[...writer.met]}.`);
      }
    }
    if ((run.approval?.tries ?? 0) > (before.approval?.tries ?? 0)) {
      world.check(!isHeld(before.approval?.lease), "lease", `${id} was being saved by two requests at once.`);
    }
    world.check(
      same(({ output }) => output?.draft),
      "saved once",
      `The draft of ${id} was replaced.`,
    );
    world.check(
      same(({ approval }) => approval?.notes),
      "saved once",
      `The frozen notes of ${id} were replaced.`,
    );
    world.check(
      same(({ approvedAt }) => approvedAt),
      "saved once",
      `${id} was approved twice.`,
    );
    world.check(
      same(({ student }) => student.recordId),
      "right student",
      `${id} changed its student.`,
    );
  }

  return { latest, deleted, givenUp, onWrite };
}
