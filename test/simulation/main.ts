import "../support/clean-environment.ts";
import { Command, InvalidArgumentError, Option } from "commander";
import { CORRECTIONS } from "./corrections.ts";
import { FAULTS } from "./fault-plan.ts";
import { killAfterEachStep, killDuringCorrection, PLAIN_STORIES } from "./kills.ts";
import { PLACES, placeOf } from "./places.ts";
import { simulate } from "./simulate.ts";
import { OPEN_STORES } from "./stores.ts";

const SHOWN_PER_SEED = 10;

const say = (line: string) => process.stdout.write(`${line}\n`);

const upTo = (most: number) => (text: string) => {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
};

const options = new Command("npm run simulate --")
  .description("Runs a week of faults on a fake clock, and checks that nothing is lost, doubled or leaked.")
  .option("--seeds <count>", "how many seeds to run", upTo(10_000), 20)
  .option("--seed <number>", "the first seed", upTo(1e9), 1)
  .option("--runs <count>", "requests for each seed", upTo(2000), 1000)
  .addOption(
    new Option("--stores <kind>", "where records and traces go").choices(Object.keys(OPEN_STORES)).default("memory"),
  )
  .option("--no-sweep", "leave out the stories that are replayed with a kill after each step")
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse()
  .opts();

const tallies = { endings: {}, fired: Object.fromEntries(FAULTS.map((fault) => [fault, 0])), killedAfter: {} };
const add = (tally, name: string, count = 1) => Object.assign(tally, { [name]: (tally[name] ?? 0) + count });
const secondsSince = (start: number) => `${((performance.now() - start) / 1000).toFixed(1)} s`;
const failedSeeds = [];
const startedAt = performance.now();

for (let seed = options.seed; seed < options.seed + options.seeds; seed++) {
  const seedStartedAt = performance.now();
  const { runs, deleted, broken, steps, digest, fired, killedAfter } = await simulate({ ...options, seed });
  for (const { error, status, approvedAt } of runs) {
    add(tallies.endings, status === "failed" ? `failed: ${error.code}` : approvedAt ? "completed and saved" : status);
  }
  add(tallies.endings, "deleted", deleted);
  for (const [kind, tally] of Object.entries({ fired, killedAfter }))
    for (const entry of Object.entries(tally)) add(tallies[kind], ...entry);

  const verdict = broken.length > 0 ? `${broken.length} BROKEN` : "ok";
  say(
    `seed ${seed}, ${placeOf(seed)}: ${verdict}, ${runs.length + deleted} runs, ${steps} steps, history ${digest}, ${secondsSince(seedStartedAt)}`,
  );
  for (const { invariant, detail } of broken.slice(0, SHOWN_PER_SEED)) say(`  ${invariant}: ${detail.trim()}`);
  if (broken.length > 0) failedSeeds.push(seed);
}

function sayOfSweep(story: string, { steps, broken }) {
  say(`${story}: ${broken.length > 0 ? "BROKEN" : "ok"} with a kill after each of ${steps} steps`);
  for (const fault of broken.slice(0, SHOWN_PER_SEED)) say(`  ${fault}`);
  if (broken.length > 0) process.exitCode = 1;
}

for (const place of options.sweep ? PLACES : []) {
  for (const [workflow, approval] of PLAIN_STORIES) {
    const story = workflow === "pre-session" ? workflow : `${workflow}, approved ${approval}`;
    sayOfSweep(`${place}, ${story}`, await killAfterEachStep(place, workflow, approval));
  }
  for (const name of CORRECTIONS) sayOfSweep(`${place}, ${name}`, await killDuringCorrection(place, name));
}

const titles = { endings: "How runs ended", fired: "What happened", killedAfter: "Kills, by the step before" };
for (const [kind, title] of Object.entries(titles)) {
  say(`\n${title}`);
  for (const name of Object.keys(tallies[kind]).sort()) say(`${String(tallies[kind][name]).padStart(9)}  ${name}`);
}

say(`\n${options.seeds - failedSeeds.length} of ${options.seeds} seeds passed in ${secondsSince(startedAt)}.`);
for (const seed of failedSeeds) {
  say(
    `Seed ${seed} broke an invariant. Replay it: npm run simulate -- --seed ${seed} --seeds 1 --runs ${options.runs} --stores ${options.stores}`,
  );
}
if (failedSeeds.length > 0) process.exitCode = 1;
