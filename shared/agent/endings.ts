import { AppError } from "../base/errors.ts";

const FAILURES = {
  model_refused: "The model declined this request. Try again with other instructions or another model.",
  model_truncated: "The model's answer was cut off, so it was not used. Try again, or ask for a shorter answer.",
  invalid_answer: "The model's answer did not have the shape that was asked for. Try again, or use another model.",
  unknown_stop:
    "The model stopped for a reason that this version does not know, so its answer was not used. Try again.",
  turn_limit: "The model reached its limit of calls without answering. Try again with simpler instructions.",
};

/** `category` is the reason that a model gave for refusing. */
export type Ending = { kind: "answered"; text: string } | { kind: keyof typeof FAILURES; category?: string };

/** The subjects in which Anthropic says that harmless work can be refused, by category. */
const HARMLESS_SUBJECTS = new Map([
  ["cyber", "computer security"],
  ["cryptanalysis", "cryptography"],
  ["bio", "the life sciences"],
  ["frontier_llm", "AI and machine learning"],
]);

export function failureOf(kind: keyof typeof FAILURES, category?: string): AppError {
  const subject = HARMLESS_SUBJECTS.get(category ?? "");
  const sentences = [
    FAILURES[kind],
    category && `The refusal's category was "${category}".`,
    subject &&
      `Harmless work in ${subject} can set this off, so it says nothing about your student. Leave that part out of the transcript, or use another Claude model or a local one.`,
  ];
  return new AppError(kind, sentences.filter(Boolean).join(" "));
}

/** The answer's text. Every other ending is thrown, so that none can be mistaken for an answer. */
export function answerOf(ending: Ending): string {
  if (ending.kind === "answered") return ending.text;
  throw failureOf(ending.kind, ending.category);
}
