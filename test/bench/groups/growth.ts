import assert from "node:assert/strict";
import { DAY, MINUTE, systemClock } from "../../../shared/base/clock.ts";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { getRun } from "../../../shared/runs/run-store.ts";
import { queueDueBriefs } from "../../../shared/runs/submit/schedule.ts";
import { workRun } from "../../../shared/runs/work/work.ts";
import { readExampleStudents } from "../../../shared/students/sources/example/file.ts";
import { dynamoTraces } from "../../../shared/trace/dynamo-store.ts";
import { readTranscript } from "../../../shared/transcript/read.ts";
import { runsOf, studentId, trace } from "../../shared/trace/stores/events.ts";
import { startDynamo } from "../../stand-ins/dynamo.ts";
import { deadlineOf, manualClock, runOnce, testServices } from "../../support/services.ts";
import { SESSION, SHAPES, TURNS } from "../support/inputs.ts";
import { compare, tenfold, type Work } from "../support/scaling.ts";
import type { Row } from "../support/table.ts";

const USUAL_STUDENTS = 12;
const USUAL_RUNS = 4 * USUAL_STUDENTS;

const reading = (shape: keyof typeof SHAPES) => (times: number) => {
  const file = SHAPES[shape](times);
  if (shape === "colons") return () => assert.throws(() => readTranscript(file), { code: "no_speech" });
  // The one-line shape has fewer turns: a name that follows an unfinished sentence does not start one.
  const turns = shape === "oneLine" ? readTranscript(SHAPES.oneLine(1)).turns.length : TURNS.length;
  return () => assert.equal(readTranscript(file).turns.length, times * turns);
};

function drafting(times: number): Work {
  const request = { ...SESSION, transcript: SHAPES.zoom(times) };
  return async () => assert.equal((await runOnce(testServices(), "post-session", request)).status, "completed");
}

/** Each of these starts a search of the talk around it, in the checks or in the offline drafter. */
const PHRASES = [
  "Actually, make that Monday. ",
  "Friday won't work. Monday? ",
  "I'll rebuild the pipeline by Friday. ",
  "My landlord is evicting me. ",
];

/** One turn that repeats a phrase, against an ordinary session of the same size. */
function repeating(phrase: string): Promise<Row> {
  const ordinary = TURNS.map(({ speaker, text }) => `${speaker}: ${text}\n`)
    .join("")
    .repeat(2);
  const opening = "Dana Whitfield: Please rebuild the pipeline by Friday.\nMaya Okafor: ";
  const run =
    (transcript: string): Work =>
    async () =>
      assert.equal((await runOnce(testServices(), "post-session", { ...SESSION, transcript })).status, "completed");
  const sizes = { usual: run(ordinary), grown: run(opening.padEnd(ordinary.length, phrase)) };
  return compare(`A turn that repeats "${phrase.trim()}", against ordinary text: a whole offline run`, sizes, 3);
}

async function repeatedPhrases(): Promise<Row[]> {
  const rows = [];
  for (const phrase of PHRASES) rows.push(await repeating(phrase));
  return rows;
}

/** The daily schedule, and every brief that it queues, on a day when all the students have a session. */
function briefing(times: number): Work {
  const [maya] = readExampleStudents(shippedPath("example-data", "students.json"));
  const students = Array.from({ length: times * USUAL_STUDENTS }, (_, at) => ({
    ...maya,
    recordId: `student-${at}`,
    name: `Student ${at}`,
  }));
  return async () => {
    const services = testServices({ students, clock: manualClock("2026-12-22T06:00Z") });
    const { runs } = await queueDueBriefs(services, { send: async () => {} }, new AbortController().signal);
    assert.equal(runs.length, students.length);
    for (const { id } of runs) {
      await workRun(services, id, deadlineOf(services));
      const { status, error } = await getRun(services, id);
      assert.equal(status, "completed", error?.message);
    }
  };
}

/** Every student has four runs, so the answer is the same size in a table of any size. */
async function querying(dynamo, times: number): Promise<Work> {
  const store = dynamoTraces(dynamo.client, await dynamo.newTable("traces"), systemClock);
  const students = times * USUAL_STUDENTS;
  const runs = Array.from({ length: times * USUAL_RUNS }, (_, run) => run);
  await store.write(
    runs.flatMap((run) => trace(run, { at: Date.now() - DAY - run * MINUTE, student: 1 + (run % students) })),
  );
  return async () => {
    const { items } = await store.query({ studentId: studentId(1) });
    assert.deepEqual(runsOf(items), [0, students, 2 * students, 3 * students]);
  };
}

async function storedTraces(): Promise<Row> {
  const dynamo = await startDynamo();
  try {
    const sizes = { usual: await querying(dynamo, 1), grown: await querying(dynamo, 100) };
    return await compare("100× the traces: query by student", sizes, 2);
  } finally {
    await dynamo.close();
  }
}

/** How time grows with the input, against the usual size. */
export const growth = async (): Promise<Row[]> => [
  await tenfold("10× the transcript: reading Zoom", reading("zoom")),
  await tenfold("10× the transcript: reading Word", reading("word")),
  await tenfold("10× the transcript: reading Gemini Markdown", reading("gemini")),
  await tenfold("10× the transcript: reading one line", reading("oneLine")),
  await tenfold("10× the transcript: reading only colons", reading("colons")),
  await tenfold("10× the transcript: a whole offline run", drafting),
  ...(await repeatedPhrases()),
  await tenfold("10× the students: a day's briefs", briefing),
  await storedTraces(),
];
