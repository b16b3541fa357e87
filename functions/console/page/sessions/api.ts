import type { Recap } from "../../../../shared/practice/recap/recap.ts";
import { call } from "../client/api.ts";

export type { Recap };

const sessionPath = (id: string): string => `sessions/${encodeURIComponent(id)}`;

export const getRecap = (id: string, signal: AbortSignal): Promise<Recap> =>
  call(`${sessionPath(id)}/recap`, { signal });
