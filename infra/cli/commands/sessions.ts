import { formatWhen, whenAt } from "../../../shared/base/dates.ts";
import { readFields } from "../../../shared/base/request-fields.ts";
import { minutesText } from "../../../shared/base/wording.ts";
import { type Practice, studentNamed } from "../../../shared/practice/practice.ts";
import { recapOfSession } from "../../../shared/practice/recap/recap.ts";
import { amendRequest, amendSession } from "../../../shared/practice/sessions/amend.ts";
import { type ChangedSession, showSession } from "../../../shared/practice/sessions/find.ts";
import { moveSession } from "../../../shared/practice/sessions/move.ts";
import { type SessionPart, sessionText } from "../../../shared/practice/sessions/text.ts";
import { planWithdrawal, withdrawSession } from "../../../shared/practice/sessions/withdraw.ts";
import type { SessionView } from "../../../shared/practice/views.ts";
import type { CommandContext } from "../context.ts";
import { readNotesFile } from "../input.ts";
import { confirmRemoval } from "../record/confirm.ts";
import { openRecords } from "../record/open.ts";
import { readPairs } from "../record/pairs.ts";
import { printRecap, printWarnings, reportState } from "../record/print.ts";

type ChangeOptions = { revision?: string; json?: boolean };

export async function showCommand(
  context: CommandContext,
  id: string,
  { format, json }: { format?: SessionPart | "recap" | "json"; json?: boolean },
): Promise<number> {
  const { terminal } = context;
  const practice = await openRecords(context, "Finding the session");
  if (format === "recap") {
    const recap = await recapOfSession(practice, id);
    if (json) terminal.printJson(recap);
    else printRecap(terminal, recap);
    return 0;
  }
  const session = await showSession(practice, id);
  if (json || format === "json") terminal.printJson(session);
  else if (format) terminal.printMarkdown(sessionText(session, format));
  else {
    terminal.printHeading(await titleOf(practice, session));
    terminal.printFields(detailsOf(session, practice.at.timeZone));
    terminal.printMarkdown(`\n${session.notes || "This session has no notes."}`);
    if (session.report?.length) {
      const answers = session.report.map(({ id, question, answer }) => `${question} [${id}]\n${answer}`);
      terminal.printMarkdown(["\n# Report", ...answers].join("\n\n"));
    }
  }
  return 0;
}

export async function amendCommand(
  context: CommandContext,
  id: string,
  { json, notes, answer, ...flags }: ChangeOptions & { notes?: string; answer?: string[] },
): Promise<number> {
  const request = readFields(amendRequest, {
    ...flags,
    notes: notes === undefined ? undefined : await readNotesFile(context, notes),
    report: answer && Object.entries(readPairs(answer, "QUESTION=TEXT")).map(([id, answer]) => ({ id, answer })),
  });
  const practice = await openRecords(context, "Saving");
  const session = await amendSession(practice, id, request);
  return printChanged(context, practice, session, { json }, `Amended ${await titleOf(practice, session)}.`);
}

export async function moveCommand(
  context: CommandContext,
  id: string,
  options: ChangeOptions & { student: string },
): Promise<number> {
  const practice = await openRecords(context, "Moving the session");
  const session = await moveSession(practice, id, options.student, options.revision);
  return printChanged(context, practice, session, options, `Moved. It is now ${await titleOf(practice, session)}.`);
}

export async function withdrawCommand(
  context: CommandContext,
  id: string,
  options: ChangeOptions & { yes?: boolean },
): Promise<number> {
  const { terminal } = context;
  const revision = options.yes ? options.revision : await askToWithdraw(context, id, options.revision);
  const practice = await openRecords(context, "Withdrawing the session");
  const session = await withdrawSession(practice, id, revision);
  if (options.json) terminal.printJson(session);
  else terminal.print(`Withdrew ${await titleOf(practice, session)} (${session.id}).`);
  printWarnings(terminal, session.warnings);
  return 0;
}

/** Returns the revision that was described, so that a session that changes while the question waits is not removed. */
async function askToWithdraw(context: CommandContext, id: string, revision: string | undefined): Promise<string> {
  const practice = await openRecords(context, "Finding the session");
  const { session, removed, reopened } = await planWithdrawal(practice, id, revision);
  const listed = (title: string, texts: string[]): string[] =>
    texts.length > 0 ? [title, ...texts.map((text) => `  - ${text}`)] : [];
  const details = [session.attendance, minutesText(session.minutes)].filter(Boolean).join(", ");
  context.terminal.warn(
    [
      `This removes ${await titleOf(practice, session)} (${details}), with its notes${session.report ? " and report" : ""}.`,
      ...listed("These open items go with it:", removed),
      ...listed("These items are open again:", reopened),
    ].join("\n"),
  );
  await confirmRemoval(context, "Withdraw this session");
  return session.revision;
}

function printChanged(
  { terminal }: CommandContext,
  { at }: Practice,
  session: ChangedSession,
  { json }: ChangeOptions,
  what: string,
): number {
  if (json) terminal.printJson(session);
  else {
    terminal.print(what);
    terminal.printFields(detailsOf(session, at.timeZone));
  }
  printWarnings(terminal, session.warnings);
  return 0;
}

const titleOf = async (practice: Practice, session: SessionView): Promise<string> =>
  `${(await studentNamed(practice, session.studentId)).name}'s session of ${formatWhen(session)}`;

const sentTime = (at: string, timeZone: string): string => formatWhen(whenAt(Date.parse(at), timeZone));

function detailsOf(session: SessionView, timeZone: string): [string, string | undefined][] {
  const { id, attendance, minutes, percent, rate, charge, currency = "", payer, revision } = session;
  return [
    ["ID", id],
    ["Attendance", attendance],
    ["Length", minutesText(minutes)],
    ["Progress", percent === undefined ? "" : `${percent}%`],
    ["Rate", rate],
    ["Charge", charge === undefined ? "" : `${charge.toFixed(2)} ${currency}`],
    ["Payer", payer],
    ["Report", session.reportSentAt ? `sent ${sentTime(session.reportSentAt, timeZone)}` : reportState(session)],
    ["Revision", revision],
  ];
}
