import { DAY, MINUTE, SECOND } from "../../base/clock.ts";
import { addDays, formatWhen, whenAt } from "../../base/dates.ts";
import { AppError } from "../../base/errors.ts";
import { sha256 } from "../../base/text.ts";
import { CALENDAR_WINS_WITHIN_DAYS, LOOK_AHEAD_DAYS } from "../../students/booked.ts";
import type { Feed } from "../../students/calendar/feed.ts";
import type { SessionSearch } from "../../students/calendar/read-sessions.ts";
import type { Calendar, CalendarContent } from "../../students/calendar/sessions.ts";
import type { RosterEntry, StudentStore } from "../../students/store.ts";
import type { Services } from "../services.ts";
import { type CalendarCopy, onlyStudents, readCopy, storeCopy } from "./calendar-copy.ts";
import { noteFacts, OWED_FOR_DAYS } from "./history.ts";
import { readBookings } from "./record.ts";

const FRESH_FOR_MS = 5 * MINUTE;
/** A feed that is down costs one wait, and not one for each page. It is shorter than the schedule's first retry. */
const RETRY_AFTER_MS = 30 * SECOND;
const COPY_KEPT_MS = 30 * DAY;

const NOTHING: CalendarContent = { sessions: [], calledOff: [], doubts: [] };

export type CalendarRequest = {
  /** The first and last day needed. The last 90 days and the next 240 are always there. */
  days?: readonly [string, string];
  /** Fetch the feed even if it was fetched a moment ago. */
  fresh?: boolean;
  signal?: AbortSignal;
};

/**
 * The students' sessions in the mentor's calendar, or undefined if none is set. A feed that cannot be read does not
 * throw: see `failure`. Pass the result to `sessionsOn` or `sessionsAround` in students/calendar/sessions.ts.
 */
export async function readCalendar(
  services: Services,
  store: Pick<StudentStore, "roster">,
  { days, fresh = false, signal }: CalendarRequest = {},
): Promise<Calendar | undefined> {
  const feed = await services.calendar?.().catch(expected);
  if (!feed) return undefined;
  const roster = await withContacts(services, await store.roster());
  const { clock, timeZone, mentor } = services;
  const now = clock.now();
  const today = whenAt(now, timeZone).date;
  const usual = [addDays(today, -OWED_FOR_DAYS), addDays(today, LOOK_AHEAD_DAYS)] as const;
  const [first = today, ...later] = [...usual, ...(days ?? [])].sort();
  const last = later.at(-1) ?? today;
  const isUsual = first === usual[0] && last === usual[1];
  const search: SessionSearch = {
    roster,
    mentorNames: mentor.names,
    timeZone,
    days: [addDays(first, -CALENDAR_WINS_WITHIN_DAYS), addDays(last, CALENDAR_WINS_WITHIN_DAYS)],
  };

  const key = isUsual ? "usual" : "other-days";
  const stored = await readCopy(services, key);
  let copy = stored.copy;
  if (feed instanceof AppError) return toCalendar(services, roster, copy?.read, feed);
  const source = sha256(`${feed.id} ${timeZone}`);
  const asked = sha256(JSON.stringify([source, feed.version, search]));
  const age = copy?.asked === asked ? now - copy.triedAt : Infinity;
  if (!copy || fresh || age < 0 || age >= (copy.error ? RETRY_AFTER_MS : FRESH_FOR_MS)) {
    const result = await fetchOnce(feed, search, asked, signal);
    const before = copy?.source === source ? copy.read : undefined;
    const outcome =
      result instanceof AppError
        ? { read: before, error: { code: result.code, message: result.message } }
        : { read: { at: now, content: result } };
    copy = { v: 2, source, asked, triedAt: now, ...outcome };
    await storeCopy(services, key, copy, {
      revision: stored.revision,
      expiresAt: (copy.read?.at ?? now) + COPY_KEPT_MS,
    });
  }
  return toCalendar(services, roster, copy.read, copy.error);
}

/** The same, from the feed and the students' records as they are now. On Notion it reads every student's page. */
export async function readFreshCalendar(
  services: Services,
  store: StudentStore,
  signal: AbortSignal,
): Promise<Calendar | undefined> {
  if (services.profile === "notion" && (await services.calendar?.().catch(() => undefined))) {
    for (const student of await store.roster()) {
      // The caller reports a student who cannot be read.
      const record = await store.student(student).catch(() => undefined);
      if (record) await noteFacts(services, store, student, { facts: record.facts }).catch(expected);
    }
  }
  return readCalendar(services, store, { fresh: true, signal });
}

function expected(error: unknown): AppError {
  if (error instanceof AppError) return error;
  throw error;
}

const fetching = new Map<string, Promise<CalendarContent | AppError>>();

/** The requests of one page share a fetch, unless a caller may stop it. */
function fetchOnce(
  feed: Feed,
  search: SessionSearch,
  asked: string,
  signal?: AbortSignal,
): Promise<CalendarContent | AppError> {
  async function fetchSessions(): Promise<CalendarContent | AppError> {
    const { readSessions } = await import("../../students/calendar/read-sessions.ts");
    const content = feed.load(signal).then((bytes) => readSessions(bytes, search));
    return content.catch((error: unknown) => {
      signal?.throwIfAborted();
      return expected(error);
    });
  }
  if (signal) return fetchSessions();
  const shared = fetching.get(asked) ?? fetchSessions().finally(() => fetching.delete(asked));
  fetching.set(asked, shared);
  return shared;
}

/** Notion's roster may tell only names, and reading every page would take minutes. The rest is as it was last seen. */
async function withContacts(services: Services, roster: RosterEntry[]): Promise<SessionSearch["roster"]> {
  const students = roster.map(async ({ id, name, facts }) => {
    const seen = services.profile === "notion" ? await readBookings(services, id).catch(() => undefined) : undefined;
    const { email, aliases, path, currentProject, status } = { ...seen?.contact, ...facts };
    return { id, name, facts: { email, aliases, path, currentProject, status } };
  });
  return (await Promise.all(students)).sort((a, b) => a.id.localeCompare(b.id));
}

function toCalendar(
  { timeZone }: Services,
  roster: SessionSearch["roster"],
  read: CalendarCopy["read"],
  error: CalendarCopy["error"],
): Calendar {
  const ids = new Set(roster.map(({ id }) => id));
  const content = onlyStudents(read?.content ?? NOTHING, (id) => ids.has(id));
  if (!error) return content;
  const meanwhile = read
    ? `Its sessions are as they were on ${formatWhen(whenAt(read.at, timeZone))}.`
    : "Only typed slots are used meanwhile.";
  const warning = { code: "calendar_unread", message: `${error.message} ${meanwhile}` };
  return { ...content, failure: { code: error.code, warning } };
}
