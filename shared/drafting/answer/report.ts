import { collapseSpace, countCodePoints } from "../../base/text.ts";
import { checkNotPrivate } from "../../checks/flags/private-observations.ts";
import { optionKey, type ReportQuestion } from "../forms/questions.ts";
import { inert } from "../inert.ts";
import { joinAnswer } from "../render/report-text.ts";
import type { CheckInput } from "../workflow.ts";
import {
  type CheckedLine,
  checkedLine,
  citedLine,
  flaggedLine,
  leftForMentor,
  type ReportAnswer,
  withProblems,
} from "./checked-answer.ts";
import { type CitedText, linesOfSection, type SessionAnswer } from "./session-schema.ts";

/** One answer per question of the programme, and a flagged line for each answer to a question that was not asked. */
export function checkReport(
  answer: SessionAnswer,
  { milestone, objectives }: { milestone?: CheckedLine; objectives: CheckedLine[] },
  input: CheckInput,
): { report: ReportAnswer[]; unasked: CheckedLine[] } {
  const { questions } = input;
  const observations = linesOfSection(answer, "private").map(({ text }) => text);
  const shareable = (line: CheckedLine): CheckedLine =>
    withProblems(line, ...checkNotPrivate(line.text, observations, input.grounding));
  const report = questions.map((question) => {
    const given = answer.report.filter(({ id }) => id === question.id);
    if (question.kind === "objectives") return toAnswer(question, objectives.map(shareable));
    if (question.kind === "choice")
      return toChoice(
        question,
        given.flatMap(({ sentences }) => sentences),
        input,
      );
    const evidence = question.kind === "message" ? "optional" : "required";
    const lines = given.flatMap(({ sentences }) =>
      sentences.map((sentence) => shareable(checkedLine(sentence, input, evidence))),
    );
    const checked = toAnswer(question, question.kind === "progress" && milestone ? [milestone, ...lines] : lines);
    if (given.length > 0) return checked;
    const unanswered = flaggedLine("No answer", "unanswered", `The report question "${question.id}" was not answered.`);
    return { question, answer: checked.lines.length > 0 ? checked.answer : "", lines: [...checked.lines, unanswered] };
  });
  const unasked = answer.report
    .filter(({ id }) => !questions.some((question) => question.id === id))
    .map(({ id, sentences }) =>
      flaggedLine(
        inert(sentences.map(({ text }) => text).join(" ")) || "(empty)",
        "unknown_question",
        `The report has no question "${id}".`,
      ),
    );
  return { report, unasked };
}

/** Only one of the options will do. Its words are the form's, so only its evidence is checked. */
function toChoice(question: ReportQuestion, [chosen, another]: CitedText[], input: CheckInput): ReportAnswer {
  const option = chosen && question.options?.find((each) => optionKey(each) === optionKey(chosen.text));
  if (!chosen || !option || another) return leftForMentor(question);
  return { question, answer: option, lines: [citedLine({ text: option, cites: chosen.cites }, input)] };
}

function toAnswer(question: ReportQuestion, lines: CheckedLine[]): ReportAnswer {
  const answer = joinAnswer(
    question.kind,
    lines.map(({ text }) => text),
  );
  const length = countCodePoints(answer);
  if (length <= question.limit || lines.length === 0) return { question, answer, lines };
  // Cutting it here could change its meaning, so shortening is left to the mentor.
  const message = `The answer to "${question.id}" has ${length} characters, and its limit is ${question.limit}.`;
  return { question, answer, lines: [...lines, flaggedLine(collapseSpace(answer), "over_limit", message)] };
}
