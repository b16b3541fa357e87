import { groupBy } from "../../base/group-by.ts";
import { nameKey } from "../../students/match.ts";
import type { RosterEntry } from "../../students/store.ts";
import type { RosterRow } from "./cells.ts";
import { badLine, quote } from "./errors.ts";
import { emailKey } from "./read-roster.ts";

// Decides which stored student each row is. It never guesses between two.

type Named = { name: string };

function lookupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string | undefined): (key?: string) => Item[] {
  const groups = groupBy(items, keyOf);
  return (key) => (key === undefined ? [] : (groups.get(key) ?? []));
}

function byName<Item extends Named>(items: readonly Item[]): (named: Named) => Item[] {
  const withKey = lookupBy(items, ({ name }) => nameKey(name));
  return ({ name }) => withKey(nameKey(name));
}

/**
 * The students whose email could change a match, and is not in the store's roster. Reading one may cost a request, so
 * a student whom exactly one row names is not among them.
 */
export function emailsNeeded(rows: readonly RosterRow[], stored: readonly RosterEntry[]): RosterEntry[] {
  const [rowsNamed, storedNamed] = [byName(rows), byName(stored)];
  const withEmail = rows.filter((row) => !row.id && emailKey(row));
  const mayBeRenamed = withEmail.some((row) => storedNamed(row).length === 0);
  return stored.filter((student) => {
    if (emailKey(student) || withEmail.length === 0) return false;
    const naming = rowsNamed(student).length;
    return naming === 0 ? mayBeRenamed : naming > 1 || storedNamed(student).length > 1;
  });
}

/** Matches by student ID, then email, then name. A row that is not in the result is a new student. */
export function matchRows(rows: readonly RosterRow[], stored: readonly RosterEntry[]): Map<RosterRow, RosterEntry> {
  const [rowsNamed, storedNamed] = [byName(rows), byName(stored)];
  const [rowsWithEmail, storedWithEmail] = [lookupBy(rows, emailKey), lookupBy(stored, emailKey)];
  const storedWithId = lookupBy(stored, ({ id }) => id);
  const matches = new Map<RosterRow, RosterEntry>();
  const taken = new Set<RosterEntry>();
  const free = (students: RosterEntry[]): RosterEntry[] => students.filter((student) => !taken.has(student));
  const unclear = (row: RosterRow, what: string) =>
    badLine(row.line, `${what}. Add an "ID" column, with the student ID from \`mentor students\`.`);

  function matchBy(candidatesFor: (row: RosterRow) => RosterEntry[]): void {
    for (const row of rows.filter((each) => !matches.has(each))) {
      const [student, ...more] = free(candidatesFor(row));
      if (more.length > 0)
        throw unclear(row, `fits ${more.length + 1} of your students, and no email tells them apart`);
      if (!student) continue;
      matches.set(row, student);
      taken.add(student);
    }
  }

  matchBy(({ id, line }) => {
    if (id && storedWithId(id).length === 0) {
      throw badLine(
        line,
        `has the ID ${id}, which no student has. Correct it, or empty the cell to go by email and name.`,
      );
    }
    return storedWithId(id);
  });
  matchBy((row) => storedWithEmail(emailKey(row)).filter((student) => storedNamed(row).includes(student)));
  // The same email under another name is a renamed student, unless the email is shared, as a parent's is.
  matchBy((row) => {
    const [student, another] = storedWithEmail(emailKey(row));
    const isShared = another || rowsWithEmail(emailKey(row)).length > 1;
    if (!student || isShared || taken.has(student) || rowsNamed(student).length > 0) return [];
    if (free(storedNamed(row)).length === 0) return [student];
    throw unclear(row, `has the name of one student and the email of another, ${quote(student.name)}`);
  });
  matchBy((row) => {
    const namesakes = storedNamed(row);
    if (namesakes.length <= 1 && rowsNamed(row).length === 1) return namesakes;
    // Among several of one name, another email means another student.
    const possible = free(namesakes).filter((student) => !emailKey(student) || !emailKey(row));
    const rival = rowsNamed(row).find((other) => other !== row && !matches.has(other));
    if (rival && possible.length > 0)
      throw unclear(row, `and line ${rival.line} could each be your student ${quote(row.name)}`);
    return possible;
  });
  return matches;
}
