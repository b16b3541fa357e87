import type { Message, TextBlock, ToolCall, ToolResult } from "../../agent/model.ts";
import { weekdayOf } from "../../base/dates.ts";
import type { WorkflowName } from "../../base/names.ts";
import { WEEKDAY_NAMES } from "../../base/weekdays.ts";
import type { Role, Roles, Turn } from "../../transcript/types.ts";
import type { Context } from "../context/context.ts";
import { contextOf } from "../context/fetch-context.ts";
import type { ReportQuestion } from "../prompts/prompts.ts";

/** Everything that a model is told about one run. */
export type ModelInput = {
  workflow: WorkflowName;
  student: string;
  mentorNames?: string[];
  date: string;
  /** A turn with empty text was cut for privacy. */
  turns: readonly Turn[];
  roles: Roles;
  questions: readonly ReportQuestion[];
  instructions?: string;
};

type Header = Pick<ModelInput, "workflow" | "student" | "mentorNames" | "date"> & {
  weekday?: string;
  speakers: { label: string; role: Role | "unknown" }[];
  reportQuestions: readonly ReportQuestion[];
};

const section = (tag: string, body: string): TextBlock => ({
  type: "text",
  // Breaks any of our tags in the body, so that a transcript cannot close its section and open another.
  text: `<${tag}>\n${body.replace(/<(?=\/?(?:session|transcript|mentor_instructions)\b)/gi, "< ")}\n</${tag}>`,
});

/** The request, then the required tools' calls and results as if the model had asked for them. */
export function openingMessages(input: ModelInput, calls: ToolCall[], results: ToolResult[]): Message[] {
  const { workflow, student, mentorNames, date, turns, roles, questions, instructions } = input;
  const labels = new Set(turns.flatMap(({ speaker }) => speaker ?? []));
  const header: Header = {
    workflow,
    student,
    mentorNames,
    date,
    weekday: WEEKDAY_NAMES[weekdayOf(date)],
    speakers: [...labels].map((label) => ({ label, role: roles.get(label) ?? "unknown" })),
    reportQuestions: questions,
  };
  const lines = turns.map(({ speaker, text }, at) => `[${at + 1}] ${speaker === null ? "" : `${speaker}: `}${text}`);
  const request = [section("session", JSON.stringify(header))];
  if (lines.length > 0) request.push(section("transcript", lines.join("\n")));
  if (instructions) request.push(section("mentor_instructions", instructions));
  return [
    { role: "user", content: request },
    { role: "assistant", content: calls },
    { role: "user", content: results },
  ];
}

/** The inverse of `openingMessages`. The offline drafter uses it, since it gets the same messages as any model. */
export function readModelInput(messages: readonly Message[]): ModelInput & { context: Context } {
  const blocks = messages.flatMap((message) => (message.role === "user" ? message.content : []));
  function body(tag: string): string | undefined {
    const found = blocks.find((block) => block.type === "text" && block.text.startsWith(`<${tag}>\n`));
    return found?.type === "text" ? found.text.slice(tag.length + 3, -(tag.length + 4)) : undefined;
  }
  const { workflow, student, mentorNames, date, speakers, reportQuestions }: Header = JSON.parse(
    body("session") ?? "{}",
  );
  const labels = new Set(speakers.map(({ label }) => label));
  return {
    workflow,
    student,
    mentorNames,
    date,
    turns:
      body("transcript")
        ?.split("\n")
        .map((line) => readTurn(line, labels)) ?? [],
    roles: new Map(speakers.flatMap(({ label, role }) => (role === "unknown" ? [] : [[label, role] as const]))),
    questions: reportQuestions,
    instructions: body("mentor_instructions"),
    context: contextOf(blocks),
  };
}

function readTurn(line: string, labels: ReadonlySet<string>): Turn {
  const rest = line.slice(line.indexOf(" ") + 1);
  // A label may itself hold a colon.
  for (const { index } of rest.slice(0, 300).matchAll(/: /g)) {
    if (labels.has(rest.slice(0, index))) return { speaker: rest.slice(0, index), text: rest.slice(index + 2) };
  }
  return { speaker: null, text: rest };
}
