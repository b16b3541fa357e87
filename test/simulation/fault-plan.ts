import { HOUR, MINUTE } from "../../shared/base/clock.ts";
import type { Random } from "./random.ts";

/** How likely each fault is on an ordinary day: for each call that it can strike, or for each process. */
const EVERYDAY = {
  "process killed": 0.08,
  "process stalled past its lease": 0.04,
  "message delivered twice": 0.15,
  "message delivered late": 0.05,
  "queue throttled": 0.01,
  "queue took a message but failed": 0.01,
  "store throttled": 0.01,
  "store write committed but failed": 0.015,
  "Anthropic 529": 0.01,
  "Anthropic 429": 0.01,
  "Anthropic stream dropped": 0.08,
  "Anthropic error in mid-stream": 0.02,
  "Anthropic silent": 0.01,
  "Notion 429": 0.015,
  "Notion 503": 0.01,
  "Notion write committed but failed": 0.15,
  "Notion write committed and hung": 0.05,
  "529 in the hour of overload": 0,
  "refusal in the long Anthropic outage": 0,
  "refusal in the long Notion outage": 0,
};

export type Fault = keyof typeof EVERYDAY;
export const FAULTS = Object.keys(EVERYDAY) as Fault[];

export type Spell = { from: number; lastsMs: number; rates: Partial<Record<Fault, number>> };

export const LONG_OUTAGE_MS = 7.5 * HOUR;

/** One spell a day from the second day on, each from noon. */
export function badSpells(start: number): Spell[] {
  const spells = [
    { lastsMs: HOUR, rates: { "529 in the hour of overload": 1 } },
    { lastsMs: 20 * MINUTE, rates: { "Notion 429": 0.6 } },
    { lastsMs: 20 * MINUTE, rates: { "store throttled": 0.4, "queue throttled": 0.4 } },
    { lastsMs: LONG_OUTAGE_MS, rates: { "refusal in the long Anthropic outage": 1 } },
    { lastsMs: LONG_OUTAGE_MS, rates: { "refusal in the long Notion outage": 1 } },
  ];
  return spells.map((spell, day) => ({ ...spell, from: start + (36 + 24 * day) * HOUR }));
}

/** Without `spells` no fault happens. */
export function createFaultPlan(random: Random, now: () => number, spells?: Spell[]) {
  const rateOf = (fault: Fault) =>
    spells?.find(({ from, lastsMs }) => from <= now() && now() < from + lastsMs)?.rates[fault] ?? EVERYDAY[fault];

  /** The first of these faults that strikes now, if any does. */
  return <Name extends Fault>(...faults: Name[]) => spells && faults.find((fault) => random.chance(rateOf(fault)));
}
