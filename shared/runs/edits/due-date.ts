import { isCalendarDate } from "../../base/dates.ts";

/** Why a typed due date cannot be used, without a full stop. A year such as 0026 is a slip in a date field. */
export function dueDateProblem(date: string): string | undefined {
  if (!isCalendarDate(date)) return "That is not a day on the calendar";
  return date.startsWith("20") ? undefined : "The year must be from 2000 to 2099";
}
