import { formatWhen, whenAt } from "../../../shared/base/dates.ts";
import { plural } from "../../../shared/base/text.ts";
import { formatCount } from "../../../shared/base/wording.ts";
import type { TraceEvent } from "../../../shared/trace/events.ts";
import { formatDuration, formatPercent } from "../../../shared/trace/format.ts";
import { callEndingText, problemText, reasonText, STAGE_WORDS } from "../../../shared/trace/reasons.ts";
import { segmentsOf } from "../../../shared/trace/segments.ts";
import { FACT_FIELDS } from "../../../shared/trace/stats.ts";
import { type Tokens, totalInputTokens, totalTokens } from "../../../shared/trace/tokens.ts";
import type { TracedRun } from "../../../shared/trace/traced-run.ts";
import type { Colors } from "../terminal.ts";

export const startTimeText = ({ first }: TracedRun, timeZone: string): string =>
  formatWhen(whenAt(Date.parse(first.at), timeZone));

export function outcomeText(run: TracedRun): string {
  const { outcome, approval, approvalFailure } = run;
  if (approval) return `${outcome}, approved`;
  const problem = problemText(run);
  return problem ? `${outcome}${approvalFailure ? ", not saved" : ""}: ${problem}` : outcome;
}

/** One line per event. Every value has passed the allowlist, so none can hold terminal control codes. */
export function timeline(run: TracedRun, timeZone: string, colors: Colors): string {
  const { first, last } = run;
  const row = (at: string, took: string, name: string, details: string): string =>
    `${at.padStart(10)}  ${took.padStart(9)}  ${name.padEnd(16)}  ${details}`;
  const lines = [
    colors.bold(`${first.runId}  ${first.workflow}  ${outcomeText(run)}`),
    `Started      ${startTimeText(run, timeZone)} ${timeZone}`,
    ...(run.durationMs === undefined ? [] : [`Took         ${formatDuration(run.durationMs)}`]),
    `Model        ${last.model}, with the ${last.profile} profile`,
    ...(run.studentId ? [`Student      ${run.studentId}`] : []),
    ...(last.fingerprint ? [`Fingerprint  ${last.fingerprint}`] : []),
    "",
    colors.dim(row("ENDED AT", "TOOK", "EVENT", "DETAILS")),
  ];

  for (const { kind, attempt, events, ended, failure, origin = failure } of segmentsOf(run.events)) {
    if (kind === "attempt" && last.attempt > 1) lines.push(colors.bold(`Attempt ${attempt}`));
    for (const event of events) {
      const offset = `+${formatDuration(Math.max(0, Date.parse(event.at) - Date.parse(first.at)))}`;
      const line = row(
        offset,
        "durationMs" in event ? formatDuration(event.durationMs) : "",
        event.event,
        detailsOf(event),
      );
      if (event === origin) lines.push(colors.red(`${line}  ← the failure began here`));
      else lines.push(event === failure ? colors.red(line) : line);
    }
    if (kind === "attempt" && !ended) {
      const why =
        attempt === last.attempt && run.outcome === "unfinished"
          ? "is still running, or its process was killed"
          : "was cut off";
      lines.push(colors.yellow(row("", "", "(no ending)", `this attempt ${why}`)));
    }
  }
  return lines.join("\n");
}

function detailsOf(event: TraceEvent): string {
  switch (event.event) {
    case "run_started":
      return `by ${event.trigger}, ${formatCount(event.transcriptChars)} characters, prompts ${event.promptHash}${event.hasInstructions ? ", with instructions" : ""}`;
    case "model_call":
      return `call ${event.turn}: ${callEndingText(event)}${tokenText(event)}`;
    case "tool_execution":
      return `${event.tool}, by ${event.calledBy}: ${event.ok ? "ok" : "failed"}`;
    case "notion_request":
      return `${event.operation}: ${event.httpStatus || "no answer"}`;
    case "notion_retrieval": {
      const lacking = Object.entries(FACT_FIELDS).flatMap(([fact, field]) =>
        event[field] === false ? `, no ${fact}` : [],
      );
      return `${event.sought}: ${event.outcome}${lacking.join("")}`;
    }
    case "evidence_check":
      return `${plural(event.claims, "claim")}, quote found for ${event.quoteFound}, ${event.flagged} flagged, ${plural(event.repairs, "repair")}`;
    case "run_completed":
      return `${plural(event.turns, "model call")}${tokenText(event)}`;
    case "run_failed":
      return `${reasonText(event.reason)}, while ${STAGE_WORDS[event.stage]}${event.willRetry ? "; will retry" : ""}`;
    case "run_deleted":
      return "deleted before it finished";
    case "approval_failed":
      return reasonText(event.reason);
    case "draft_approved":
      return `${formatPercent(event.editedShare)} edited`;
  }
}

function tokenText(tokens: Tokens): string {
  if (totalTokens(tokens) === 0) return "";
  const cached = tokens.cacheReadTokens > 0 ? ` (${formatCount(tokens.cacheReadTokens)} from cache)` : "";
  return `, ${formatCount(totalInputTokens(tokens))} tokens in${cached}, ${formatCount(tokens.outputTokens)} out`;
}
