import { expect, it } from "vitest";
import { CORRECTIONS } from "./corrections.ts";
import { killAfterEachStep, killDuringCorrection } from "./kills.ts";
import { PLACES } from "./places.ts";
import { simulate, simulateCorrection } from "./simulate.ts";

const MUST_FIRE = [
  "message delivered twice",
  "message delivered late",
  "process killed",
  "process stalled past its lease",
  "expired lease taken over",
  "store throttled",
  "store write committed but failed",
  "529 in the hour of overload",
  "Anthropic stream dropped",
  "Notion 429",
  "Notion write committed but failed",
  "failed with model_unavailable",
  "failed with notion_unavailable",
];

// Any change to the product changes what a seed meets, so after one for each place, seeds are added until every fault
// has been met.
it("a week of faults loses, doubles and leaks nothing", async () => {
  const unmet = new Set(MUST_FIRE);
  for (let seed = 1; seed <= PLACES.length || (unmet.size > 0 && seed <= 9); seed++) {
    const { broken, fired, runs } = await simulate({ seed, runs: 20 });
    expect(broken, `seed ${seed}`).toEqual([]);
    for (const name of [...Object.keys(fired), ...runs.map(({ error }) => `failed with ${error?.code}`)])
      unmet.delete(name);
  }
  expect([...unmet]).toEqual([]);
}, 300_000);

it.each([2, 3])(
  "seed %i has one history, in memory and on files",
  async (seed) => {
    const { digest } = await simulate({ seed, runs: 3 });
    expect(await simulate({ seed, runs: 3, stores: "files" })).toMatchObject({ broken: [], digest });
    expect((await simulate({ seed: seed + PLACES.length, runs: 3 })).digest).not.toBe(digest);
  },
  300_000,
);

it("a run that asked to be saved is saved once, whichever step a kill follows", async () => {
  const { steps, broken } = await killAfterEachStep("Notion database", "post-session", "at once");
  expect(broken).toEqual([]);
  expect(steps).toBeGreaterThan(30);
}, 300_000);

it.each(PLACES)(
  "each correction leaves the record as its model has it: %s",
  async (place) => {
    for (const correction of CORRECTIONS) {
      const { broken, fired } = await simulateCorrection(place, correction);
      expect([broken, fired[`correction: ${correction}`]], correction).toEqual([[], 1]);
    }
  },
  300_000,
);

it("a session that is being moved is always with one student, whichever step a kill follows", async () => {
  const { steps, broken } = await killDuringCorrection("own store", "move");
  expect(broken).toEqual([]);
  expect(steps).toBeGreaterThan(20);
}, 300_000);
