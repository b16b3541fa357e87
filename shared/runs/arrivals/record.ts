import * as z from "zod";
import { DAY } from "../../base/clock.ts";
import { derivedRunId } from "../../base/ids.ts";
import { errorSchema } from "../../base/schemas.ts";
import { sha256 } from "../../base/text.ts";
import { allRecords, updateRecord } from "../../storage/records.ts";
import { parseIfReadable, parseUnlessDamaged } from "../../storage/stored-value.ts";
import { replacingUnreadable } from "../../storage/unreadable.ts";
import { clues, runInput } from "../record.ts";
import type { Stores } from "../services.ts";
import { RUNS_KEPT_MS } from "../state.ts";

// A transcript that arrived by itself and was not drafted. The transcript is in the same record, so they expire together.

export const ARRIVALS_KEPT_MS = 7 * DAY;
export const ARRIVAL_ID = /^arr_[0-9a-f]{20}$/;
export const ARRIVAL_SOURCES = ["folder", "zoom", "fathom"] as const;
export type ArrivalSource = (typeof ARRIVAL_SOURCES)[number];

const common = z.object({
  v: z.literal(2),
  id: z.string(),
  source: z.enum(ARRIVAL_SOURCES),
  title: z.string().optional(),
  arrivedAt: z.number(),
});

const waiting = common.extend({
  state: z.literal("waiting"),
  transcript: runInput.shape.transcript,
  clues,
  minutes: z.number().optional(),
  /** The session's day if nothing states another. */
  day: z.string(),
  why: z.string(),
  candidates: z.array(z.object({ id: z.string(), name: z.string() })),
});
export type Waiting = z.output<typeof waiting>;

const unreadable = common.extend({ state: z.literal("unreadable"), error: errorSchema });

/** Claimed or dismissed. It holds no content, and stops a redelivery from bringing the transcript back. */
const closed = z.object({ v: z.literal(2), state: z.literal("closed") });

export const arrivalRecord = z.union([waiting, unreadable, closed]);
export type ArrivalRecord = z.output<typeof arrivalRecord>;
export type OpenArrival = Exclude<ArrivalRecord, { state: "closed" }>;

export const arrivalIdOf = (source: ArrivalSource, key: string): string =>
  `arr_${sha256(`${source} ${key}`).slice(0, 20)}`;

/** However often an arrival is delivered or claimed, it makes this one run. */
export const runIdOfArrival = (id: string): string => derivedRunId(`arrival ${id}`);

export async function findArrival({ records }: Stores, id: string): Promise<ArrivalRecord | undefined> {
  const stored = ARRIVAL_ID.test(id) ? await records.get("arrivals", id) : undefined;
  return stored && parseUnlessDamaged(arrivalRecord, stored);
}

/** False if another delivery stored it first. */
export function storeArrival({ records }: Stores, value: OpenArrival): Promise<boolean> {
  const body = { value, createdAt: value.arrivedAt, expiresAt: value.arrivedAt + ARRIVALS_KEPT_MS };
  return records.put("arrivals", value.id, body, undefined);
}

export async function closeArrival({ records, clock }: Stores, id: string): Promise<void> {
  const value: ArrivalRecord = { v: 2, state: "closed" };
  const createdAt = clock.now();
  await updateRecord(replacingUnreadable(records), "arrivals", id, () => ({
    value,
    createdAt,
    expiresAt: createdAt + RUNS_KEPT_MS,
  }));
}

/** Newest first. */
export async function openArrivals({ records }: Stores): Promise<OpenArrival[]> {
  const found: OpenArrival[] = [];
  for await (const stored of allRecords(records, "arrivals")) {
    const arrival = parseIfReadable(arrivalRecord, stored);
    if (arrival && arrival.state !== "closed") found.push(arrival);
  }
  return found;
}
