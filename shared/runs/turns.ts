import * as z from "zod";
import { AppError } from "../base/errors.ts";
import { plural } from "../base/text.ts";
import { getRun, readInput } from "./run-store.ts";
import type { Services } from "./services.ts";

export const TURNS_AROUND = 2;

export const turnsView = z.object({
  items: z.array(
    z.object({ turn: z.number(), speaker: z.string().nullable(), text: z.string(), start: z.number().optional() }),
  ),
  total: z.number().describe("How many turns the transcript has."),
});
export type Turns = z.output<typeof turnsView>;

/** A turn of a run's transcript, counted from 1, and the turns on either side of it. */
export async function turnsAround(services: Services, id: string, turn: number, around = TURNS_AROUND): Promise<Turns> {
  const turns = (await readInput(services, await getRun(services, id)))?.turns ?? [];
  if (!Number.isInteger(turn) || turn < 1 || turn > turns.length) {
    const has = turns.length > 0 ? `Its transcript has ${plural(turns.length, "turn")}` : "It has no transcript";
    throw new AppError("not_found", `This run has no such turn. ${has}.`);
  }
  const first = Math.max(1, turn - around);
  const items = turns.slice(first - 1, turn + around).map((each, at) => ({ turn: first + at, ...each }));
  return { items, total: turns.length };
}
