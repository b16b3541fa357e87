import assert from "node:assert/strict";
import { join } from "node:path";
import { DAY, SECOND } from "../../../shared/base/clock.ts";
import { addDays } from "../../../shared/base/dates.ts";
import { derivedRunId } from "../../../shared/base/ids.ts";
import { PARTIAL_ANSWER_AFTER_MS, REQUEST_DEADLINE_MS } from "../../../shared/http/time-limits.ts";
import { listOpenItems } from "../../../shared/practice/items.ts";
import { openPractice } from "../../../shared/practice/practice.ts";
import { COMMAND_BUDGET_MS, startDeadline } from "../../../shared/runs/deadline.ts";
import { fileRecords } from "../../../shared/storage/file-records.ts";
import { type ItemLine, itemIdOf } from "../../../shared/students/notes/lines.ts";
import { type SessionContent, sessionIdOf } from "../../../shared/students/session.ts";
import { notionStore } from "../../../shared/students/sources/notion/store.ts";
import { sessionsOf } from "../../../shared/students/sources/own/records.ts";
import { skippingClock } from "../../shared/students/sources/notion/setup.ts";
import { notionStandIn } from "../../stand-ins/notion.ts";
import { LAYOUTS, type Layout, studentsRoot } from "../../stand-ins/notion-students.ts";
import { manualClock, testServices } from "../../support/services.ts";
import { compare, type Work } from "../support/scaling.ts";
import type { Row } from "../support/table.ts";

export const TODAY = "2026-12-22";
const STUDENTS = 12;
const SESSIONS = 40;
/** How long the Notion stand-in takes to answer, on the simulated clock. */
const LATENCY_MS = 400;

/** A weekly session that agrees on two items, closes one of the week before, and has a report. */
export function sessionOf(student: number, week: number, weeks: number): SessionContent {
  const item = (agreed: number, which: string): ItemLine => ({
    ...{ kind: "item", depth: 0, owner: "student", ownerLabel: "Student", status: "open" },
    id: itemIdOf(`${student} ${agreed} ${which}`),
    text: `Finish the ${which} exercise of chapter ${agreed}`,
  });
  return {
    when: { date: addDays(TODAY, 7 * (week - weeks)) },
    attendance: "held",
    minutes: 45,
    lines: [
      { kind: "heading", level: 2, text: "Topics" },
      ...[1, 2, 3, 4, 5].map((part) => ({
        kind: "bullet",
        depth: 0,
        text: `Went through part ${part} of the notebook.`,
      })),
      { kind: "heading", level: 2, text: "Action items" },
      item(week, "first"),
      item(week, "second"),
      ...(week > 0 ? [{ ...item(week - 1, "first"), copy: true, status: "done" }] : []),
    ],
    report: [{ id: "summary", question: "What did you cover?", answer: "The next chapter, and its exercises." }],
    savedBy: [derivedRunId(`${student} ${week}`)],
  };
}

export const open = (services) => openPractice(services, startDeadline(services, COMMAND_BUDGET_MS));

async function fill(services, students: number, weeks: number, save): Promise<void> {
  for (let at = 0; at < students; at++) {
    const { store } = await open(services);
    const student = await store.addStudent({
      key: derivedRunId(`${at}`),
      name: `Pupil ${at}`,
      facts: {},
      background: "",
    });
    for (let week = 0; week < weeks; week++) await save(student, sessionOf(at, week, weeks), store);
  }
}

/** Every second item stays open, and so does each student's latest first one. */
function assertAllListed({ items, complete, warnings }, students: number, weeks: number): void {
  assert.deepEqual([items.length, complete, warnings], [students * (weeks + 1), true, []]);
}

