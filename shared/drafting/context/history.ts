import { daysBetween, isSameSession, type When } from "../../base/dates.ts";
import { type Item, itemsOf } from "../../students/items.ts";
import { isItem, type MilestoneLine, type NoteLine } from "../../students/notes/lines.ts";
import { hasNotes, milestoneIn, oldestFirst, type Session } from "../../students/session.ts";
import type { Job } from "../job.ts";

/** A brief must fit a phone's screen. */
const ITEMS_IN_A_BRIEF = 10;
/** A write-up is shown more, since it can only close the items that it sees. */
const ITEMS_IN_A_WRITE_UP = 20;
const MAX_NOT_HELD = 10;
const SESSIONS_BEFORE_LAST = 3;
/** A due date this near to the session, before or after, makes an item pressing. */
const NEAR_DAYS = 14;

/** What a run may know of the sessions before its own. It holds private items only if its workflow sees them. */
export type History = {
  /** The latest held session. Its lines leave out the earlier items that were still open, which `openItems` has. */
  last?: Session;
  /** The few held sessions before it, newest first. */
  beforeLast: Session[];
  /** Later sessions that were not held, newest first. */
  notHeld: When[];
  /** Oldest first. */
  openItems: Item[];
  /** Those of `openItems` that the model is shown, in the same order. */
  shownItems: Item[];
  /** The latest milestone that was reached. */
  progress?: Omit<MilestoneLine, "kind"> & { date: string };
};

/** With `before`, it goes back to before that date. The model can move the limit back, but never forward. */
export function historyFor(job: Job, sessions: readonly Session[], before?: string): History {
  const goesBack = before !== undefined && before <= job.when.date;
  const earlier = oldestFirst(sessions).filter((session) =>
    goesBack ? session.when.date < before : isEarlier(session, job),
  );
  const items = itemsBefore(job, earlier, goesBack ? earlier : sessionsThatCanClose(job, earlier, sessions));
  const openItems = items.filter(({ status }) => status === "open");
  const lastAt = earlier.findLastIndex(hasNotes);
  const last = earlier[lastAt];
  const reached = earlier.findLast(milestoneIn);
  const milestone = reached && milestoneIn(reached);
  return {
    last: last && { ...last, lines: linesToShow(last, items) },
    beforeLast: earlier
      .filter(hasNotes)
      .slice(-1 - SESSIONS_BEFORE_LAST, -1)
      .reverse(),
    notHeld: earlier
      .slice(lastAt + 1)
      .flatMap(({ attendance, when }) => (attendance === "held" ? [] : when))
      .reverse()
      .slice(0, MAX_NOT_HELD),
    openItems,
    shownItems: mostPressing(openItems, job, last),
    progress: milestone && {
      project: milestone.project,
      name: milestone.name,
      percent: milestone.percent,
      date: reached.when.date,
    },
  };
}

/**
 * Without both times, a session of the same day may be the run's own, so it is not earlier. But a brief with no date is
 * for the next session, and approved notes show that today's is over.
 */
function isEarlier({ when, savedBy }: Session, job: Job): boolean {
  if (when.date !== job.when.date) return when.date < job.when.date;
  const time = job.when.time ?? job.askedAt;
  return (job.askedAt !== undefined && savedBy.length > 0) || (!!when.time && !!time && when.time < time);
}

/** A write-up of an old session must not offer an item that a later session has closed. A dated brief looks no further. */
function sessionsThatCanClose(job: Job, earlier: Session[], all: readonly Session[]): readonly Session[] {
  if (job.askedAt !== undefined) return all;
  // Its own session's saved notes may be about to be replaced, so what they closed is offered again.
  return job.workflow.takesTranscript ? all.filter(({ when }) => !isSameSession(when, job.when)) : earlier;
}

function itemsBefore({ when, workflow }: Job, earlier: Session[], considered: readonly Session[]): Item[] {
  const ids = new Set(earlier.map(({ id }) => id));
  return itemsOf(considered, { today: when.date, earlier }).filter(
    (item) => ids.has(item.sessionId) && (workflow.seesPrivate || !item.private),
  );
}

/** An item that is private, or no longer this student's, is left out wherever it is mentioned. */
function linesToShow({ lines }: Session, items: Item[]): NoteLine[] {
  const known = new Set(items.flatMap(({ lineIds }) => lineIds));
  return lines.filter((line) => !isItem(line) || (known.has(line.id) && !(line.status === "open" && line.since)));
}

/** First what was agreed last time, then what is due around now, then the mentor's own promises, then the newest. */
function mostPressing(items: Item[], { when, workflow }: Job, last: Session | undefined): Item[] {
  const rank = ({ sessionId, due, owner }: Item): number => {
    if (sessionId === last?.id) return 0;
    if (due && Math.abs(daysBetween(due, when.date)) <= NEAR_DAYS) return 1;
    return owner === "mentor" ? 2 : 3;
  };
  const ranked = items.toSorted((a, b) => rank(a) - rank(b) || b.since.localeCompare(a.since));
  const chosen = new Set(ranked.slice(0, workflow.takesTranscript ? ITEMS_IN_A_WRITE_UP : ITEMS_IN_A_BRIEF));
  return items.filter((item) => chosen.has(item));
}
