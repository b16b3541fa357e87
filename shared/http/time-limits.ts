import { SECOND } from "../base/clock.ts";

/** For work that is done inside a request. API Gateway cuts a request off at 30 seconds. */
export const REQUEST_DEADLINE_MS = 25 * SECOND;
/** When a long read stops and answers in part, leaving time for the requests that it has already sent. */
export const PARTIAL_ANSWER_AFTER_MS = 18 * SECOND;
/** How long a request may wait for a run, leaving time to store the run first. */
export const MAX_WAIT_SECONDS = 20;