/** The services of a mentor with that many students, each with that many weekly sessions. */
export async function practiceInFiles(folder: string, students: number, weeks: number) {
  const clock = manualClock(`${TODAY}T17:00Z`);
  const records = fileRecords(join(folder, `listing-${students}-${weeks}`), clock);
  const services = testServices({ profile: "own", students: [], clock, records });
  // Written straight to the files: each save through the store would first read the student's other sessions.
  await fill(services, students, weeks, (student, content) => {
    const body = { value: { v: 2, kind: "session", content }, createdAt: clock.now() };
    return records.put(sessionsOf(student.id), sessionIdOf(content.savedBy[0]), body, undefined);
  });
  return services;
}

async function fromFiles(folder: string, students: number, weeks: number): Promise<Work> {
  const services = await practiceInFiles(folder, students, weeks);
  return async () => assertAllListed(await listOpenItems(await open(services), {}), students, weeks);
}

async function fromNotion(layout: Layout): Promise<Row[]> {
  const clock = skippingClock(Date.parse(`${TODAY}T17:00Z`) - DAY);
  const notion = notionStandIn({ now: clock.now });
  const root = studentsRoot(notion, layout).url;
  const fetch = (input, init) => clock.sleep(LATENCY_MS).then(() => notion.fetch(input, init));

  function withEmptyIndex() {
    const services = testServices({ profile: "notion", clock });
    const connection = { token: async () => notion.token, root, baseUrl: "http://127.0.0.1", fetch };
    services.openStore = notionStore({
      ...connection,
      clock,
      records: services.records,
      timeZone: "UTC",
      mentorNames: [],
    });
    return services;
  }

  async function list(services, afterMs?: number) {
    const [startedAt, before] = [clock.now(), notion.requests.length];
    const progress: number[] = [];
    const read = { until: afterMs && startedAt + afterMs, onProgress: (done: number) => progress.push(done) };
    const answer = await listOpenItems(await open(services), {}, read);
    return { answer, progress, requests: notion.requests.length - before, seconds: (clock.now() - startedAt) / SECOND };
  }

  await fill(withEmptyIndex(), STUDENTS, SESSIONS, (student, content, store) => store.saveSession(student, content));
  clock.advance(DAY);

  const command = withEmptyIndex();
  const [first, second] = [await list(command), await list(command)];
  for (const { answer } of [first, second]) assertAllListed(answer, STUDENTS, SESSIONS);
  assert.ok(new Set(first.progress).size >= STUDENTS, "The first listing did not show its progress");

  const api = withEmptyIndex();
  const calls = [await list(api, PARTIAL_ANSWER_AFTER_MS)];
  assert.deepEqual(
    calls[0].answer.warnings.map(({ code }) => code),
    ["partial"],
  );
  while (!calls.at(-1).answer.complete && calls.length < 200) calls.push(await list(api, PARTIAL_ANSWER_AFTER_MS));
  assertAllListed(calls.at(-1).answer, STUDENTS, SESSIONS);

  const work = `Open items in a Notion ${layout}`;
  return [
    { work, measured: `first listing, in ${Math.round(first.seconds)} s`, result: first.requests, unit: "requests" },
    { work: "", measured: "second listing", result: second.requests, unit: "requests", target: { atMost: 40 } },
    {
      work: "",
      measured: `first listing through the API: the slowest of its ${calls.length} answers`,
      result: Math.max(...calls.map(({ seconds }) => seconds)),
      unit: "s",
      target: { under: REQUEST_DEADLINE_MS / SECOND },
    },
  ];
}

/** What it costs to list everyone's open items. */
export async function listing(folder: string): Promise<Row[]> {
  const usual = await fromFiles(folder, STUDENTS, SESSIONS);
  const grown = async (label: string, students: number, weeks: number): Promise<Row> =>
    compare(`10× the ${label}: everyone's open items`, { usual, grown: await fromFiles(folder, students, weeks) }, 12);
  const rows = [await grown("students", 10 * STUDENTS, SESSIONS), await grown("sessions", STUDENTS, 10 * SESSIONS)];
  for (const layout of LAYOUTS) rows.push(...(await fromNotion(layout)));
  return rows;
}
