import { parseAnswer, toJsonSchema } from "../../agent/json-schema.ts";
import type { Agent } from "../../agent/loop.ts";
import type { Message, Model } from "../../agent/model.ts";
import { createGrounding, namesByRole } from "../../checks/evidence/grounding.ts";
import type { Speech } from "../../checks/evidence/sentences.ts";
import { citationReader } from "../../checks/faults/citations.ts";
import type { KnownTexts } from "../../checks/flags/concern-echo.ts";
import { isFault } from "../../checks/levels.ts";
import type { StudentCalendar } from "../../students/calendar/sessions.ts";
import type { Roles } from "../../transcript/types.ts";
import { type CheckedAnswer, type CheckedLine, isFlagged, linesOf } from "../answer/checked-answer.ts";
import { flagOtherStudents } from "../answer/other-students.ts";
import { concernLines } from "../concerns/concerns.ts";
import type { FetchedContext } from "../context/fetch-context.ts";
import type { ReportQuestion } from "../forms/questions.ts";
import type { DraftOptions, Job } from "../job.ts";
import { systemPromptOf } from "../workflow.ts";
import { openingMessages } from "./model-input.ts";
import { askWithRepair, type Review } from "./repair.ts";
import { sessionFacts } from "./session-facts.ts";

export type Written = { answer: unknown; checked: CheckedAnswer };

/** An answer that reports concerns has nothing `written`, unless the mentor has overruled them. */
type Result = { concerns: CheckedLine[]; written?: Written };

export type Writer = {
  /** Each call is a new conversation, which knows only this speech, these instructions and the fetched context. */
  write(speech: Speech, instructions: string | undefined): Promise<Result>;
  /** The fetched context, as plain text. */
  known: KnownTexts;
  repairs(): number;
};

type WriterInput = {
  job: Job;
  model: Model;
  roles: Roles;
  fetched: FetchedContext;
  questions: ReportQuestion[];
  booked?: StudentCalendar;
};

export function createWriter(
  { job, model, roles, fetched, questions, booked }: WriterInput,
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
  const facts = sessionFacts(job, fetched, booked);
  const concernsOverruled = (workflow.takesTranscript && job.allow?.includes("concern")) || undefined;
  const modelInput = {
    workflow: workflow.name,
    student: job.student.name,
    mentorNames: job.mentorNames?.length ? job.mentorNames : undefined,
    date: job.when.date,
    ...facts,
    concernsOverruled,
    roles,
    questions,
  };
  let repairs = 0;

  async function write(speech: Speech, instructions: string | undefined): Promise<Result> {
    const readCitations = citationReader(speech.sentences, instructions);
    // A repair may correct a concern's sentence numbers. It may not make a concern go away.
    let concerns: CheckedLine[] = [];

    function review(text: string, history: Message[]): Review<Result> {
      const grounding = createGrounding({
        turns: speech.turns,
        roles,
        context: [job.student.name, ...textsIn([facts, ...toolResultsIn(history)])],
        instructions,
        sessionDate: job.when.date,
        student: job.student.name,
        otherNames: namesByRole(record.facts.aliases, job.mentorNames),
      });
      const input = { job, context, record, history: earlier, grounding, readCitations, roles, prompts, questions };
      const reported = workflow.takesTranscript ? concernLines(text, input) : [];
      if (reported.length >= concerns.length) concerns = reported;
      if (concerns.length > 0 && !concernsOverruled) {
        const faults = ["Every concern must cite the numbers of its sentences.", ...faultsOf(concerns)];
        return { result: { concerns }, faults: concerns.some(isFlagged) ? faults : [] };
      }
      const parsed = parseAnswer(workflow.answer, text);
      if ("fault" in parsed) return { faults: [`The answer does not fit the schema. ${parsed.fault}`] };
      const { answer } = parsed;
      const checked = flagOtherStudents(workflow.check(answer, input), input);
      return { result: { concerns, written: { answer, checked } }, faults: faultsOf(linesOf(checked)) };
    }

    const opening = openingMessages({ ...modelInput, speech, instructions }, calls, results);
    const repairPrompt = prompts.text("repair");
    const { result, repaired } = await askWithRepair({ agent, tracker, opening, repairPrompt, review });
    if (repaired) repairs++;
    return result;
  }

  const labels = job.transcript?.turns.flatMap(({ speaker }) => speaker ?? []) ?? [];
  const names = new Set([job.student.name, ...(job.mentorNames ?? []), ...labels]);
  const known = { work: [...names, ...textsIn(context.path)], notes: textsIn([context.student, context.notes]) };
  return { write, known, repairs: () => repairs };
}

const faultsOf = (lines: CheckedLine[]): string[] =>
  lines.flatMap(({ text, problems }) => problems.filter(isFault).map(({ message }) => `"${text}": ${message}`));

const toolResultsIn = (history: Message[]): unknown[] =>
  history.flatMap(({ content }) =>
    content.flatMap((block) => (block.type === "tool_result" && !block.is_error ? JSON.parse(block.content) : [])),
  );

/** The words and figures in a value, without the JSON around them. */
function textsIn(data: unknown): string[] {
  const texts: string[] = [];
  JSON.stringify(data, (key, value: unknown) => {
    if (typeof value === "string") texts.push(value);
    else if (key === "daysAgo") texts.push(`${value} days`);
    else if (/minutes$/i.test(key) && value !== undefined) texts.push(`${value} minutes`);
    return value;
  });
  return texts;
}
