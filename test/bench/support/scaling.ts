import { interleave, timeRatio } from "./sampling.ts";
import type { Row } from "./table.ts";

const ROUNDS = 15;

/** Does the work once, and throws if the outcome is wrong. */
export type Work = () => unknown;

/** Repeats the work for 100 ms, so that garbage collection weighs on a small input as it does on a large one. */
async function meanMs(work: Work): Promise<number> {
  const started = performance.now();
  let repeats = 0;
  for (; performance.now() - started < 100; repeats++) await work();
  return (performance.now() - started) / repeats;
}

export async function compare(label: string, sizes: { usual: Work; grown: Work }, atMost: number): Promise<Row> {
  const times = await interleave(["usual", "grown"], ROUNDS, (size) => meanMs(sizes[size]));
  return timeRatio(label, times.grown, times.usual, { atMost });
}

export const tenfold = (label: string, workOf: (times: number) => Work): Promise<Row> =>
  compare(label, { usual: workOf(1), grown: workOf(10) }, 12);
