import { whenAt } from "../../shared/base/dates.ts";
import type { ErrorBody } from "../../shared/base/errors.ts";
import { canHaveRecap, recapOfRun } from "../../shared/practice/recap/of-run.ts";
import type { RunRecord } from "../../shared/runs/record.ts";
import { awaitsAutoApproval } from "../../shared/runs/state.ts";
import { runText, SESSION_CHANGES, type TextFormat, viewOf } from "../../shared/runs/view.ts";
import type { CommandContext } from "./context.ts";
import { reportFailure } from "./failure.ts";
import { openRecords } from "./record/open.ts";
import { printRecap } from "./record/print.ts";

export type FormatOptions = { format?: TextFormat | "json"; json?: boolean };

export const wantsJson = ({ format, json }: FormatOptions): boolean => json === true || format === "json";

/** Prints a run and returns the exit code. `refusal` is why its notes were not saved, when that was asked for. */
export async function showRun(
  context: CommandContext,
  record: RunRecord,
  options: FormatOptions,
  refusal?: ErrorBody,
): Promise<number> {
  const { terminal } = context;
  const run = viewOf(record);
  const { format = "draft" } = options;
  const error = run.error ?? refusal;

  if (format === "json" || options.json) terminal.printJson({ ...run, error });
  else if (format === "recap" && canHaveRecap(record))
    printRecap(terminal, await recapOfRun(await openRecords(context, "Making the recap"), record));
  else if (!run.error) terminal.printMarkdown(runText(run, format));
  if (error) {
    const code = reportFailure(context, error);
    const choice = error.dates ? "--date DATE" : !run.student.name && "--student NAME";
    if (choice) terminal.note(`Nothing needs sending again: mentor redo ${run.id} ${choice}`);
    return code;
  }
  if (wantsJson(options)) return 0;

  if (run.delay && record.retryAt) {
    const { time } = whenAt(record.retryAt, context.settings().timeZone);
    terminal.note(`Next try at ${time}, if the server is running. To try now: mentor runs ${run.id} --retry`);
  }
  if (format !== "draft" && (run.checks?.flagged || run.concerns?.length)) {
    terminal.error(`This draft has flags or concerns. Read them with: mentor runs ${run.id}`);
  }
  for (const { message } of record.approval?.warnings ?? []) terminal.note(message);
  if (run.replacedBy && !run.approvedAt) terminal.note(`\nThis draft was redone. See: mentor runs ${run.replacedBy}`);
  if (record.sessionChange) {
    terminal.note(`\n${SESSION_CHANGES[record.sessionChange].message}`);
    if (record.sessionChange === "moved") terminal.note(`See it with: mentor sessions show ${run.sessionId}`);
  } else if (run.approvedAt) {
    const asSession = run.sessionId ? `, as session ${run.sessionId}` : "";
    terminal.note(`\nThese notes are saved to ${run.student.name}'s record (${run.id})${asSession}.`);
  } else if (awaitsAutoApproval(record)) {
    terminal.note(`\nThis was approved, and is not saved yet. To save it now: mentor runs ${run.id} --retry`);
  } else if (run.notes) terminal.note(`\nNothing is saved yet. To save the notes: mentor approve ${run.id}`);
  return 0;
}
