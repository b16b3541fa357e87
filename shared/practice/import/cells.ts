import type { Now } from "../../base/dates.ts";
import { AppError } from "../../base/errors.ts";
import { STUDENT_ID } from "../../base/id-patterns.ts";
import { collapseSpace, fold } from "../../base/text.ts";
import { hasNoForm } from "../../drafting/forms/forms.ts";
import { readFactChanges } from "../../students/fact-values.ts";
import { FACT_NAMES, type FactName, type StudentFacts, withChanges } from "../../students/facts.ts";
import { readRate } from "../../students/rate.ts";
import type { Column, Field } from "./columns.ts";
import { dateSpeller } from "./dates.ts";
import { badLine, inCell, quote } from "./errors.ts";
import type { Row } from "./table.ts";

// Turns a row's cells into a student. It undoes what a spreadsheet does to a value; `readFactChanges` judges the rest.

/** Holds only what the row's cells give. */
export type RosterRow = { line: number; id?: string; name: string; facts: StudentFacts; background?: string };

const MAX_NAME = 200;
const MAX_BACKGROUND = 10_000;
const NO_VALUE = /^(?:[-–—?]*|[Nn]\/[Aa]|n\.a\.|NA|NaN|NaT|NULL|null|[Nn]one|TB[ACD]|tb[acd])$/;
const FORMULA_ERROR = /^(?:#[\p{Lu}/0]+[!?]|#N\/A|#{3,}|Err:\d+)$/u;

export const hasValue = (cell: string): boolean => !NO_VALUE.test(cell);

const refuse = (message: string): never => {
  throw new AppError("invalid_request", message);
};

/** Takes all the rows, because a column as a whole shows how its dates and names are written. */
export function readRows(rows: readonly Row[], columns: readonly Column[], at: Now): RosterRow[] {
  const byField = new Map(columns.map((column) => [column.field, column]));
  const headingOf = (field: Field): string => byField.get(field)?.heading ?? "";
  const rawCell = ({ cells }: Row, field: Field): string => cells[(byField.get(field)?.number ?? 0) - 1] ?? "";
  const wholeColumn = (field: Field): string[] =>
    rows.map((row) => collapseSpace(rawCell(row, field))).filter(hasValue);
  const spellDate = {
    deadline: dateSpeller(wholeColumn("deadline")),
    nextSession: dateSpeller(wholeColumn("nextSession")),
  };
  const isSurnameFirst = wholeColumn("name").every((name) => SURNAME_FIRST.test(name) || !name.includes(" "));

  return rows.map((row) => {
    const read = <Value>(field: Field, use: (cell: string) => Value): Value | undefined =>
      inCell(row.line, headingOf(field), () => {
        const cell = rawCell(row, field);
        if (FORMULA_ERROR.test(cell)) refuse(`${quote(cell)} is a spreadsheet's error. Correct the cell or empty it.`);
        return hasValue(cell) || (field === "form" && hasNoForm(cell)) ? use(cell) : undefined;
      });
    const text = (field: Field): string => read(field, collapseSpace) ?? "";

    function respell(fact: FactName, cell: string): string {
      const plain = collapseSpace(cell.normalize("NFKC"));
      switch (fact) {
        case "deadline":
        case "nextSession":
          return spellDate[fact](plain);
        case "sessionMinutes":
          return lengthIn(withoutExponent(plain), headingOf(fact));
        case "rate":
          return rateIn(withoutExponent(plain), headingOf(fact), currency);
        case "meets":
          return `${cell} ${time}`.replace(/(\d:\d\d):00\b/g, "$1");
        case "email":
          return plain.replace(/^mailto:|^.*<(?=.*>$)|>$/gi, "");
        case "aliases":
          return cell.replaceAll("\n", ",");
        default:
          return cell;
      }
    }

    const [time, currency] = [text("time"), text("currency")];
    const main = isSurnameFirst ? text("name").replace(SURNAME_FIRST, "$2 $1") : text("name");
    const name = fullName([text("firstName"), text("middleName")], main, text("lastName"));
    if (!name) throw badLine(row.line, "has no name. Add the student's name, or remove the row.");
    if (!/\p{L}/u.test(name) || name.length > MAX_NAME || name.includes("\ufffd")) {
      throw badLine(row.line, `has ${quote(name)} where a name should be. Correct it, or remove the row.`);
    }
    const changes = FACT_NAMES.map((fact) =>
      read(fact, (cell) => readFactChanges({ [fact]: respell(fact, cell) }, at)),
    );
    const [id, background] = [read("id", idIn), read("background", backgroundIn)];
    return {
      line: row.line,
      ...(id && { id }),
      name,
      facts: withChanges({}, Object.assign({}, ...changes)),
      ...(background && { background }),
    };
  });
}

/** "Okafor, Maya", but not "Sam Reyes, Jr." */
const SURNAME_FIRST = /^([^,]+), ?(?! |(?:jr|sr|ii|iii|phd|md)\.?$)([^,]+)$/i;

/** Beside "Surname", a column called "Name" may hold the first name or the whole name. */
function fullName(before: readonly string[], main: string, after: string): string {
  const unlessInMain = (part: string): string =>
    main.includes(" ") && ` ${fold(main)} `.includes(` ${fold(part)} `) ? "" : part;
  return collapseSpace([...before.map(unlessInMain), main, unlessInMain(after)].join(" "));
}

const withoutExponent = (cell: string): string =>
  /^\d+(?:[.,]\d+)?e[+-]?\d\d?$/i.test(cell) ? String(Number(cell.replace(",", "."))) : cell;

const lengthIn = (cell: string, heading: string): string =>
  /^[\d.,]+$/.test(cell) && /\b(?:h|hrs?|hours?)\b/.test(fold(heading)) ? `${cell} hours` : cell;

/** Adds the currency and the unit that only the heading, or a column of currencies, gives. */
function rateIn(cell: string, heading: string, currencyCell: string): string {
  const rate = readRate(cell);
  if (!rate) return cell;
  const inHeading = heading
    .normalize("NFKC")
    .match(/[A-Z]{0,2}\p{Sc}|\b[A-Za-z]{3}\b/gu)
    ?.find((mark) => readRate(`1 ${mark}`));
  const currency = currencyCell || inHeading;
  const hasCurrency = rate.currency !== undefined || /\p{Sc}/u.test(cell);
  const priced = currency && !hasCurrency ? cell.replace(/^[\d.,' ]*\d/, (amount) => `${amount} ${currency}`) : cell;
  const isHourly = /\b(?:h|hr|hour|hourly)\b/.test(fold(heading.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")));
  return isHourly && rate.per === "session" && !/session|lesson/i.test(cell) ? `${priced}/hour` : priced;
}

const idIn = (cell: string): string =>
  STUDENT_ID.test(cell.toLowerCase())
    ? cell.toLowerCase()
    : refuse(`${quote(cell)} is not a student ID. Copy it from \`mentor students\`, or empty the cell.`);

const backgroundIn = (cell: string): string =>
  cell.length <= MAX_BACKGROUND ? cell : refuse(`The text is too long. Keep it to ${MAX_BACKGROUND} characters.`);
