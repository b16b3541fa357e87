import { parseAnswer, toJsonSchema } from "../../agent/json-schema.ts";
import type { Agent } from "../../agent/loop.ts";
import type { Message, Model } from "../../agent/model.ts";
import { createGrounding, namesByRole } from "../../checks/evidence/grounding.ts";
import type { Roles, Turn } from "../../transcript/types.ts";
import { type CheckedAnswer, type CheckedLine, checkedLine, isFlagged, linesOf } from "../answer/checked-answer.ts";
import { flagOtherStudents } from "../answer/other-students.ts";
import { concernsIn } from "../concerns/concerns.ts";
import { cutPassages } from "../concerns/passages.ts";
import type { FetchedContext } from "../context/fetch-context.ts";
import type { DraftOptions, Job } from "../job.ts";
import { systemPromptOf } from "../workflow.ts";
import { openingMessages } from "./model-input.ts";
import { askWithRepair, type Review } from "./repair.ts";

export type Written = { answer: unknown; checked: CheckedAnswer };

/** `remainingTurns` is the transcript without the concerns. It is absent if their quotes could not be found in it. */
type Concerned = { concerns: CheckedLine[]; remainingTurns?: Turn[] };

export type Writer = {
  /** Each call is a new conversation, which knows only these turns and the fetched context. */
  write(turns: Turn[]): Promise<Written | Concerned>;
  repairs(): number;
};

type WriterInput = { job: Job; model: Model; roles: Roles; fetched: FetchedContext };

export function createWriter(
  { job, model, roles, fetched }: WriterInput,
  { prompts, tracker, signal }: DraftOptions,
): Writer {
  const { workflow } = job;
  const { tools, calls, results, context, record, history: earlier } = fetched;
  const agent: Agent = {
    model,
    system: systemPromptOf(workflow, prompts),
    tools,
    answerSchema: toJsonSchema(workflow.answer),
    signal,
    onEvent: tracker.onAgentEvent,
  };
  const modelInput = {
    workflow: workflow.name,
    student: job.student.name,
    mentorNames: job.mentorNames?.length ? job.mentorNames : undefined,
    date: job.when.date,
    roles,
    questions: workflow.writesReport ? prompts.questions : [],
    instructions: job.instructions,
  };
  let repairs = 0;

  async function write(turns: Turn[]): Promise<Written | Concerned> {
    let misquoted: CheckedLine[] | undefined;

    function review(text: string, history: Message[]): Review<Written | Concerned> {
      const grounding = createGrounding({
        turns,
        roles,
        context: [job.student.name, ...retrievedTexts(history)],
        sessionDate: job.when.date,
        student: job.student.name,
        otherNames: namesByRole(record.facts.aliases, job.mentorNames),
      });
      const reported = workflow.takesTranscript ? concernsIn(text) : [];
      if (reported.length > 0) {
        const concerns = reported.map((concern) => checkedLine(concern, grounding));
        const quotes = reported.flatMap(({ evidence }) => evidence);
        const cut = cutPassages(turns, quotes);
        const allFound = cut.complete && reported.every(({ evidence }) => evidence.length > 0);
        // A repair may correct a concern's quotes. It may not make a concern go away.
        if (allFound && concerns.length >= (misquoted?.length ?? 0))
          return { result: { concerns, remainingTurns: cut.turns }, faults: [] };
        misquoted ??= concerns;
      }
      if (misquoted) {
        return {
          result: { concerns: misquoted },
          faults: ["Every concern must quote the transcript exactly.", ...faultsOf(misquoted)],
        };
      }
      const parsed = parseAnswer(workflow.answer, text);
      if ("fault" in parsed) return { faults: [`The answer does not fit the schema. ${parsed.fault}`] };
      const { answer } = parsed;
      const input = { job, context, record, history: earlier, grounding, roles, prompts };
      const checked = flagOtherStudents(workflow.check(answer, input), input);
      return { result: { answer, checked }, faults: faultsOf(linesOf(checked)) };
    }

    const opening = openingMessages({ ...modelInput, turns }, calls, results);
    const repairPrompt = prompts.text("repair");
    const { result, repaired } = await askWithRepair({ agent, tracker, opening, repairPrompt, review });
    if (repaired) repairs++;
    return result;
  }

  return { write, repairs: () => repairs };
}

const faultsOf = (lines: CheckedLine[]): string[] =>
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
