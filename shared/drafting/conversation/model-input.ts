import type { Message, TextBlock, ToolCall, ToolResult } from "../../agent/model.ts";
import { weekdayOf } from "../../base/dates.ts";
import type { WorkflowName } from "../../base/names.ts";
import { WEEKDAY_NAMES } from "../../base/weekdays.ts";
import type { Speech } from "../../checks/evidence/sentences.ts";
import type { Role, Roles } from "../../transcript/types.ts";
import type { Context } from "../context/context.ts";
import { contextOf } from "../context/fetch-context.ts";
import type { ReportQuestion } from "../forms/questions.ts";
import type { SessionFacts } from "./session-facts.ts";
import { readSpeech, speechText } from "./speech-text.ts";

/** Everything that a model is told about one run. */
export type ModelInput = SessionFacts & {
  workflow: WorkflowName;
  student: string;
  mentorNames?: string[];
  date: string;
  concernsOverruled?: true;
  speech: Speech;
  roles: Roles;
  questions: readonly ReportQuestion[];
  instructions?: string;
};

type Header = Omit<ModelInput, "speech" | "roles" | "questions" | "instructions"> & {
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
  const { speech, roles, questions, instructions, ...stated } = input;
  const labels = new Set(speech.turns.flatMap(({ speaker }) => speaker ?? []));
  const header: Header = {
    ...stated,
    weekday: WEEKDAY_NAMES[weekdayOf(input.date)],
    speakers: [...labels].map((label) => ({ label, role: roles.get(label) ?? "unknown" })),
    reportQuestions: questions,
  };
  const request = [section("session", JSON.stringify(header))];
  if (speech.sentences.length > 0) request.push(section("transcript", speechText(speech)));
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
  const { speakers, reportQuestions, weekday: _weekday, ...stated }: Header = JSON.parse(body("session") ?? "{}");
  return {
    ...stated,
    speech: readSpeech(body("transcript") ?? "", new Set(speakers.map(({ label }) => label))),
    roles: new Map(speakers.flatMap(({ label, role }) => (role === "unknown" ? [] : [[label, role] as const]))),
    questions: reportQuestions,
    instructions: body("mentor_instructions"),
    context: contextOf(blocks),
  };
}
