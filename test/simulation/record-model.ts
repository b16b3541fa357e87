import type { Student } from "./students.ts";

// What the mentor has been told is saved, kept as plainly as can be. It shares no code with the product.

export type ModelStudent = Student & { id: string; facts: object; isErased?: boolean };

export type ModelSession = {
  id?: string;
  date: string;
  /** Its notes and report carry this marker, whoever's session it is. */
  tag: string;
  student: ModelStudent;
  /** Each line is one word that no other line has. */
  remark: string;
  items: string[];
  /** Those of `items` that were ticked or dropped here. */
  closed: Set<string>;
  /** Other sessions' items that were ticked in its notes. */
  closes: Set<string>;
  minutes?: number;
  runIds: string[];
};

const WORD = /zqxn\w+/;
export const wordIn = (line: string) => WORD.exec(line)?.[0];
export const isEarlierItem = (line: string) => line.includes("(open since ");

export function openItems(sessions: ModelSession[]) {
  const isClosed = (item: string) => sessions.some(({ closed, closes }) => closed.has(item) || closes.has(item));
  return sessions.flatMap(({ items }) => items).filter((item) => !isClosed(item));
}

/** The parts of a student's record in the model, each under the invariant that it belongs to. */
export const expectedOf = ({ facts }: ModelStudent, sessions: ModelSession[]) => ({
  "sessions kept": sessions.map(({ date }) => date).sort(),
  "change stands": [
    facts,
    sessions.map(({ date, minutes, remark, items }) => [date, minutes, remark, ...items]).sort(),
  ],
  "open items": openItems(sessions).sort(),
});

/** The same, from the API's answer. */
export const shownIn = ({ sessions, items, sessionMinutes, currentProject }) => ({
  "sessions kept": sessions.map(({ date }) => date).sort(),
  "change stands": [
    { sessionMinutes, currentProject },
    sessions
      .map(({ date, minutes, notes }) => [
        date,
        minutes,
        ...notes.split("\n").flatMap((line) => (!isEarlierItem(line) && wordIn(line)) || []),
      ])
      .sort(),
  ],
  "open items": items.flatMap(({ status, text }) => (status === "open" ? text : [])).sort(),
});
