import { formatWhen } from "../../../../shared/base/dates.ts";
import { plural } from "../../../../shared/base/text.ts";
import { minutesText } from "../../../../shared/base/wording.ts";
import { type StudentDetails, type StudentOverview, showWithOverview } from "../../../../shared/practice/students.ts";
import type { CommandContext } from "../../context.ts";
import { openRecords } from "../../record/open.ts";
import { factFields, printFilledColumns, printItems, printWarnings, reportState } from "../../record/print.ts";
import type { Terminal } from "../../terminal.ts";

/** Enough to find one that was closed by mistake. */
const CLOSED_ITEMS_SHOWN = 10;

export async function showCommand(
  context: CommandContext,
  sought: string,
  options: { json?: boolean },
): Promise<number> {
  const { terminal } = context;
  const practice = await openRecords(context, "Reading their record and sessions");
  const { details: student, overview } = await showWithOverview(practice, sought);
  if (options.json) terminal.printJson(student);
  else printStudent(terminal, { ...student, ...overview }, practice.today);
  printWarnings(terminal, student.warnings);
  return 0;
}

function printStudent(terminal: Terminal, student: StudentDetails & StudentOverview, today: string): void {
  const { id, name, revision, background, attention, sessions, items } = student;
  function heading(text: string): void {
    terminal.print("");
    terminal.printHeading(text);
  }
  terminal.printHeading(name);
  terminal.printFields([["ID", id], ...factFields(student), ["Revision", revision]]);
  if (attention.length > 0) {
    heading("Needs attention");
    terminal.print(attention.map(({ message }) => `- ${message}`).join("\n"));
  }
  if (background) {
    heading("Background");
    terminal.printMarkdown(background);
  }

  if (sessions.length === 0) {
    terminal.print(`\nNo sessions yet. Write one up with: mentor post-session --student ${id} --transcript FILE`);
    return;
  }
  heading(plural(sessions.length, "session"));
  printFilledColumns(
    terminal,
    ["ID", "DATE", "ATTENDANCE", "LENGTH", "PROGRESS", "REPORT"],
    sessions.map((session) => [
      session.id,
      formatWhen(session),
      session.attendance,
      minutesText(session.minutes),
      session.percent === undefined ? "" : `${session.percent}%`,
      reportState(session),
    ]),
  );

  const open = items.filter(({ status }) => status === "open");
  const closed = items.filter(({ status }) => status !== "open");
  heading(open.length > 0 ? plural(open.length, "open item") : "No open items");
  if (open.length > 0) printItems(terminal, open, today);
  if (closed.length === 0) return;
  const more = closed.length > CLOSED_ITEMS_SHOWN ? ` (the latest ${CLOSED_ITEMS_SHOWN}; --json has them all)` : "";
  heading(plural(closed.length, "closed item") + more);
  printItems(terminal, closed.slice(-CLOSED_ITEMS_SHOWN), today);
}
