import * as z from "zod";
import type { Notice } from "../base/errors.ts";
import { plural } from "../base/text.ts";
import { openItemLine } from "../drafting/answer/action-items.ts";
import { type CheckedLine, checkedLine, flaggedLine, plainLine } from "../drafting/answer/checked-answer.ts";
import { earlierProgressLine } from "../drafting/answer/progress.ts";
import type { NotesContext } from "../drafting/context/context.ts";
import { commonFields } from "../drafting/request.ts";
import type { CheckInput, Workflow } from "../drafting/workflow.ts";
import { factLine } from "../students/facts.ts";

const answer = z.object({
  readFirst: z.array(z.string()),
  agenda: z.array(z.object({ minutes: z.number(), item: z.string() })),
  likelyBlockers: z.array(z.string()),
});
export type PreSessionAnswer = z.output<typeof answer>;

export const DEFAULT_SESSION_MINUTES = 45;
const READ_FIRST_LINES = 3;

export const preSession: Workflow<PreSessionAnswer> = {
  name: "pre-session",
  title: "Brief",
  summary: "Draft the brief for a coming session",
  request: z.strictObject(commonFields),
  takesTranscript: false,
  addsStudent: false,
  seesPrivate: true,
  writesReport: false,
  promptFiles: ["common", "pre-session"],
  requiredTools: ["get_student_context", "get_latest_session_notes", "get_path_context"],
  answer,
  check(given, input) {
    const { context, history } = input;
    // A brief has no transcript to quote, so its numbers, dates and names are checked against the context alone.
    const checked = (text: string): CheckedLine => checkedLine({ text, cites: [] }, input, "optional");
    const minutes = context.student.sessionMinutes ?? DEFAULT_SESSION_MINUTES;
    const readFirst = given.readFirst.length > 0 ? given.readFirst.map(checked) : [plainLine("Nothing was drafted.")];
    if (given.readFirst.length !== READ_FIRST_LINES) {
      const message = `There should be ${READ_FIRST_LINES} lines to read first, and there are ${given.readFirst.length}.`;
      readFirst.at(-1)?.problems.push({ code: "read_first_length", message });
    }
    const openItems = history.shownItems.map((item) => openItemLine(item, input));
    const more = history.openItems.length - openItems.length;
    if (more > 0) openItems.push(plainLine(`And ${more} more. They are all in the student's open items.`));
    const assumed: Notice = {
      code: "no_session_length",
      message: `No session length is on record, so the agenda assumes ${minutes} minutes.`,
    };
    return {
      shown: [
        { title: "Read first", lines: readFirst },
        { title: "Open action items: ask, don't assume", lines: openItems, whenEmpty: "None on record." },
        { title: `Agenda (${minutes} minutes)`, lines: agendaLines(given.agenda, minutes, checked) },
        { title: "Likely blockers", lines: given.likelyBlockers.map(checked) },
        { title: "Project", lines: projectLines(input) },
        { title: "Last notes", lines: [], whenEmpty: notesAge(context.notes) },
      ],
      warnings: context.student.sessionMinutes ? [] : [assumed],
    };
  },
};

function agendaLines(
  agenda: PreSessionAnswer["agenda"],
  sessionMinutes: number,
  checked: (text: string) => CheckedLine,
): CheckedLine[] {
  const lines = agenda.map(({ minutes, item }): CheckedLine => {
    const line = checked(item);
    return { ...line, text: `${minutes} min: ${line.text}`, agenda: { minutes, text: line.text } };
  });
  const total = agenda.reduce((sum, { minutes }) => sum + minutes, 0);
  if (agenda.some(({ minutes }) => !Number.isInteger(minutes) || minutes <= 0)) {
    lines.push(
      flaggedLine(`Total: ${total} min`, "agenda_sum", "Every agenda item needs a whole number of minutes above zero."),
    );
  } else if (total !== sessionMinutes) {
    lines.push(
      flaggedLine(
        `Total: ${total} min`,
        "agenda_sum",
        `The agenda adds up to ${total} minutes, and the session has ${sessionMinutes}.`,
      ),
    );
  }
  return lines;
}

function projectLines(input: CheckInput): CheckedLine[] {
  const { currentProject, deadline } = input.context.student;
  const progress = earlierProgressLine(input);
  if (!deadline) return progress ? [progress] : [];
  return [
    ...(progress ? [progress] : currentProject ? [plainLine(currentProject)] : []),
    plainLine(factLine("deadline", deadline)),
  ];
}

function notesAge({ session, notHeldSince }: NotesContext): string {
  const age = session?.daysAgo ? `${plural(session.daysAgo, "day")} old` : "from the same day";
  const notes = session ? `${session.date}, ${age}.` : "None yet.";
  return notHeldSince.length > 0
    ? `${notes} Cancelled or missed since: ${notHeldSince.toReversed().join(", ")}.`
    : notes;
}
