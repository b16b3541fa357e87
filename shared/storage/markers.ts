import * as z from "zod";
import type { Collection, RecordStore } from "./records.ts";
import { replacingUnreadable } from "./unreadable.ts";

// A marker says all that it has to by being there, so one that cannot be read still counts.

export const marker = z.object({ v: z.literal(2) });

export const hasMarker = async (store: RecordStore, collection: Collection, key: string): Promise<boolean> =>
  (await replacingUnreadable(store).get(collection, key)) !== undefined;

/** Safe to repeat. */
export async function putMarker(store: RecordStore, collection: Collection, key: string, now: number): Promise<void> {
  const value: z.output<typeof marker> = { v: 2 };
  await store.put(collection, key, { value, createdAt: now }, undefined);
}
