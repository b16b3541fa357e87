import { isTransient } from "../../shared/base/errors.ts";
import type { RunRecord } from "../../shared/runs/record.ts";
import { allRecords } from "../../shared/storage/records.ts";
import type { TraceEvent } from "../../shared/trace/events.ts";
import type { TraceStore } from "../../shared/trace/store.ts";
import type { Corrections } from "./corrections.ts";
import type { Mentor } from "./mentor.ts";
import type { Place } from "./places.ts";
import { hasMarker, tagsIn } from "./students.ts";
import type { System } from "./system.ts";
import type { World } from "./world.ts";

// What must hold once the system is at rest. It reads the stores and the workspace directly, past all faults.

type Aftermath = { world: World; system: System; mentor: Mentor; corrections: Corrections[] };

export async function checkInvariants(aftermath: Aftermath) {
  const { world, system, mentor } = aftermath;
  const runs: RunRecord[] = [];
  for await (const { value } of allRecords(system.stores.records, "runs")) if (!value.deleted) runs.push(value);
  const { latest, deleted } = system.runs;
  world.check(runs.length === latest.size - deleted.size, "outcome", "The store does not list every run.");
  world.check(mentor.unfinished() === 0, "stuck", `${mentor.unfinished()} requests never got their answer.`);

  for (const run of runs) checkOutcome(aftermath, run);
  const students = await system.place.contents([...latest.keys()]);
  checkSaved(aftermath, students);
  await checkErased(aftermath, students);
  const traces = await tracesByRun(system.stores.traces);
  for (const run of latest.values()) {
    checkTrace(world, run, traces.get(run.id) ?? [], deleted.has(run.id));
    if (!deleted.has(run.id) && !run.approvedAt) continue;
    const input = await system.stores.records.get("inputs", run.id);
    world.check(
      !hasMarker(JSON.stringify(input ?? "")),
      "deleted",
      `The transcript of ${run.id} outlived its ${run.approvedAt ? "approval" : "deletion"}.`,
    );
  }
  for await (const { key } of allRecords(system.stores.records, "inputs"))
    world.check(latest.has(key), "deleted", `The transcript of ${key} is kept, and there is no such run.`);
  return runs;
}

async function tracesByRun(store: TraceStore) {
  const traces = new Map<string, TraceEvent[]>();
  let after: string | undefined;
  do {
    const { items, next } = await store.query({ after });
    for (const event of items) traces.set(event.runId, [...(traces.get(event.runId) ?? []), event]);
    after = next;
  } while (after);
  return traces;
}

function checkOutcome({ world, system, mentor }: Aftermath, run: RunRecord) {
  const { id, status, error } = run;
  const story = mentor.stories.get(run.when.date);
  const wasTroubledToTheEnd = (world.troubledUntil.get(id) ?? 0) >= run.retryUntil;
  world.check(status === "completed" || status === "failed", "stuck", `${id} is still ${status}.`);
  if (status === "failed") {
    const isOwnFault = story?.mayFailWith.includes(error.code) || system.runs.givenUp.has(id);
    const isRight = isTransient(error.code) ? wasTroubledToTheEnd : isOwnFault;
    world.check(isRight, "outcome", `${id} failed with ${error.code}, and should have completed.`);
  }
  if (status !== "completed") return;

  world.check(!run.approve || run.approvedAt || wasTroubledToTheEnd, "stuck", `${id} still waits to be saved.`);
  const gaveUp = run.output.warnings.some(({ code }) => /unavailable|limited|timeout|progress/.test(code));
  world.check(!gaveUp || wasTroubledToTheEnd, "outcome", `${id} gave up saving while it had time.`);
  const tags = world.markers.whose(JSON.stringify([run.student, run.output]));
  // A corrected session may be drafted for one student and, after a move, for another.
  const isOwn = tags.length === 1 && (!story || story.isCorrected || tags[0] === story.student.tag);
  world.check(isOwn, "right student", `The draft of ${id} holds the markers of ${tags}.`);
}

type Contents = Awaited<ReturnType<Place["contents"]>>;

