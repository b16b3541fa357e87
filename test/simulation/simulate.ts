import { DAY, HOUR, MINUTE } from "../../shared/base/clock.ts";
import type { WorkflowName } from "../../shared/base/names.ts";
import { type Correction, type Corrections, createCorrections } from "./corrections.ts";
import { badSpells } from "./fault-plan.ts";
import { checkInvariants } from "./invariants.ts";
import { createMentor, type Mentor } from "./mentor.ts";
import { type PlaceName, placeOf } from "./places.ts";
import { seededRandom } from "./random.ts";
import { OPEN_STORES, type StoreKind } from "./stores.ts";
import { inventStudent, marker } from "./students.ts";
import { createSystem } from "./system.ts";
import { createWorld, type Invariant, type WorldOptions } from "./world.ts";

const START = Date.parse("2026-03-02T00:00Z");
const DAYS = 7;
const REQUESTS_PER_CORRECTION_STORY = 25;
const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"];
const MIX: WorkflowName[] = [...Array(10).fill("post-session"), ...Array(5).fill("pre-session"), "new-student"];

/** A week of faults, in which a mentor sends `runs` requests. Redos, scheduled briefs and corrections come on top of those. */
export function simulate({ seed, runs, stores = "memory" }: { seed: number; runs: number; stores?: StoreKind }) {
  const spells = badSpells(START);
  const random = seededRandom(`arrivals ${seed}`);
  // Requests come in bursts, and some are aimed at the outages, so that a short week meets every one.
  const bursts = Array.from({ length: Math.ceil(runs / 10) }, () => {
    return START + random.between(0, DAYS - 1) * DAY + random.between(0, 10 * HOUR);
  });

  function arrivalOf(number: number) {
    const spell = spells[number % 100];
    if (!spell) return random.pick(bursts) + random.between(0, 2 * MINUTE);
    // The first to meet a long outage cannot outlast it. Those after them may.
    return spell.from + random.between(0, number < 100 ? 10 * MINUTE : spell.lastsMs);
  }

  const setting = {
    place: placeOf(seed),
    stores,
    students: Math.max(3, Math.ceil(runs / 80)),
    correctionStories: Math.ceil(runs / REQUESTS_PER_CORRECTION_STORY),
  };
  return play({ seed, start: START, spells }, setting, (mentor, corrections) => {
    for (let number = 0; number < runs; number++) {
      const workflow = random.pick(MIX);
      mentor.beginAt(arrivalOf(number), () => mentor.tell(number, workflow));
    }
    for (const { tell } of corrections) mentor.beginAt(START + random.between(0, (DAYS - 1) * DAY), tell);
    for (let day = 0; day < DAYS; day++) void mentor.tickAt(START + day * DAY + 11 * HOUR);
  });
}

/** One request and its approval with no faults, except that the process that takes step `killAtStep` is killed. */
export const simulateOne = (
  place: PlaceName,
  workflow: WorkflowName,
  approval: "at once" | "by hand",
  killAtStep?: number,
) =>
  play({ seed: 1, start: START, killAtStep }, { place, students: 1 }, (mentor) =>
    mentor.beginAt(START, () => mentor.tell(0, workflow, approval)),
  );

/** The same for two sessions and one correction. */
export const simulateCorrection = (place: PlaceName, correction: Correction, killAtStep?: number) =>
  play({ seed: 1, start: START, killAtStep }, { place, correctionStories: 1 }, (mentor, [story]) =>
    mentor.beginAt(START, () => story.tellPlain(correction)),
  );

type Setting = { place: PlaceName; stores?: StoreKind; students?: number; correctionStories?: number };

async function play(
  options: WorldOptions,
  { place, stores: storeKind = "memory", students = 0, correctionStories = 0 }: Setting,
  plan: (mentor: Mentor, corrections: Corrections[]) => void,
) {
  const world = createWorld(options);
  const stores = await OPEN_STORES[storeKind](world.clock);
  try {
    const system = createSystem(world, stores, place);
    const roster = Array.from({ length: students }, (_, number) => inventStudent(number));
    for (const [number, { name, tag }] of roster.entries()) {
      const facts = { path: "Data Science", meets: `${WEEKDAYS[number % WEEKDAYS.length]} 16:00` };
      await system.place.addStudent(name, facts, `Works at ${marker("record", tag)}.`);
    }
    const mentor = createMentor(world, system, roster, options.seed);
    const corrections: Corrections[] = [];
    for (let number = 0; number < correctionStories; number++) {
      corrections.push(await createCorrections(world, system, mentor, number, options.seed));
    }
    plan(mentor, corrections);
    // Hourly, which is less often than the stack sweeps, and quicker to simulate. A story with one kill sweeps once.
    const sweepFrom = options.spells ? START : START + 11 * HOUR;
    const sweepUntil = options.spells ? START + (DAYS + 1) * DAY : sweepFrom;
    for (let at = sweepFrom; at <= sweepUntil; at += HOUR)
      world.after(at - START, undefined, () => void system.sweep());
    await system.run(START + (DAYS + 3) * DAY);
    mentor.beginAt(world.clock.now(), async () => {
      for (const story of corrections) await story.compareAtRest();
    });
    await system.run(world.clock.now() + DAY);
    const runs = await checkInvariants({ world, system, mentor, corrections });
    const { broken, fired, killedAfter } = world;
    return {
      runs,
      corrections,
      deleted: system.runs.deleted.size,
      broken,
      fired,
      killedAfter,
      steps: world.steps(),
      digest: world.digest(),
    };
  } finally {
    await stores.close();
  }
}

/** What very short weeks say of one invariant, from the first seed that breaks it. */
export async function findBreach(sought: Invariant) {
  for (let seed = 1; seed <= 20; seed++) {
    const breaches = (await simulate({ seed, runs: 3 })).broken.filter(({ invariant }) => invariant === sought);
    if (breaches.length > 0) return breaches.map(({ detail }) => detail).join("\n");
  }
  return "";
}
