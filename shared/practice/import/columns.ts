import * as z from "zod";
import { collapseSpace, fold } from "../../base/text.ts";
import { FACT_NAMES, factNamed } from "../../students/facts.ts";
import { quote } from "./errors.ts";

// What each column of a roster is taken for, from its heading.

/** The fields that are not facts. `time` completes `meets`, and `currency` completes `rate`. */
const OTHER_FIELDS = ["id", "name", "firstName", "middleName", "lastName", "background", "time", "currency"] as const;
const field = z.enum([...OTHER_FIELDS, ...FACT_NAMES]);
export type Field = z.output<typeof field>;

export const rosterColumn = z.object({
  /** Counted from 1. */
  number: z.number(),
  heading: z.string(),
  /** What the column was taken for. Absent if it was left out. */
  field: field.optional(),
  /** Why it was left out. */
  reason: z.string().optional(),
});
export type Column = z.output<typeof rosterColumn>;

/** Besides the facts' own labels. Where two columns give one field, the heading that is listed first wins. */
const HEADINGS: Record<Field, string> = {
  id: "student id, id, mentor desk id",
  name: "full name, name, names, display name, name and surname, first and last name, student, students, mentee, mentees, learner, learners, client, clients, pupil, pupils, tutee, coachee, nom, nombre, nome, naam",
  firstName: "first name, given name, given names, forename, forenames, first, prenom, vorname, voornaam, imie",
  middleName: "middle name, middle names",
  lastName:
    "last name, surname, family name, last, nachname, apellido, apellidos, cognome, sobrenome, achternaam, nazwisko",
  background: "background, bio, about, goals, goal",
  time: "time, start time, session time, lesson time",
  currency: "currency",
  path: "track, course, programme, program, pathway, subject, curriculum",
  currentProject: "project, current module, module",
  sessionMinutes:
    "minutes, mins, min, session minutes, lesson length, session duration, lesson duration, length, duration",
  nextSession: "next lesson, next meeting, next call, next session date",
  meets:
    "slot, weekly slot, regular slot, time slot, session slot, schedule, day and time, day time, meeting time, when, day, days, weekday, session day, lesson day",
  deadline: "due date, project due date, project due, due, deadline date, target date",
  status: "",
  aliases: "nickname, nicknames, preferred name, known as, also known as, aka, goes by, other names, zoom name",
  email: "mail, e mail address, contact email, courriel, correo",
  rate: "session rate, lesson rate, price, fee, session price, session fee",
  payer: "funding, paid by, funded by, funder, bill to, billed to, sponsor",
  form: "report form",
};

const unspaced = (text: string): string => fold(text).replaceAll(" ", "");
const BY_HEADING = new Map(
  field.options.flatMap((each) =>
    HEADINGS[each]
      .split(",")
      .filter(Boolean)
      .map((heading, at) => [unspaced(heading), { field: each, rank: at + 1 }] as const),
  ),
);

/** "Rate (£)", "Hourly rate", "Price per session" and "Length in hours" carry a unit, which `cells.ts` reads. */
const UNIT =
  /[([][^)\]]*[)\]]?|\bhourly\b|(?:\bper |\/ ?)(?:h|hr|hour|session|lesson)\b|(?<=\S )(?:in )?(?:hours|hrs|mins?|minutes|eur|gbp|usd)$/gi;
const WHOSE = /^(?:student|mentee|learner|client|pupil)s? /;
/** "Email (parent)" is not the student's. */
const SOMEBODY_ELSE = /\b(?:parent|guardian|mother|father|mentor|tutor|teacher|manager|emergency)s?\b/;

function meaningOf(heading: string): { field: Field; rank: number } | undefined {
  if (heading.length > 80) return undefined;
  const bare = heading
    .normalize("NFKC")
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
    .replace(UNIT, " ");
  for (const words of [
    fold(heading),
    ...(SOMEBODY_ELSE.test(fold(heading)) ? [] : [fold(bare), fold(bare).replace(WHOSE, "")]),
  ]) {
    const fact = factNamed(words);
    const meaning = fact ? { field: fact, rank: 0 } : BY_HEADING.get(unspaced(words));
    if (meaning) return meaning;
  }
  return undefined;
}

export const fieldOf = (heading: string): Field | undefined => meaningOf(heading)?.field;

export const fieldsIn = (headings: readonly string[]): Set<Field> =>
  new Set(headings.flatMap((heading) => fieldOf(heading) ?? []));

export const hasName = (headings: readonly string[]): boolean =>
  headings.map(fieldOf).some((each) => each === "name" || each === "firstName");

/** Every column that has a heading or a value. `valuesIn` gives the cells of a column that are not empty. */
export function readColumns(headings: readonly string[], valuesIn: (index: number) => string[]): Column[] {
  const candidates = headings
    .map((heading, index) => ({
      heading: collapseSpace(heading),
      index,
      values: valuesIn(index),
      ...meaningOf(heading),
    }))
    .filter(({ heading, values }) => heading || values.length > 0);
  const byPreference = candidates.toSorted(
    (a, b) => Number(b.values.length > 0) - Number(a.values.length > 0) || (a.rank ?? 0) - (b.rank ?? 0),
  );
  const columnFor = (wanted: Field) => byPreference.find((each) => each.field === wanted);

  function whyLeftOut(column: (typeof candidates)[number]): string | undefined {
    const { heading, field, values } = column;
    if (!heading) return "It has no heading.";
    if (!field) {
      return /\b(?:notes?|comments?|remarks?)\b/.test(fold(heading))
        ? 'Notes may be private. To let drafts use them, call the column "Background".'
        : "No field has this name.";
    }
    const isNamePart = field === "firstName" || field === "middleName" || field === "lastName";
    const hasAllNames = columnFor("name")?.values.length && columnFor("firstName") && columnFor("lastName");
    const chosen = columnFor(isNamePart && hasAllNames ? "name" : field);
    if (chosen && chosen !== column) return `The column ${quote(chosen.heading)} is used instead.`;
    if (field === "id" && values.length > 0 && !values.some((value) => /^stu_/i.test(value))) {
      return "These are not mentor-desk's student IDs, which start with stu_.";
    }
    if (field === "currency" && !columnFor("rate")) return "There is no column of rates.";
    return undefined;
  }

  return candidates.map((column): Column => {
    const reason = whyLeftOut(column);
    const place = { number: column.index + 1, heading: column.heading };
    if (reason) return { ...place, reason };
    // With no column of days, a "Time" holds the whole slot, unless it has only times.
    if (column.field !== "time" || columnFor("meets")) return { ...place, field: column.field };
    const hasDays = column.values.some((value) => /\p{L}{3}/u.test(value));
    return hasDays ? { ...place, field: "meets" } : { ...place, reason: "There is no column of weekdays." };
  });
}
