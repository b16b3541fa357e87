import { openPractice, type Practice } from "../practice/practice.ts";
import { startDeadline } from "../runs/deadline.ts";
import type { Api } from "./api.ts";
import { PARTIAL_ANSWER_AFTER_MS, REQUEST_DEADLINE_MS } from "./time-limits.ts";

/** For a change, which is left to finish when the server stops. */
export const openToChange = ({ services }: Api): Promise<Practice> =>
  openPractice(services, startDeadline(services, REQUEST_DEADLINE_MS));

/** For work that can be stopped and repeated. It should answer with what it has at `until`. */
export async function openStoppable({ services, stopping }: Api): Promise<{ practice: Practice; until: number }> {
  const practice = await openPractice(services, startDeadline(services, REQUEST_DEADLINE_MS, stopping));
  return { practice, until: practice.at.now + PARTIAL_ANSWER_AFTER_MS };
}
