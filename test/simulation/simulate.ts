import { DAY, HOUR, MINUTE } from "../../shared/base/clock.ts";
import type { WorkflowName } from "../../shared/base/names.ts";
import { paragraph } from "../stand-ins/notion-blocks.ts";
import { badSpells } from "./fault-plan.ts";
import { checkInvariants } from "./invariants.ts";
import { createMentor, type Mentor } from "./mentor.ts";
import { seededRandom } from "./random.ts";
import { OPEN_STORES, type StoreKind } from "./stores.ts";
import { inventStudent, marker } from "./students.ts";
import { createSystem } from "./system.ts";
import { createWorld, type Invariant, type WorldOptions } from "./world.ts";

const START = Date.parse("2026-03-02T00:00Z");
const DAYS = 7;
const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"];
const MIX: WorkflowName[] = [...Array(10).fill("post-session"), ...Array(5).fill("pre-session"), "new-student"];

/** A week of faults, in which a mentor sends `runs` requests. Redos and scheduled briefs come on top of those. */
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

  return play({ seed, start: START, spells }, stores, Math.max(3, Math.ceil(runs / 80)), (mentor) => {
    for (let number = 0; number < runs; number++) mentor.tellAt(arrivalOf(number), number, random.pick(MIX));
    for (let day = 0; day < DAYS; day++) void mentor.tickAt(START + day * DAY + 11 * HOUR);
  });
}

/** One request and its approval with no faults, except that the process that takes step `killAtStep` is killed. */
export const simulateOne = (workflow: WorkflowName, approval: "at once" | "by hand", killAtStep?: number) =>
  play({ seed: 1, start: START, killAtStep }, "memory", 1, (mentor) => mentor.tellAt(START, 0, workflow, approval));

async function play(options: WorldOptions, storeKind: StoreKind, students: number, plan: (mentor: Mentor) => void) {
  const world = createWorld(options);
  const stores = await OPEN_STORES[storeKind](world.clock);
  try {
    const system = createSystem(world, stores, options.seed % 2 ? "database" : "page");
    const roster = Array.from({ length: students }, (_, number) => inventStudent(number));
    for (const [number, { name, tag }] of roster.entries()) {
      const facts = { path: "Data Science", meets: `${WEEKDAYS[number % WEEKDAYS.length]} 16:00` };
      system.root.addStudent(name, facts, [paragraph(`Works at ${marker("record", tag)}.`)]);
    }
    const mentor = createMentor(world, system, roster, options.seed);
    plan(mentor);
    await system.run(START + (DAYS + 3) * DAY);
    const runs = await checkInvariants({ world, system, mentor });
    const { broken, fired, killedAfter } = world;
    return {
      runs,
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
