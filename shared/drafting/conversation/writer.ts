import { parseAnswer, toJsonSchema } from "../../agent/json-schema.ts";
import type { Agent } from "../../agent/loop.ts";
import type { Message, Model } from "../../agent/model.ts";
import { runTools } from "../../agent/tools.ts";
import { AppError } from "../../base/errors.ts";
import { createGrounding } from "../../checks/evidence/grounding.ts";
import type { StudentSource } from "../../students/source.ts";
import type { Roles, Turn } from "../../transcript/types.ts";
import { type CheckedAnswer, checkedLine, isFlagged, type Line, linesOf } from "../answer/checked-answer.ts";
import { flagOtherStudents } from "../answer/other-students.ts";
import { concernsIn } from "../concerns/concerns.ts";
import { cutPassages } from "../concerns/passages.ts";
import type { Context } from "../context/context.ts";
import { studentTools } from "../context/tools.ts";
import type { Job } from "../job.ts";
import type { Prompts } from "../prompts/prompts.ts";
import { systemPromptOf } from "../workflow.ts";
import type { AttemptTracker } from "./attempt-tracker.ts";
import { converse, type Reviewed } from "./conversation.ts";
import { contextOf, openingMessages, requiredCall } from "./model-input.ts";

export type Drafting = {
  source: StudentSource;
  /** Not called for a session that was not held. */
  model: () => Promise<Model>;
  prompts: Prompts;
  /** Holds the calls and tokens spent, also after a failure. `new AttemptTracker(NO_TRACER)` traces nothing. */
  tracker: AttemptTracker;
  signal: AbortSignal;
  /** Another attempt would follow a transient error. */
  mayRetry?: boolean;
};

/** One conversation's outcome: a checked, or else concerns, and the transcript without them if they could be found. */
export type Pass = { answer: unknown; checked: CheckedAnswer } | { concerns: Line[]; rest?: Turn[] };

export type Writer = {
  modelId: string;
  context: Context;
  /** Each call is a fresh conversation, which knows only these turns and the required context. */
  write(turns: Turn[]): Promise<Pass>;
  repairs(): number;
};

/** Runs the workflow's required tools, once, so that no conversation can start without its context. */
export async function createWriter(job: Job, roles: Roles, drafting: Drafting): Promise<Writer> {
  const { source, prompts, tracker, signal } = drafting;
  const { workflow } = job;
  tracker.enter("setup");
  const model = await drafting.model();

  tracker.enter("tools");
  const tools = studentTools(job, { source, guides: prompts.guides, tracer: tracker.tracer });
  const calls = workflow.requiredTools.map(requiredCall);
  const results = await runTools(tools, calls, (outcome) => tracker.toolRan(outcome, "code"));
  if (results.some((result) => result.is_error)) {
    signal.throwIfAborted();
    throw new AppError("internal", "The student's context could not be read, so no draft was made. Run mentor doctor.");
  }
  const context = contextOf(results);

  const system = systemPromptOf(workflow, prompts);
  const agent: Agent = {
    model,
    system,
    tools,
    answerSchema: toJsonSchema(workflow.answer),
    signal,
    onEvent: tracker.onAgentEvent,
  };
  const input = {
    workflow: workflow.name,
    student: job.student.name,
    date: job.when.date,
    roles,
    questions: workflow.writesReport ? prompts.questions : [],
    instructions: job.instructions,
  };
  let repairs = 0;

  async function write(turns: Turn[]): Promise<Pass> {
    let unplaced: Line[] | undefined;

    function review(text: string, history: Message[]): Reviewed<Pass> {
      const retrieved = [job.student.name, ...retrievedTexts(history)];
      const grounding = createGrounding({
        turns,
        roles,
        context: retrieved,
        sessionDate: job.when.date,
        student: job.student.name,
      });
      const reported = workflow.takesTranscript ? concernsIn(text) : [];
      if (reported.length > 0) {
        const concerns = reported.map((concern) => checkedLine(concern, grounding));
        const cut = cutPassages(
          turns,
          reported.flatMap(({ evidence }) => evidence),
        );
        const placed = cut.complete && reported.every(({ evidence }) => evidence.length > 0);
        // A repair may correct a concern's quotes. It may not make a concern go away.
        if (placed && concerns.length >= (unplaced?.length ?? 0))
          return { result: { concerns, rest: cut.turns }, faults: [] };
        unplaced ??= concerns;
      }
      if (unplaced) {
        return {
          result: { concerns: unplaced },
          faults: ["Every concern must quote the transcript exactly.", ...faultsOf(unplaced)],
        };
      }
      const parsed = parseAnswer(workflow.answer, text);
      if ("fault" in parsed) return { faults: [`The answer does not fit the schema. ${parsed.fault}`] };
      const { answer } = parsed;
      const checked = flagOtherStudents(workflow.check(answer, { job, context, grounding, roles, prompts }), job);
      return { result: { answer, checked }, faults: faultsOf(linesOf(checked)) };
    }

    const opening = openingMessages({ ...input, turns }, calls, results);
    const { result, repaired } = await converse({
      agent,
      tracker,
      opening,
      repairPrompt: prompts.text("repair"),
      review,
    });
    if (repaired) repairs++;
    return result;
  }

  return { modelId: model.id, context, write, repairs: () => repairs };
}

const faultsOf = (lines: Line[]): string[] =>
  lines.filter(isFlagged).map(({ text, problems }) => `"${text}": ${problems.map(({ message }) => message).join(" ")}`);

/** The words and figures of every tool result so far, without the JSON around them. */
function retrievedTexts(history: Message[]): string[] {
  const texts: string[] = [];
  const collect = (key: string, value: unknown): unknown => {
    if (typeof value === "string") texts.push(value);
    else if (key === "daysAgo") texts.push(`${value} days`);
    else if (key === "sessionMinutes") texts.push(`${value} minutes`);
    return value;
  };
  for (const { content } of history) {
    for (const block of content)
      if (block.type === "tool_result" && !block.is_error) JSON.parse(block.content, collect);
  }
  return texts;
}
