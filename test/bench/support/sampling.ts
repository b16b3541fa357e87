import { randomInt } from "node:crypto";
import { type Row, rounded } from "./table.ts";

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function shuffled<Item>(items: readonly Item[]): Item[] {
  const result: Item[] = [];
  for (const item of items) result.splice(randomInt(result.length + 1), 0, item);
  return result;
}

/** Each round takes one sample for each name, in a random order. An extra first round warms up and is discarded. */
export async function interleave<Name extends string, Sample>(
  names: readonly Name[],
  rounds: number,
  take: (name: Name) => Promise<Sample>,
): Promise<Record<Name, Sample[]>> {
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (const name of shuffled(names)) {
      const sample = await take(name);
      if (round > 0) samples[name].push(sample);
    }
  }
  return samples;
}

/** The ratio is taken within each round, so that a machine whose speed drifts slows both sides alike. */
export function timeRatio(work: string, times: number[], against: number[], target?: Row["target"]): Row {
  return {
    work,
    measured: `${rounded(median(times))} / ${rounded(median(against))} ms`,
    result: median(times.map((time, round) => time / against[round])),
    unit: "×",
    target,
  };
}
