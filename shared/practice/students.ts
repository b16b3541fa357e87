import { AppError, type Notice } from "../base/errors.ts";
import { randomRunId } from "../base/ids.ts";
import { collapseSpace, withoutControls } from "../base/text.ts";
import { assertKnownForm } from "../drafting/forms/forms.ts";
import { markBriefsOutOfDate } from "../runs/out-of-date.ts";
import { readFactChanges } from "../students/fact-values.ts";
import { FACT_NAMES, type WrittenFacts, withChanges } from "../students/facts.ts";
import { itemsOf } from "../students/items.ts";
import { namesakes, toCandidate } from "../students/match.ts";
import type { StudentChanges, StudentRef } from "../students/store.ts";
import { isIncomplete } from "../students/store.ts";
import { type Standing, standingOf } from "./attention/standing.ts";
import { type Practice, studentNamed } from "./practice.ts";
import {
  type ItemView,
  type ListedStudentView,
  type MilestoneView,
  type SessionView,
  type StudentView,
  viewOfItem,
  viewOfListed,
  viewOfMilestones,
  viewOfSessions,
  viewOfStudent,
} from "./views.ts";

export const STUDENT_FIELDS = ["name", ...FACT_NAMES, "background"] as const;

/** As typed. An empty value clears its field. */
export type StudentFields = WrittenFacts & { name?: string; background?: string };

const MAX_NAME_LENGTH = 200;
const MAX_BACKGROUND_BYTES = 100_000;

export const listStudents = async ({ store }: Practice): Promise<ListedStudentView[]> =>
  (await store.roster()).map(viewOfListed);

export type StudentDetails = StudentView & { sessions: SessionView[]; items: ItemView[]; warnings: Notice[] };

/** What is worked out from a student's record. An export leaves it out. */
export type StudentOverview = Standing & { today: string; milestones: MilestoneView[] };

/** With every session, newest first, and every item, open or closed. */
export const showStudent = async (practice: Practice, sought: string, until?: number): Promise<StudentDetails> =>
  (await showWithOverview(practice, sought, until)).details;

export async function showWithOverview(
  practice: Practice,
  sought: string,
  until?: number,
): Promise<{ details: StudentDetails; overview: StudentOverview }> {
  const { store, today } = practice;
  const student = await studentNamed(practice, sought);
  const [record, list] = await Promise.all([
    store.student(student),
    store.sessions(student, { reread: "working", until }),
  ]);
  const items = itemsOf(list.sessions, { today });
  const details: StudentDetails = {
    ...viewOfStudent(student.id, record),
    sessions: viewOfSessions(student.id, list.sessions),
    items: items.map((item) => viewOfItem(student.id, item)),
    warnings: [
      ...record.warnings,
      ...(record.incomplete || isIncomplete(list) ? [incompleteWarning(record.name)] : []),
      ...(list.unread > 0 ? [STILL_READING] : []),
    ],
  };
  // An unread session may be the latest, or close an item.
  const standing =
    list.unread > 0
      ? { attention: [] }
      : await standingOf(practice, { id: student.id, facts: record.facts, sessions: list.sessions }, items);
  return { details, overview: { ...standing, today, milestones: viewOfMilestones(list.sessions) } };
}

export const incompleteWarning = (name: string): Notice => ({
  code: "incomplete",
  message: `Part of ${name}'s record could not be read, so something may be missing. Run mentor doctor.`,
});

export const STILL_READING: Notice = {
  code: "partial",
  message: "Not every session has been read yet, so this is only part of the answer. Ask again for more.",
};

type Changed = StudentView & { warnings: Notice[] };

/** `allowNamesake` lifts the `student_exists` guard. */
export async function addStudent(
  practice: Practice,
  fields: StudentFields & { name: string },
  { allowNamesake = false } = {},
): Promise<Changed> {
  const { name = fields.name, facts, background = "" } = readFields(practice, fields);
  if (!allowNamesake) await assertNameIsFree(practice, name);
  const student = await practice.store.addStudent({
    key: randomRunId(),
    name,
    facts: withChanges({}, facts),
    background,
  });
  return { ...viewOfStudent(student.id, await practice.store.student(student)), warnings: [] };
}

export async function changeStudent(
  practice: Practice,
  sought: string,
  fields: StudentFields,
  { revision, allowNamesake }: { revision?: string; allowNamesake?: boolean } = {},
): Promise<Changed> {
  const { store, services } = practice;
  const changes = readFields(practice, fields);
  if (STUDENT_FIELDS.every((field) => fields[field] === undefined)) {
    throw new AppError("invalid_request", `Say what to change. The fields are: ${STUDENT_FIELDS.join(", ")}.`);
  }
  const student = await studentNamed(practice, sought);
  if (changes.name && changes.name !== student.name && !allowNamesake)
    await assertNameIsFree(practice, changes.name, student);
  await store.changeStudent(student, changes, revision);
  const warnings = await markBriefsOutOfDate(services, student.id);
  return { ...viewOfStudent(student.id, await store.student(student)), warnings };
}

/** Throws for the first field that cannot be read, before anything is written. */
function readFields({ at, services }: Practice, fields: StudentFields): StudentChanges {
  const unknown = Object.keys(fields).find((key) => !STUDENT_FIELDS.some((field) => field === key));
  if (unknown !== undefined) {
    throw new AppError(
      "invalid_request",
      `There is no field "${unknown.slice(0, 60)}". The fields are: ${STUDENT_FIELDS.join(", ")}.`,
    );
  }
  const name = fields.name === undefined ? undefined : collapseSpace(withoutControls(fields.name));
  if (name !== undefined && (!/[\p{L}\p{N}]/u.test(name) || name.length > MAX_NAME_LENGTH)) {
    throw new AppError("invalid_request", `A student needs a name, of at most ${MAX_NAME_LENGTH} characters.`);
  }
  const background = fields.background === undefined ? undefined : withoutControls(fields.background).trim();
  if (Buffer.byteLength(background ?? "") > MAX_BACKGROUND_BYTES) {
    throw new AppError("too_large", "The background is over 100 KB. Shorten it.");
  }
  const facts = readFactChanges(fields, at);
  assertKnownForm(services.prompts, facts.form);
  return { name, facts, background };
}

async function assertNameIsFree({ store }: Practice, name: string, self?: StudentRef): Promise<void> {
  const taken = namesakes(await store.roster(), name).filter(({ id }) => id !== self?.id);
  if (!taken[0]) return;
  throw new AppError(
    "student_exists",
    `${taken[0].name} is already a student. Allow student_exists if this is someone else.`,
    {
      candidates: taken.map(toCandidate),
    },
  );
}
