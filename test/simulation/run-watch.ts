import { isDeepStrictEqual } from "node:util";
import { isTransient } from "../../shared/base/errors.ts";
import type { RunRecord, Tombstone } from "../../shared/runs/record.ts";
import type { Process, World } from "./world.ts";

/** Checks each write of a run against the one before it, since a later write can hide a wrong one. */
export function watchRuns(world: World) {
  /** Each run as it last stood, before any deletion. */
  const latest = new Map<string, RunRecord>();
  const deleted = new Set<string>();
  /** Runs stored by a request that woke from a stall, long after its sender had stopped listening. */
  const storedUnheard = new Map<string, Process>();

  function onWrite(id: string, run: RunRecord | Tombstone, writer?: Process) {
    if ("deleted" in run) return void deleted.add(id);
    world.check(!deleted.has(id), "deleted", `${id} was written after it was deleted.`);
    const before = latest.get(id);
    latest.set(id, JSON.parse(JSON.stringify(run)));
    if (before) checkChange(before, run, writer);
    else if (writer?.frozenMs) storedUnheard.set(id, writer);
  }

  function checkChange(before: RunRecord, run: RunRecord, writer?: Process) {
    const { id } = run;
    const isHeld = (lease?: { until: number }) => (lease?.until ?? 0) > world.clock.now();
    const same = (part: (run: RunRecord) => unknown) => part(before) === undefined || part(before) === part(run);

    // Any change to the student's record marks their briefs, even one that a worker holds.
    const isOnlyMarked = isDeepStrictEqual({ ...before, outOfDate: true }, latest.get(id));
    if (isOnlyMarked) return;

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

  return { latest, deleted, storedUnheard, onWrite };
}
