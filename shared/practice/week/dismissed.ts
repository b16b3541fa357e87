import * as z from "zod";
import type { Services } from "../../runs/services.ts";
import { allRecords, updateRecord } from "../../storage/records.ts";
import { parseIfReadable, parseUnlessDamaged } from "../../storage/stored-value.ts";
import { replacingDamaged } from "../../storage/unreadable.ts";

/** In `dismissed`, under the entry's id. It holds no student content. A deployed function may not delete a record. */
export const dismissal = z.object({ v: z.literal(2), dismissed: z.boolean() });

export async function dismissedIds({ records }: Services): Promise<Set<string>> {
  const ids = new Set<string>();
  for await (const stored of allRecords(records, "dismissed")) {
    if (parseIfReadable(dismissal, stored)?.dismissed) ids.add(stored.key);
  }
  return ids;
}

export async function storeDismissal({ records, clock }: Services, id: string, dismissed: boolean): Promise<void> {
  const value: z.output<typeof dismissal> = { v: 2, dismissed };
  await updateRecord(replacingDamaged(records), "dismissed", id, (stored) => {
    // Throws for a newer release's.
    if (stored) parseUnlessDamaged(dismissal, stored);
    return { value, createdAt: clock.now() };
  });
}
