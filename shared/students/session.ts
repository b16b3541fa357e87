import * as z from "zod";
import { ATTENDANCES } from "../base/names.ts";
import { whenSchema } from "../base/schemas.ts";
import { sha256 } from "../base/text.ts";
import { type MilestoneLine, noteLine } from "./notes/lines.ts";

export const reportAnswer = z.object({
  id: z.string(),
  question: z.string(),
  answer: z.string(),
  kind: z.string().describe("Its question's kind. A recap uses only the answer of kind `message`.").optional(),
  forStudent: z.literal(false).describe("The student is not meant to read it.").optional(),
  unconfirmed: z
    .literal(true)
    .describe("It may be wrong, and nobody has checked it. A new answer clears this.")
    .optional(),
});
export type SavedAnswer = z.output<typeof reportAnswer>;

/** Everything that is kept of one session, by every store. It is a stored format: a change needs a migration. */
export const sessionContent = z.object({
  /** In the mentor's time zone. */
  when: whenSchema,
  attendance: z.enum(ATTENDANCES),
  minutes: z.number().optional(),
  lines: z.array(noteLine),
  /** The student's rate, its currency and their payer, as they were at approval. */
  rate: z.string().optional(),
  currency: z.string().optional(),
  payer: z.string().optional(),
  /** An amount that the mentor set in place of the rate. */
  charge: z.number().optional(),
  /** No prompt reads it. */
  report: z.array(reportAnswer).optional(),
  /** ISO 8601. */
  reportSentAt: z.string().optional(),
  /** The key of each save that is part of this session: a run's id, or an import's. */
  savedBy: z.array(z.string()),
  /** Set if it has notes that format 1 saved, or that were written by hand. See `legacy.ts`. */
  legacy: z.object({ wasApproved: z.boolean(), statesAttendance: z.boolean() }).optional(),
  /** The last date to which format 1's rule for open items applies. See `legacy.ts`. */
  legacyUntil: z.string().optional(),
});
export type SessionContent = z.output<typeof sessionContent>;

export type Session = SessionContent & {
  id: string;
  /** Changes whenever the content does. */
  revision: string;
  /** Orders the sessions of one day that have no time. */
  createdAt: number;
  /** Part of it could not be read. */
  incomplete?: true;
};

/** The same `seed` always names the same session. */
export const sessionIdOf = (seed: string): string => `ses_${sha256(`session ${seed}`).slice(0, 16)}`;

/** Only the content's own fields, in a fixed order. */
export const contentOf = (session: SessionContent): SessionContent => sessionContent.parse(session);

export const revisionOf = (session: SessionContent): string => sha256(JSON.stringify(contentOf(session))).slice(0, 16);

export function oldestFirst<Dated extends Pick<Session, "when" | "createdAt">>(sessions: readonly Dated[]): Dated[] {
  // If any session of a day has no time, that whole day is sorted by creation. Mixing the two would be inconsistent.
  const untimedDays = new Set(sessions.filter(({ when }) => !when.time).map(({ when }) => when.date));
  const slot = ({ when }: Dated): string => (untimedDays.has(when.date) ? when.date : `${when.date} ${when.time}`);
  return sessions.toSorted((a, b) => slot(a).localeCompare(slot(b)) || a.createdAt - b.createdAt);
}

/** A session that was held and has notes other than headings. An empty page that was made in advance is not one. */
export const hasNotes = ({ attendance, lines }: SessionContent): boolean =>
  attendance === "held" && lines.some(({ kind }) => kind !== "heading");

/** A later save's notes go below the earlier ones, and its details win where it has any. */
export function mergeSessions(earlier: SessionContent, later: SessionContent): SessionContent {
  const stated = Object.entries(contentOf(later)).filter(([, value]) => value !== undefined);
  return {
    ...contentOf(earlier),
    ...Object.fromEntries(stated),
    when: earlier.when,
    // A no-show in the evening does not undo the morning's session.
    attendance: earlier.attendance === "held" && earlier.savedBy.length > 0 ? "held" : later.attendance,
    lines: [...earlier.lines, ...later.lines],
    savedBy: [...earlier.savedBy, ...later.savedBy],
  };
}

export const milestoneIn = ({ lines }: SessionContent): MilestoneLine | undefined =>
  lines.findLast((line) => line.kind === "milestone");
