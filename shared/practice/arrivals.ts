import * as z from "zod";
import { AppError } from "../base/errors.ts";
import { readWhen } from "../base/typed-date.ts";
import { commonFields } from "../drafting/request.ts";
import { startArrivalRun } from "../runs/arrivals/receive.ts";
import {
  ARRIVAL_SOURCES,
  ARRIVALS_KEPT_MS,
  closeArrival,
  findArrival,
  type OpenArrival,
  openArrivals,
} from "../runs/arrivals/record.ts";
import type { RunParams, RunRecord } from "../runs/record.ts";
import type { RunQueue, Services } from "../runs/services.ts";
import { undated } from "../runs/submit/submit.ts";
import { type Practice, studentNamed } from "./practice.ts";

// What the mentor does with a transcript that arrived by itself and was not drafted.

const MAX_SPEAKERS = 8;

export const arrivalView = z.object({
  id: z.string(),
  source: z.enum(ARRIVAL_SOURCES),
  state: z.enum(["waiting", "unreadable"]),
  title: z.string().describe("The meeting's title, or the file's name.").optional(),
  why: z.string().describe("Why it was not drafted."),
  date: z.string().describe("The meeting's day, as far as it is known.").optional(),
  speakers: z.array(z.string()),
  candidates: z.array(z.object({ id: z.string(), name: z.string() })),
  arrivedAt: z.string(),
  expiresAt: z.string().describe("When it is forgotten, with its transcript."),
});
export type ArrivalView = z.output<typeof arrivalView>;

export const claimRequest = z.strictObject({
  student: commonFields.student,
  date: commonFields.date,
  newStudent: z.boolean().describe("Draft the profile of a new student who has this name.").optional(),
});
export type ClaimRequest = z.output<typeof claimRequest>;

/** Newest first. */
export const listArrivals = async (services: Services): Promise<ArrivalView[]> =>
  (await openArrivals(services)).map(viewOf);

function viewOf(arrival: OpenArrival): ArrivalView {
  const { id, source, state, title } = arrival;
  const arrivedAt = new Date(arrival.arrivedAt).toISOString();
  const expiresAt = new Date(arrival.arrivedAt + ARRIVALS_KEPT_MS).toISOString();
  const common = { id, source, state, title, arrivedAt, expiresAt };
  if (arrival.state === "unreadable") return { ...common, why: arrival.error.message, speakers: [], candidates: [] };
  const { why, candidates, clues, day, transcript } = arrival;
  const speakers = [...new Set(transcript.turns.flatMap(({ speaker }) => speaker ?? []))].slice(0, MAX_SPEAKERS);
  return { ...common, why, candidates, speakers, date: undated(clues, day).when.date };
}

const notFound = (): AppError =>
  new AppError(
    "arrival_not_found",
    "No transcript with that id is waiting. It may be claimed, dismissed or over seven days old; list the arrivals to see.",
  );

/** Queues the draft. A name or a date that cannot be read is refused first, so the transcript goes on waiting. */
export async function claimArrival(
  practice: Practice,
  queue: RunQueue,
  id: string,
  claim: ClaimRequest,
): Promise<RunRecord> {
  const { services, at } = practice;
  const arrival = await findArrival(services, id);
  if (!arrival || arrival.state === "closed") throw notFound();
  if (arrival.state === "unreadable") throw new AppError(arrival.error.code, arrival.error.message);
  const who: Pick<RunParams, "student"> & Partial<RunParams> = claim.newStudent
    ? { workflow: "new-student", student: { name: claim.student }, attendance: undefined }
    : { student: await studentNamed(practice, claim.student) };
  const when = claim.date && {
    when: readWhen(claim.date, { ...at, preferPast: true }),
    findsDay: undefined,
    clues: undefined,
  };
  const { run } = await startArrivalRun(services, queue, arrival, { ...who, ...when });
  await closeArrival(services, id);
  if (!run) throw notFound();
  if (run.student.name === who.student.name && run.student.id === who.student.id) return run;
  throw new AppError("changed_meanwhile", `It has just been claimed for someone else. Redo ${run.id} to change that.`);
}

/** Forgets the transcript now. Dismissing twice is not an error. */
export async function dismissArrival(services: Services, id: string): Promise<void> {
  if (!(await findArrival(services, id))) throw notFound();
  await closeArrival(services, id);
}
