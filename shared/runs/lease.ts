import { SECOND } from "../base/clock.ts";
import type { Deadline } from "./deadline.ts";
import type { Lease } from "./record.ts";
import type { Services } from "./services.ts";

export const leaseFor = (services: Services, deadline: Deadline): Lease => ({
  until: deadline.leaseUntil,
  holder: services.process?.name,
});

/** Notion can take a moment to show a write. A retry that looked sooner would not find it, and would write it twice. */
export const leaseUntilWriteIsVisible = (writtenAt: number): Lease => ({ until: writtenAt + 3 * SECOND });

export const isLive = (lease: Lease | undefined, { clock, process }: Pick<Services, "clock" | "process">): boolean =>
  lease !== undefined && lease.until > clock.now() && !(lease.holder && process?.isGone(lease.holder));
