import * as z from "zod";
import { formatWhen, isSameSession } from "../../base/dates.ts";
import { collapseSpace } from "../../base/text.ts";
import { isItem, toBlock } from "../../students/notes/lines.ts";
import type { Session, SessionContent } from "../../students/session.ts";
import type { SessionInFile } from "./read-export.ts";
import { copyFinder, wasApproved } from "./session-keys.ts";

// Decides what an import does with each of one student's sessions. Nothing that is stored is ever replaced.

export const leftReason = z.enum(["changed", "moved", "date_taken", "too_large"]);
export type LeftReason = z.output<typeof leftReason>;

/**
 * `add` makes a session of its own. `add_below` goes below notes that were written by hand, as an approval would.
 * `finish` repeats a save that was cut off.
 */
export type SessionStep = { session: SessionInFile } & (
  | { action: "add" | "add_below" | "unchanged" }
  | { action: "finish"; stored: Session }
  | { action: "leave"; reason: LeftReason; stored: Session }
);

export function planSessions(
  inFile: readonly SessionInFile[],
  stored: readonly Session[],
  keyOf: (session: SessionInFile) => string,
): SessionStep[] {
  const copies = pairUp(inFile, stored, keyOf);
  const paired = new Set(copies.values());
  const others = stored.filter((each) => !paired.has(each));
  const addedTo = new Set<Session>();

  return inFile.map((session): SessionStep => {
    const copy = copies.get(session);
    if (copy) {
      if (comparable(copy) === comparable(session)) return { session, action: "unchanged" };
      const isCutOff =
        copy.incomplete &&
        copy.savedBy.includes(keyOf(session)) &&
        isSameSession(copy.when, session.when) &&
        !hasLastLine(copy, session);
      return isCutOff
        ? { session, action: "finish", stored: copy }
        : { session, action: "leave", reason: "changed", stored: copy };
    }
    const [taken, another] = others.filter(({ when }) => isSameSession(when, session.when));
    if (!taken || addedTo.has(taken)) return { session, action: "add" };
    // Two sets of hand-written notes for one date may well be the same notes.
    const mayAddBelow = !another && taken.savedBy.length === 0 && (wasApproved(session) || taken.lines.length === 0);
    if (!mayAddBelow) return { session, action: "leave", reason: "date_taken", stored: taken };
    addedTo.add(taken);
    return { session, action: "add_below" };
  });
}

/** Each session's stored copy. Pages that were duplicated in Notion share a key, so the surest pairs are made first. */
function pairUp(
  inFile: readonly SessionInFile[],
  stored: readonly Session[],
  keyOf: (session: SessionInFile) => string,
): Map<SessionInFile, Session> {
  const copiesOf = copyFinder(stored);
  const pairs = new Map<SessionInFile, Session>();
  const free = new Set(stored);
  const rules: ((session: SessionInFile, copy: Session) => boolean)[] = [
    (session, copy) => copy.id === session.id,
    (session, copy) => comparable(copy) === comparable(session),
    (session, copy) => copy.savedBy.includes(keyOf(session)),
    () => true,
  ];
  for (const fits of rules) {
    for (const session of inFile.filter((each) => !pairs.has(each))) {
      const copy = copiesOf(session).find((each) => free.has(each) && fits(session, each));
      if (copy && free.delete(copy)) pairs.set(session, copy);
    }
  }
  return pairs;
}

const textsOf = ({ lines }: SessionContent): string[] => lines.map((line) => collapseSpace(toBlock(line).text));

const hasLastLine = (copy: Session, session: SessionInFile): boolean =>
  copy.lines.length >= session.lines.length && textsOf(copy).at(-1) === textsOf(session).at(-1);

/** What a mentor would notice, without the bookkeeping and the spacing in which stores may differ. */
function comparable(session: SessionContent): string {
  const { when, attendance, minutes, rate, currency, payer, charge, report = [], reportSentAt, lines } = session;
  const details = [formatWhen(when), attendance, minutes, rate, currency, payer, charge, reportSentAt];
  const answers = report.map(({ id, answer }) => [id, collapseSpace(answer)]);
  const items = lines.filter(isItem).map(({ id, owner, status }) => [id, owner, status]);
  return JSON.stringify([details, answers, textsOf(session), items]);
}
