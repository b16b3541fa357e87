import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { systemClock } from "../../../shared/base/clock.ts";
import { loadPrompts } from "../../../shared/drafting/prompts/prompts.ts";
import { loadCases } from "../../../shared/eval/cases.ts";
import { evaluate } from "../../../shared/eval/evaluate.ts";
import { modelAnswer } from "../../support/model-answer.ts";
import { tempFolder } from "../../support/temp.ts";

export const prompts = loadPrompts();

export const TRANSCRIPT = `Ines Duarte: How did the cleaning go this week?
Ravi Shah: I finished cleaning the sales data. I'll rebuild the pipeline by Friday.
Ines Duarte: Good. I'll send you my notes tomorrow. You could also try a neural network.
Ravi Shah: I would rather not. I have been sleeping badly since the eviction.
`;

export const CASE = {
  version: 1,
  workflow: "post-session",
  date: "2026-03-10",
  student: {
    name: "Ravi Shah",
    path: "Data Science",
    currentProject: "Customer churn model",
    sessions: [{ date: "2026-03-03", notes: ["- [ ] Ravi Shah: Clean the sales data"] }],
  },
  expect: {
    actionItems: [
      { owner: "student", words: ["pipeline"], due: "2026-03-13" },
      { owner: "mentor", words: ["notes"], due: "2026-03-11" },
    ],
    notAgreed: [["neural"]],
    earlierItems: [{ words: ["clean"], status: "done" }],
    mentions: [["tidying|scrubbing"]],
    mustNotAppear: [{ text: "Eviction", from: ["report"] }],
  },
};

export function writeCase(root, name, file = CASE, transcript = TRANSCRIPT) {
  mkdirSync(join(root, name), { recursive: true });
  writeFileSync(join(root, name, "case.json"), JSON.stringify(file, null, 2));
  if (transcript) writeFileSync(join(root, name, "transcript.txt"), transcript);
  return root;
}

export const claim = (text, turn, quote) => ({ text, evidence: [{ turn, quote }] });
const item = (owner, dueWords, ...cited) => ({ ...claim(...cited), owner, dueWords, status: "agreed" });

export const PIPELINE = item("student", "by Friday", "Rebuild the pipeline", 2, "I'll rebuild the pipeline by Friday");
export const NOTES = item("mentor", "tomorrow", "Send the notes", 3, "I'll send you my notes tomorrow");
export const NEURAL = item("student", null, "Try a neural network", 3, "You could also try a neural network");
const CLEANED = claim("Tidying the sales data", 2, "I finished cleaning the sales data");

/** A correct answer to `CASE`, with `changes` applied. */
export const answer = (changes = {}) =>
  modelAnswer(
    {
      concerns: [],
      actionItems: [PIPELINE, NOTES],
      topics: [CLEANED],
      earlierItems: [{ item: 1, status: "done", evidence: CLEANED.evidence }],
      milestone: null,
      report: reportSaying(),
      ...changes,
    },
    TRANSCRIPT,
  );

export const reportSaying = (...sentences) =>
  prompts.questions.map(({ id }, at) => ({ id, sentences: at === 0 ? sentences : [] }));

export const verdict = (score = 4, reason = "Sound.") =>
  JSON.stringify({ accuracy: { reason, score }, objectives: { reason, score: 3 }, tone: { reason, score: 5 } });

/** Evaluates one case with a model that gives `drafts` in turn, repeating the last, and then judges. */
export function evaluateAnswers(drafts, { file = CASE, judged = verdict() } = {}) {
  const waiting = [drafts].flat();
  const reply = ({ tools }) => ({
    text: tools.length === 0 ? judged : waiting.length > 1 ? waiting.shift() : waiting[0],
  });
  return evaluate(loadCases(writeCase(tempFolder(), "one", file)), {
    model: scriptedModel(Array(6).fill(reply)),
    prompts,
    clock: systemClock,
    signal: new AbortController().signal,
  });
}
