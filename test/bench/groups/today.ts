import assert from "node:assert/strict";
import { join } from "node:path";
import { DAY } from "../../../shared/base/clock.ts";
import { WEEKDAY_NAMES } from "../../../shared/base/weekdays.ts";
import { readWeek } from "../../../shared/practice/week/week.ts";
import { markApproval } from "../../../shared/runs/approve/approvals.ts";
import { fileRecords } from "../../../shared/storage/file-records.ts";
import { sessionIdOf } from "../../../shared/students/session.ts";
import { sessionsOf } from "../../../shared/students/sources/own/records.ts";
import { testPractice } from "../../support/practice.ts";
import { manualClock, testServices } from "../../support/services.ts";
import { compare, type Work } from "../support/scaling.ts";
import type { Row } from "../support/table.ts";
import { sessionOf, TODAY } from "./listing.ts";

const SESSIONS = 60;

/** Each student has a weekly slot, a draft to approve, a session that is not written up and 60 unsent reports. */
async function deskOf(folder: string, students: number): Promise<Work> {
  const clock = manualClock(`${TODAY}T17:00Z`);
  const records = fileRecords(join(folder, `today-${students}`), clock);
  const services = testServices({ profile: "own", students: [], clock, records });
  const { add, draft, open } = testPractice(services);
  for (let at = 0; at < students; at++) {
    const { id } = await add(`Pupil ${at}`, { meets: `${WEEKDAY_NAMES[at % 7]}s 9 AM` });
    await draft(id, TODAY, { attendance: "cancelled" });
    for (let week = 0; week < SESSIONS; week++) {
      const content = sessionOf(at, week, SESSIONS);
      const [runId] = content.savedBy;
      const body = { value: { v: 2, kind: "session", content }, createdAt: clock.now() };
      await records.put(sessionsOf(id), sessionIdOf(runId), body, undefined);
      await markApproval(services, runId);
    }
  }
  clock.advance(7 * DAY);
  return async () => {
    const { sessions, owed, warnings } = await readWeek(await open(), {});
    assert.deepEqual([sessions.length, owed.length, warnings], [students, students * (SESSIONS + 2), []]);
  };
}

/** What it costs to work out the week and what is owed. */
export async function today(folder: string): Promise<Row[]> {
  const sizes = { usual: await deskOf(folder, 30), grown: await deskOf(folder, 300) };
  return [await compare("10× the students: Today", sizes, 12)];
}