function checkSaved({ world, system: { runs }, mentor }: Aftermath, students: Contents) {
  const { check } = world;
  const saved = new Map<string, string>();
  /** What was corrected is compared with its model instead. */
  const isCorrected = (id: string) => mentor.stories.get(runs.latest.get(id).when.date)?.isCorrected;
  for (const title of repeated(students.map(({ title }) => title)))
    check(false, "saved once", `${title} was added twice.`);

  for (const student of students) {
    for (const title of repeated(student.sessions.map(({ title }) => title)))
      check(false, "saved once", `${title} has two sessions.`);
    for (const page of [student, ...student.sessions]) {
      const tags = world.markers.whose(`${student.title}\n${page.text}`);
      check(tags.length === 1, "right student", `The record of ${student.title} holds the markers of ${tags}.`);
      for (const stamp of repeated(page.stamps)) check(false, "saved once", `A page says twice: ${stamp}`);
      const writers = [...new Set(page.stamps.map((stamp) => /run_\w+/.exec(stamp)[0]))].filter(
        (id) => !isCorrected(id),
      );
      check(writers.length <= 1, "saved once", `One page was saved by ${writers.join(" and ")}.`);
      for (const id of writers) {
        const { when } = runs.latest.get(id);
        const story = mentor.stories.get(when.date);
        check(story?.asksToSave, "saved once", `${id} was saved, and nobody approved it.`);
        const isOwn = story?.student.name === student.title && (page === student || page.title === when.date);
        check(isOwn, "right student", `${id} was saved on the wrong page.`);
        saved.set(id, `${saved.get(id) ?? ""}\n${page.text}`);
      }
    }
  }

  for (const { id, approvedAt, approval } of runs.latest.values()) {
    if (!approvedAt || isCorrected(id)) continue;
    const markersIn = (text: string) => text.match(/zqx[nt]/g)?.length ?? 0;
    const isWhole =
      saved.has(id) && markersIn(saved.get(id)) === markersIn(approval.notes + JSON.stringify(approval.report));
    check(isWhole, "saved once", `${id} is approved, and the record does not hold its notes once and whole.`);
  }
  for (const [id] of saved) {
    const isSettled = runs.latest.get(id).approvedAt || runs.deleted.has(id) || runs.givenUp.has(id);
    const wasCutOff = (world.troubledUntil.get(id) ?? 0) >= runs.latest.get(id).retryUntil;
    check(isSettled || wasCutOff, "stuck", `${id} is in the record, and its approval never finished.`);
  }
}

async function checkErased({ world, system, corrections }: Aftermath, students: Contents) {
  const erased = corrections.flatMap((story) =>
    story.students.flatMap((student) => (student.isErased ? { ...student, sessions: story.sessionsOf(student) } : [])),
  );
  if (erased.length === 0) return;
  const held = new Map([["the students' records", tagsIn(JSON.stringify(students))]]);
  for (const collection of system.collections) {
    const values = [];
    for await (const { value } of allRecords(system.stores.records, collection)) values.push(value);
    held.set(collection, tagsIn(JSON.stringify(values)));
  }
  for (const { id, tag, sessions } of erased) {
    const theirs = world.markers.onlyOf(tag);
    for (const [where, tags] of held) {
      world.check(
        !tags.some((each) => theirs.includes(each)),
        "erased",
        `${id} was erased, and has a marker in ${where}.`,
      );
    }
    for (const runId of sessions.flatMap(({ runIds }) => runIds)) {
      world.check(system.runs.deleted.has(runId), "erased", `${id} was erased, and ${runId} still has their session.`);
    }
  }
}

function checkTrace(world: World, run: RunRecord, events: TraceEvent[], isDeleted: boolean) {
  const check = (holds: unknown, fault: string) => world.check(holds, "trace", `The trace of ${run.id} ${fault}.`);
  world.check(!hasMarker(JSON.stringify(events)), "privacy", `The trace of ${run.id} holds a marker.`);

  for (const [index, event] of events.entries()) {
    const before = events[index - 1];
    const follows = before?.attempt === event.attempt && before.seq + 1 === event.seq;
    if (before) check((event.attempt - before.attempt || event.seq - before.seq) > 0, "is out of order");
    if (follows) check(before.at <= event.at, "goes back in time");
    if (follows) check(before.parentSpanId !== null, `goes on after ${before.event}`);
    // Each attempt counts from 0, and each try at approval from a multiple of 10,000. A deletion comes last in its attempt.
    else check(event.seq % 10_000 === (event.event === "run_deleted" ? 9_999 : 0), `has a gap before ${event.event}`);
    check(!event.studentId || !run.student.id || event.studentId === run.student.id, "names another student");
  }
  const named = (name: string) => events.filter(({ event }) => event === name);
  check(repeated(events.flatMap(({ spanId }) => spanId ?? [])).length === 0, "holds an event twice");
  check(repeated(named("run_started").map(({ attempt }) => attempt)).length === 0, "starts an attempt twice");
  check(named("run_completed").length <= Number(run.status === "completed"), "has a false run_completed");
  // Deleting a run does not stop a save that has begun to write.
  const wasSaved = run.approvedAt || (isDeleted && run.approval?.plan);
  check(named("draft_approved").length <= Number(Boolean(wasSaved)), "has a false draft_approved");
  if (run.status === "completed" && named("run_completed").length === 0) {
    world.count("completed run whose trace lacks its end");
    check(world.troubledUntil.has(run.id), "lacks its end, though no fault touched the run");
  }
}

const repeated = <Item>(items: Item[]) => [...new Set(items.filter((item, at) => items.indexOf(item) !== at))];
