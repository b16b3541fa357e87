import { AppError, type Notice } from "../../base/errors.ts";
import { fold, foldedWords } from "../../base/text.ts";
import { findItem, itemsOf } from "../../students/items.ts";
import { legacyUntilFor, withoutLegacy } from "../../students/legacy.ts";
import { withoutFactChanges } from "../../students/notes/fact-changes.ts";
import { EARLIER_ITEMS_TITLE, type ItemLine, isItem, type NoteLine, toBlock } from "../../students/notes/lines.ts";
import { splitLines } from "../../students/notes/sections.ts";
import { billingOf } from "../../students/rate.ts";
import { contentOf, type SessionContent } from "../../students/session.ts";
import type { StudentRef } from "../../students/store.ts";
import { type Practice, studentNamed } from "../practice.ts";
import {
  afterChange,
  assertSlotIsFree,
  type ChangedSession,
  type FoundSession,
  findSession,
  viewAfterChange,
} from "./find.ts";
import { factsLeftWarning } from "./withdraw.ts";

const EARLIER_ITEMS = new RegExp(`^${fold(EARLIER_ITEMS_TITLE)}$`);

/** Gives a session that was saved for the wrong student to the right one, with the items that were agreed in it. */
export async function moveSession(
  practice: Practice,
  id: string,
  sought: string,
  revision?: string,
): Promise<ChangedSession> {
  const { store, services, today } = practice;
  const found = await findSession(practice, id, { revision });
  const { student: from, session } = found;
  const to = await studentNamed(practice, sought);
  if (to.id === from.id)
    throw new AppError("invalid_request", `This session is already ${to.name}'s. Name another student.`);
  const [{ facts }, { sessions }] = await Promise.all([store.student(to), store.sessions(to, { reread: "overview" })]);
  // A copy with the same key is what an interrupted move left, and the store finishes that.
  const theirs = sessions.filter(({ savedBy }) => !savedBy.some((key) => session.savedBy.includes(key)));
  assertSlotIsFree(to, theirs, session.when);

  const next: SessionContent = {
    ...contentOf(session),
    ...billingOf(facts, services.mentor.currency),
    // A charge is an amount of the currency that it was set in, whoever the student is.
    ...(session.charge !== undefined && { currency: session.currency }),
    lines: linesFor(to, found, today),
    report: session.report?.map((saved) =>
      saved.kind === "next_session" || namesOnly(from, to, [saved.answer]) ? { ...saved, unconfirmed: true } : saved,
    ),
    legacy: undefined,
    legacyUntil: legacyUntilFor(theirs, session.when, today),
  };
  const moved = await store.moveSession(from, to, session, next);
  const warnings = [
    ...moved.warnings,
    ...(await removeCopies(practice, found)),
    ...namedWarning(from, to, next),
    ...factsLeftWarning(found),
    ...(await afterChange(practice, session, [from.id, to.id], { sessionChange: "moved", sessionId: moved.id })),
  ];
  return { ...(await viewAfterChange(practice, { student: to, others: theirs }, moved.id)), warnings };
}

/** What the session said about the first student's earlier items and facts must not reach the other's record. */
function linesFor(to: StudentRef, { session, others }: FoundSession, today: string): NoteLine[] {
  const all = [...others, session];
  const items = itemsOf(all, { today });
  const earlier = splitLines(session.lines, EARLIER_ITEMS).inside;

  function isAboutEarlierItem(line: NoteLine): boolean {
    if (!isItem(line)) return false;
    if (line.copy || (line.legacy && (line.since || earlier.includes(line)))) return true;
    return line.status !== "open" && (findItem(items, line.id)?.sessionId ?? session.id) !== session.id;
  }

  const moving = new Set(withoutFactChanges(session.lines).filter((line) => !isAboutEarlierItem(line)));
  const [heading, ...listed] = earlier;
  if (heading && !listed.some((line) => moving.has(line))) moving.delete(heading);
  const isMoving = session.lines.map((line) => moving.has(line));
  const settled = withoutLegacy(all, { today }).find(({ id }) => id === session.id)?.lines ?? [];
  return settled
    .filter((_, at) => isMoving[at])
    .map((line) =>
      isItem(line) && line.owner === "student" && line.ownerLabel ? { ...line, ownerLabel: to.name } : line,
    );
}

/** The first student's later notes list the moved items as still open. They are the other student's now. */
async function removeCopies({ store }: Practice, { student, session, others }: FoundSession): Promise<Notice[]> {
  const moved = new Set(session.lines.flatMap((line) => (isItem(line) && !line.copy ? line.id : [])));
  const isCopy = (line: NoteLine): line is ItemLine => isItem(line) && !!line.copy && moved.has(line.id);
  const isStale = (line: NoteLine): boolean => isCopy(line) && line.status === "open";
  // A line that closed one stays, so that moving the session back closes it again.
  const left = new Set(others.filter(({ lines }) => lines.some((line) => isCopy(line) && !isStale(line))));
  for (const other of others.filter(({ lines }) => lines.some(isStale))) {
    const lines = other.lines.filter((line) => !isStale(line));
    await store.changeSession(student, other, { ...contentOf(other), lines }).catch((error: unknown) => {
      if (!(error instanceof AppError)) throw error;
      left.add(other);
    });
  }
  return [...left].map(({ id, when }) => ({
    code: "copies_left",
    message: `${student.name}'s notes of ${when.date} (${id}) still list items of the moved session. They no longer count; correct those notes to remove them.`,
  }));
}

/** Whether the texts have a part of `from`'s name that is not also in `to`'s. */
function namesOnly(from: StudentRef, to: StudentRef, texts: string[]): boolean {
  const words = new Set(texts.flatMap((text) => foldedWords(text.replace(/['’]s\b/g, ""))));
  const shared = foldedWords(to.name);
  return foldedWords(from.name).some((word) => word.length > 2 && words.has(word) && !shared.includes(word));
}

function namedWarning(from: StudentRef, to: StudentRef, { lines, report = [] }: SessionContent): Notice[] {
  const texts = [...lines.map((line) => toBlock(line).text), ...report.map(({ answer }) => answer)];
  if (!namesOnly(from, to, texts)) return [];
  return [
    {
      code: "other_student",
      message: `The notes or the report still name ${from.name}. Correct them if that is wrong.`,
    },
  ];
}
