import { formatWhen, type When, weekdayOf } from "../../../shared/base/dates.ts";
import { groupBy } from "../../../shared/base/group-by.ts";
import { WEEKDAY_NAMES } from "../../../shared/base/weekdays.ts";
import { minutesText, OWED_TITLES } from "../../../shared/base/wording.ts";
import { dismissOwed, type SkipRequest, skipSessions } from "../../../shared/practice/week/change.ts";
import type { Owed, Week, WeekSession } from "../../../shared/practice/week/view.ts";
import { readWeek, type WeekRequest } from "../../../shared/practice/week/week.ts";
import type { CommandContext } from "../context.ts";
import { longRead, openRecords } from "../record/open.ts";
import { printFilledColumns, printWarnings } from "../record/print.ts";
import type { Terminal } from "../terminal.ts";

const READING = "Reading the students";

const TO_SETTLE: Record<Owed["kind"], string> = {
  "write-up": "mentor post-session --student S --date D --transcript FILE",
  draft: "mentor approve ID",
  report: "mentor sessions amend ID --sent",
  promise: "mentor items done ID",
};

/** Exits 1 if a student or the calendar could not be read. */
export async function weekCommand(
  context: CommandContext,
  options: WeekRequest & { json?: boolean; dismissed?: boolean },
): Promise<number> {
  const { terminal } = context;
  const practice = await openRecords(context, READING);
  const week = await readWeek(practice, { ...options, fresh: true }, longRead(context, practice, READING));
  if (options.json) terminal.printJson(week);
  else {
    printSessions(terminal, week);
    for (const [kind, entries] of groupBy(week.owed, ({ kind }) => kind)) {
      printOwed(terminal, OWED_TITLES[kind], entries);
      terminal.note(`To settle one: ${TO_SETTLE[kind]}`);
    }
    if (options.dismissed && week.dismissed.length > 0) printOwed(terminal, "Dismissed", week.dismissed);
  }
  printWarnings(terminal, week.warnings);
  return week.complete ? 0 : 1;
}

const dayText = (when: When): string => `${WEEKDAY_NAMES[weekdayOf(when.date)]?.slice(0, 3)} ${formatWhen(when)}`;

function printSessions(terminal: Terminal, { from, studentCount, sessions, skipped, complete }: Week): void {
  if (sessions.length > 0) {
    terminal.printHeading(`Seven days from ${dayText({ date: from })}`);
    printFilledColumns(
      terminal,
      ["WHEN", "STUDENT", "LENGTH", "STATE"],
      sessions.map((session) => [dayText(session), session.name, minutesText(session.minutes), stateText(session)]),
    );
  } else if (complete) {
    terminal.print(
      studentCount === 0
        ? 'You have no students yet. Add one with: mentor students add NAME meets="Tuesdays 4:30 PM"'
        : `No sessions are booked in the seven days from ${from}. They come from each student's meets and nextSession.`,
    );
  }
  for (const session of skipped) terminal.print(`Skipped: ${session.name}, ${dayText(session)}`);
}

function stateText({ sessionId, attendance, draftId, brief }: WeekSession): string {
  if (sessionId) return `${attendance}: ${sessionId}`;
  if (draftId) return `draft: ${draftId}`;
  if (!brief) return "";
  const state = brief.status === "completed" ? (brief.outOfDate ? " out of date" : "") : ` ${brief.status}`;
  return `brief${state}: ${brief.runId}`;
}

function printOwed(terminal: Terminal, title: string, entries: Owed[]): void {
  terminal.print("");
  terminal.printHeading(title);
  printFilledColumns(
    terminal,
    ["ID", "SESSION", "STUDENT", "DUE", "PROMISE"],
    entries.map((entry) => [entry.id, dayText(entry), entry.name, entry.due, entry.text]),
  );
}

export async function skipCommand(context: CommandContext, request: SkipRequest & { json?: boolean }): Promise<number> {
  const { terminal } = context;
  const sessions = await skipSessions(await openRecords(context, READING), request);
  const verb = request.skipped ? "Skipped" : "Put back";
  if (request.json) terminal.printJson(sessions);
  else for (const session of sessions) terminal.print(`${verb}: ${session.name}, ${dayText(session)}`);
  return 0;
}

export async function dismissCommand(
  context: CommandContext,
  ids: string[],
  options: { dismissed: boolean; student?: string; json?: boolean },
): Promise<number> {
  const { terminal } = context;
  const practice = await openRecords(context, READING);
  const entries = await dismissOwed(practice, ids, options, longRead(context, practice, READING));
  const verb = options.dismissed ? "Dismissed" : "Brought back";
  if (options.json) terminal.printJson(entries);
  else for (const entry of entries) terminal.print(`${verb}: ${entry.name}'s ${entry.kind} of ${dayText(entry)}`);
  return 0;
}
