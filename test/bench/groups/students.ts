import assert from "node:assert/strict";
import { join } from "node:path";
import { listAttention } from "../../../shared/practice/attention/list.ts";
import { showSessionDetails } from "../../../shared/practice/sessions/details.ts";
import { listStudents, showStudent, showWithOverview } from "../../../shared/practice/students.ts";
import { compare } from "../support/scaling.ts";
import type { Row } from "../support/table.ts";
import { open, practiceInFiles } from "./listing.ts";

const STUDENTS = 30;
const SESSIONS = 60;

/** What each screen asks for. The student is the roster's last, whose session takes longest to find. */
async function screensOf(folder: string, count: number) {
  const services = await practiceInFiles(join(folder, "students"), count, SESSIONS);
  const { id } = (await listStudents(await open(services))).at(-1);
  const [session] = (await showStudent(await open(services), id)).sessions;
  return {
    async student() {
      const { details, overview } = await showWithOverview(await open(services), id);
      assert.deepEqual([details.sessions.length, details.items.length], [SESSIONS, 2 * SESSIONS]);
      assert.equal(overview.lastMet, session.date);
    },
    async session() {
      assert.equal((await showSessionDetails(await open(services), session.id)).notes, session.notes);
    },
    async attention() {
      const { items, complete } = await listAttention(await open(services));
      assert.deepEqual([items.filter(({ attention }) => attention.length > 0).length, complete], [count, true]);
    },
  };
}

/** How the screens of students and sessions grow with the roster. */
export async function students(folder: string): Promise<Row[]> {
  const [usual, grown] = [await screensOf(folder, STUDENTS), await screensOf(folder, 10 * STUDENTS)];
  const row = (label: string, screen: keyof typeof usual): Promise<Row> =>
    compare(`10× the students: ${label}`, { usual: usual[screen], grown: grown[screen] }, 12);
  return [
    await row("a student's page", "student"),
    await row("a session's page", "session"),
    await row("who needs attention", "attention"),
  ];
}
