// What the open items should be, by the rules in docs/record.md. It shares no code with the product, and knows an item
// only by its text.

export type ModelSession = {
  id: string;
  student: string;
  date: string;
  /** The items that were agreed here, and whether each is closed here. */
  agreed: Map<string, boolean>;
  /** Other sessions' items that these notes close. */
  closes: Set<string>;
};

export type Notes = { agreed: string[]; closes: string[] };

export function itemsModel() {
  const sessions: ModelSession[] = [];
  const of = (student: string) => sessions.filter((session) => session.student === student);
  const on = (student: string, date: string) => of(student).find((session) => session.date === date);

  return {
    sessions,
    on,

    open: (student: string): string[] =>
      of(student)
        .flatMap(({ agreed }) => [...agreed].flatMap(([text, isClosed]) => (isClosed ? [] : text)))
        .filter((text) => !of(student).some(({ closes }) => closes.has(text)))
        .sort(),

    approve(id: string, student: string, date: string, notes: Notes, replace: boolean) {
      if (!on(student, date)) sessions.push({ id, student, date, agreed: new Map(), closes: new Set() });
      const session = on(student, date);
      const before = session.agreed;
      if (replace) Object.assign(session, { agreed: new Map(), closes: new Set() });
      for (const text of notes.agreed) session.agreed.set(text, before.get(text) ?? false);
      for (const text of notes.closes) session.closes.add(text);
    },

    /** What ticking, unticking or deleting an item's line in a session's notes does. */
    editLine(session: ModelSession, text: string, edit: "tick" | "untick" | "delete") {
      session.closes.delete(text);
      if (edit === "delete") session.agreed.delete(text);
      else if (session.agreed.has(text)) session.agreed.set(text, edit === "tick");
      else if (edit === "tick") session.closes.add(text);
    },

    move(session: ModelSession, student: string, id: string) {
      Object.assign(session, { id, student, closes: new Set() });
    },

    withdraw: (session: ModelSession) => sessions.splice(sessions.indexOf(session), 1),

    close(session: ModelSession, text: string) {
      session.agreed.set(text, true);
    },

    reopen(session: ModelSession, text: string) {
      session.agreed.set(text, false);
      for (const { closes } of of(session.student)) closes.delete(text);
    },
  };
}
