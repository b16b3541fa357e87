import { formatWhen, whenAt } from "../../../shared/base/dates.ts";
import { readFields } from "../../../shared/base/request-fields.ts";
import {
  type ClaimRequest,
  claimArrival,
  claimRequest,
  dismissArrival,
  listArrivals,
} from "../../../shared/practice/arrivals.ts";
import { arrivalRecord } from "../../../shared/runs/arrivals/record.ts";
import { countUnreadable } from "../../../shared/storage/stored-value.ts";
import type { CommandContext } from "../context.ts";
import { noteLeftOut } from "../left-out.ts";
import { openRecords } from "../record/open.ts";
import { type FormatOptions, showRun } from "../show-run.ts";
import { workNow } from "./workflow.ts";

export async function listCommand(context: CommandContext, { json }: { json?: boolean }): Promise<number> {
  const { terminal } = context;
  const services = await context.services();
  const arrivals = await listArrivals(services);
  if (json) terminal.printJson(arrivals);
  else if (arrivals.length === 0) terminal.print("No transcript is waiting.");
  else {
    for (const { id, title, source, date, speakers, candidates, why, expiresAt } of arrivals) {
      terminal.printHeading(title ?? "Untitled meeting");
      terminal.printFields([
        ["Id", id],
        ["From", source],
        ["Date", date],
        ["Speakers", speakers.join(", ")],
        ["Not drafted", why],
        ["May be", candidates.map((student) => `${student.name} (${student.id})`).join(", ")],
        ["Kept until", formatWhen(whenAt(Date.parse(expiresAt), services.timeZone))],
      ]);
      terminal.print("");
    }
    terminal.note("To draft one: mentor arrivals claim ID --student NAME. To forget it: mentor arrivals dismiss ID");
  }
  noteLeftOut(terminal, await countUnreadable(services.records, "arrivals", arrivalRecord), "arrival");
  return 0;
}

export async function claimCommand(
  context: CommandContext,
  id: string,
  options: FormatOptions & ClaimRequest,
): Promise<number> {
  const { format: _format, json: _json, ...fields } = options;
  const practice = await openRecords(context, "Finding the student");
  const run = await claimArrival(practice, { send: async () => {} }, id, readFields(claimRequest, fields));
  return showRun(context, await workNow(context, practice.services, run.id), options);
}

export async function dismissCommand(
  context: CommandContext,
  id: string,
  { json }: { json?: boolean },
): Promise<number> {
  await dismissArrival(await context.services(), id);
  if (json) context.terminal.printJson({ id, dismissed: true });
  else context.terminal.print(`Forgot ${id}, with its transcript.`);
  return 0;
}
