import type { TextBlock, ToolCall, ToolResult } from "../../agent/model.ts";
import { runTools, type Tool } from "../../agent/tools.ts";
import { AppError } from "../../base/errors.ts";
import type { ToolName } from "../../base/names.ts";
import type { StudentRecord } from "../../students/store.ts";
import type { DraftOptions, Job } from "../job.ts";
import type { Context } from "./context.ts";
import { type History, historyFor } from "./history.ts";
import { type RecordReader, recordReader } from "./student-record.ts";
import { studentTools } from "./tools.ts";

/** `context` is what the model is told. `record` and `history` are for code alone, and hold more. */
export type FetchedContext = {
  tools: Tool[];
  calls: ToolCall[];
  results: ToolResult[];
  context: Context;
  record: StudentRecord;
  history: History;
  /** Gives what was read, without reading it again. */
  reader: RecordReader;
};

const requiredCall = (name: ToolName): ToolCall => ({ type: "tool_use", id: `required_${name}`, name, input: {} });

/** Runs the workflow's required tools before any model call, so that no draft is made without its context. */
export async function fetchContext(
  job: Job,
  { store, prompts, tracker, signal }: DraftOptions,
): Promise<FetchedContext> {
  tracker.enter("tools");
  const record = recordReader(job, store);
  const tools = studentTools(job, { record, guides: prompts.guides, tracer: tracker.tracer });
  const calls = job.workflow.requiredTools.map(requiredCall);
  const results = await runTools(tools, calls, (outcome) => tracker.toolRan(outcome, "code"));
  if (results.some((result) => result.is_error)) {
    signal.throwIfAborted();
    throw new AppError("internal", "The student's context could not be read, so no draft was made. Run mentor doctor.");
  }
  const history = historyFor(job, (await record.sessions()).sessions);
  return {
    tools,
    calls,
    results,
    context: contextOf(results),
    record: await record.student(),
    history,
    reader: record,
  };
}

export function contextOf(results: readonly (ToolResult | TextBlock)[]): Context {
  function resultOf<Result>(name: ToolName): Result | undefined {
    const found = results.find((block) => block.type === "tool_result" && block.tool_use_id === requiredCall(name).id);
    return found?.type === "tool_result" ? JSON.parse(found.content) : undefined;
  }
  return {
    student: resultOf("get_student_context") ?? { name: "", isNew: true, background: "" },
    notes: resultOf("get_latest_session_notes") ?? { openItems: [], notHeldSince: [] },
    path: resultOf("get_path_context") ?? {},
  };
}
