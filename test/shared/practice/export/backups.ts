import { exportStudents } from "../../../../shared/practice/export/export-students.ts";
import { studentsExport } from "../../../../shared/practice/export/format.ts";
import { importFile, importResult } from "../../../../shared/practice/import/import-file.ts";
import { setItemStatus } from "../../../../shared/practice/items.ts";
import { amendSession } from "../../../../shared/practice/sessions/amend.ts";
import { testPractice, todoList } from "../../../support/practice.ts";

export const ANA = "Ana Wiśniewska";
export const BEN = "Ben Carter";

export const FACTS = {
  path: "Data Science",
  currentProject: "Customer churn model",
  sessionMinutes: "45",
  nextSession: "2027-01-05 16:30",
  meets: "Tuesdays 4:30 PM",
  deadline: "2027-01-15",
  status: "paused",
  aliases: "Ania, AW",
  email: "ana@example.com",
  rate: "40 EUR/hour",
  payer: "Acme",
  form: "programme",
  background: "Shift supervisor at a café.\n\n## Goals\n\n- A job by June\n\nPath: undecided at first",
};

const FIRST_NOTES = String.raw`## Topics

- Read https://example.com/a_b?c=1, __init__.py and C:\Users\ana\.env
    - 2*3*4 [#depth=3]

## Progress

- Customer churn model: 40% (Baseline)

## Action items

- [ ] Ana: Finish the C++ exercises (due 2026-12-20)
- [ ] Mentor: Send the rubric
- [ ] Reading: chapter four

## Private

- [ ] Mentor: Ask about the night shifts`;

/** Ana has every fact, and sessions with every detail. Ben has a name and one session. */
export async function busyPractice(mentor = testPractice()) {
  const ana = await mentor.add(ANA, FACTS);
  await mentor.add(BEN);
  const first = await mentor.writeUp(ANA, "2026-12-02", FIRST_NOTES);
  await amendSession(await mentor.open(), first, { charge: "17.50", minutes: 50, sent: true });
  const run = await mentor.draft(ANA, "2026-12-09 16:30");
  const notes = run.notes.replace(/\[ \](?=.*Send the rubric)/, "[x]");
  const second = (await mentor.approve(run, { notes: `${notes}\n\n## More\n\n- [ ] Book the assessment` })).sessionId;
  await mentor.writeUp(ANA, "2026-12-09 09:00", todoList("Redo the query"));
  await mentor.approve(await mentor.draft(ANA, "2026-12-16", { attendance: "no-show", transcript: undefined }));
  await mentor.writeUp(BEN, "2026-12-03", todoList("Install Docker"));
  const { items } = await mentor.show(ANA);
  await setItemStatus(await mentor.open(), [items.find(({ text }) => text === "Redo the query").id], "dropped");
  return { ...mentor, ana, first, second };
}

/** As it is read back from a file. */
export const backUp = async (mentor, student?: string) =>
  studentsExport.parse(JSON.parse(JSON.stringify(await exportStudents(await mentor.open(), student))));

export const bytesOf = (data) => Buffer.from(JSON.stringify(data, null, 2));

export const restore = async (mentor, data, options = {}) =>
  importResult.parse(await importFile(await mentor.open(), Buffer.isBuffer(data) ? data : bytesOf(data), options));

/** Everything but sessions' ids and revisions, which belong to a store. An item names its session by its place. */
export const comparable = ({ students }) =>
  students
    .toSorted((a, b) => a.id.localeCompare(b.id))
    .map(({ sessions, items, ...student }) => ({
      ...student,
      sessions: sessions.map(({ id: _id, revision: _revision, savedBy: _savedBy, ...session }) => session),
      items: items.map((item) => ({ ...item, sessionId: sessions.findIndex(({ id }) => id === item.sessionId) })),
    }));

export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
