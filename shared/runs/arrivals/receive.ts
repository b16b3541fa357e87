import { whenAt } from "../../base/dates.ts";
import { AppError, toAppError } from "../../base/errors.ts";
import { toCandidate } from "../../students/match.ts";
import { refOf } from "../../students/store.ts";
import { notifyOfArrival } from "../notify.ts";
import type { RunParams, RunRecord } from "../record.ts";
import { createRun, findRun } from "../run-store.ts";
import type { RunQueue, Services } from "../services.ts";
import { readWithClues, type SourceFacts, shortLine } from "../submit/clues.ts";
import { findWhose } from "../submit/identify.ts";
import { listUnderTranscript, runsOnTranscript } from "../submit/same-transcript.ts";
import { newRun, undated } from "../submit/submit.ts";
import type { Whose } from "../submit/whose.ts";
import {
  type ArrivalSource,
  arrivalIdOf,
  closeArrival,
  findArrival,
  type OpenArrival,
  runIdOfArrival,
  storeArrival,
  type Waiting,
} from "./record.ts";

export type Arrival = SourceFacts & {
  source: ArrivalSource;
  /** The same for every delivery of one transcript. A run's id follows from it, so it must not be guessable from a name. */
  key: string;
  /** An error if it cannot be fetched and never will be, so that the mentor is told. */
  file: Uint8Array | string | AppError;
  /** When the file was saved. That day is the session's if nothing states another. Now, if left out. */
  savedAt?: number;
  /** Stands for `key` if the file is no transcript, so that one that keeps changing is listed once. */
  unreadableKey?: string;
  /** Its source will soon give up. If the students cannot be read, it then waits to be claimed. */
  isLastTry?: boolean;
};

/** `repeat` is a transcript that was delivered or uploaded before. `run` is then absent if it has none, or no longer. */
export type Received =
  | { kind: "drafting"; run: RunRecord }
  | { kind: "waiting" | "unreadable"; arrival: OpenArrival }
  | { kind: "repeat"; run?: RunRecord };

/**
 * Takes a transcript that no mentor sent. It is drafted only if one student is certainly a speaker or an attendee, and
 * is never approved. Any other waits to be claimed, unseen by a model. If this throws, deliver the transcript again.
 */
export async function receiveTranscript(
  services: Services,
  queue: RunQueue,
  arrival: Arrival,
  signal: AbortSignal,
): Promise<Received> {
  const id = arrivalIdOf(arrival.source, arrival.key);
  const earlier = await findRun(services, runIdOfArrival(id));
  // The earlier delivery may have failed just before it queued the run.
  if (earlier?.status === "queued") await queue.send(earlier.workflow, earlier.id);
  if (earlier || (await findArrival(services, id))) return { kind: "repeat", run: earlier };

  const arrivedAt = services.clock.now();
  const title = arrival.title || arrival.fileName;
  const common = { v: 2, id, source: arrival.source, title: title && shortLine(title), arrivedAt } as const;
  const keep = async (kept: OpenArrival, notifies: boolean): Promise<Received> => {
    if (!(await storeArrival(services, kept))) return { kind: "repeat" };
    if (notifies) await notifyOfArrival(services, kept.id);
    return { kind: kept.state, arrival: kept };
  };

  const read = readOrError(services, arrival);
  if (read instanceof AppError) {
    const listedAs = arrivalIdOf(arrival.source, arrival.unreadableKey ?? arrival.key);
    // A stray file in the watched folder interrupts nobody.
    return keep({ ...common, id: listedAs, state: "unreadable", error: read.toJSON() }, arrival.source !== "folder");
  }
  const uploaded = (await runsOnTranscript(services, read.transcript.fingerprint)).find((r) => r.status !== "failed");
  if (uploaded) {
    await closeArrival(services, id);
    return { kind: "repeat", run: uploaded };
  }

  const meeting = { ...common, ...read, day: whenAt(arrival.savedAt ?? arrivedAt, services.timeZone).date };
  let whose: Whose;
  try {
    const store = await services.openStore({ signal });
    whose = await findWhose({ services, store, signal }, read.transcript, read.clues);
  } catch (error) {
    if (!arrival.isLastTry) throw error;
    const why = `Your students could not be read. ${toAppError(error).message}`;
    return keep({ ...meeting, state: "waiting", why, candidates: [] }, true);
  }
  if (whose.kind !== "student" || !whose.tookPart) {
    const why = whose.kind === "student" ? `${whose.how} That is too little to draft unasked.` : whose.why;
    const students = whose.kind === "student" ? [whose.student] : whose.kind === "candidates" ? whose.candidates : [];
    return keep({ ...meeting, state: "waiting", why, candidates: students.map(toCandidate) }, students.length > 0);
  }
  const chosen = { student: refOf(whose.student), found: { student: whose.how } };
  const { run, isNew } = await startArrivalRun(services, queue, meeting, chosen);
  return run && isNew ? { kind: "drafting", run } : { kind: "repeat", run };
}

function readOrError(services: Services, arrival: Arrival): ReturnType<typeof readWithClues> | AppError {
  if (arrival.file instanceof AppError) return arrival.file;
  try {
    return readWithClues(services, arrival.file, arrival);
  } catch (error) {
    if (error instanceof AppError) return error;
    throw error;
  }
}

/** `run` is absent if the arrival's run has been deleted. */
export async function startArrivalRun(
  services: Services,
  queue: RunQueue,
  { id, source, transcript, clues, minutes, day }: Omit<Waiting, "state" | "why" | "candidates">,
  chosen: Pick<RunParams, "student"> & Partial<RunParams>,
): Promise<{ run?: RunRecord; isNew: boolean }> {
  const params: RunParams = {
    workflow: "post-session",
    attendance: "held",
    allow: [],
    minutes,
    ...undated(clues, day),
    ...chosen,
  };
  const made = newRun(services, runIdOfArrival(id), { params, transcript }, source === "folder" ? "folder" : "webhook");
  // Not left to the worker, since the same transcript may arrive in another format before that starts.
  await listUnderTranscript(services, made);
  const run = await createRun(services, made, transcript);
  if (run?.status === "queued") await queue.send(run.workflow, run.id);
  return { run, isNew: run === made };
}
