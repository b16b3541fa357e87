import type { Model } from "../agent/model.ts";
import { type Clock, MINUTE, systemClock } from "../base/clock.ts";
import { isInputError, toAppError } from "../base/errors.ts";
import { studentIdOf } from "../base/ids.ts";
import { isLocalModel, OFFLINE_MODEL } from "../base/names.ts";
import { AttemptTracker } from "../drafting/conversation/attempt-tracker.ts";
import { draftRun } from "../drafting/draft.ts";
import type { Prompts } from "../drafting/prompts/prompts.ts";
import type { Draft } from "../drafting/render/draft-schema.ts";
import { budgetFor } from "../runs/deadline.ts";
import { NO_RECORDS } from "../storage/records.ts";
import { ownStore } from "../students/sources/own/store.ts";
import { estimateCost } from "../trace/prices.ts";
import { totalInputTokens } from "../trace/tokens.ts";
import { NO_TRACER } from "../trace/tracer.ts";
import { WORKFLOW_BY_NAME } from "../workflows/index.ts";
import { countingBytes } from "./bytes.ts";
import type { EvalCase } from "./cases.ts";
import { judgeDraft } from "./judge.ts";
import type { CaseResult, Evaluation, ModelUsage } from "./report.ts";
import { scoreDraft, scoreFailure } from "./score.ts";

const CONCURRENT_CASES = 4;
const CASE_DEADLINE = 15 * MINUTE;

type CaseOptions = { model: Model; prompts: Prompts; signal: AbortSignal };
export type EvaluateOptions = CaseOptions & { clock: Clock; onProgress?: (done: number) => void };

/** Drafts and scores every case, and has a language model judge its own drafts. */
export async function evaluate(cases: readonly EvalCase[], options: EvaluateOptions): Promise<Evaluation> {
  const { model, prompts } = options;
  const results = await mapCases(cases, model.id, options, async (evalCase, signal) => {
    const { result, draft } = await runCase(evalCase, { model, prompts, signal, pricedAs: model.id });
    if (!draft || model.id === OFFLINE_MODEL) return result;
    return { ...result, judge: await judgeCase(evalCase, draft, { model, prompts, signal }) };
  });
  return evaluationOf(model.id, results, options);
}

export const evaluationOf = (
  model: string,
  cases: CaseResult[],
  { clock, prompts }: Pick<EvaluateOptions, "clock" | "prompts">,
): Evaluation => ({
  version: 1,
  createdAt: new Date(clock.now()).toISOString(),
  model,
  promptHash: prompts.hash,
  cases,
});

/** Runs a few cases at a time, each with a deadline. The first error stops the others. */
export async function mapCases<Result>(
  cases: readonly EvalCase[],
  modelId: string,
  { signal, onProgress }: Pick<EvaluateOptions, "signal" | "onProgress">,
  run: (evalCase: EvalCase, signal: AbortSignal) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const waiting = [...cases.entries()];
  const stop = new AbortController();
  let done = 0;

  async function work(): Promise<void> {
    for (let next = waiting.shift(); next && !stop.signal.aborted; next = waiting.shift()) {
      const [at, evalCase] = next;
      // Not AbortSignal.timeout: inside AbortSignal.any, Node 20 can garbage-collect it before it fires.
      const deadline = new AbortController();
      const timer = setTimeout(() => deadline.abort(), budgetFor(modelId, CASE_DEADLINE));
      const caseSignal = AbortSignal.any([signal, stop.signal, deadline.signal]);
      results[at] = await run(evalCase, caseSignal).finally(() => clearTimeout(timer));
      signal.throwIfAborted();
      if (!stop.signal.aborted) onProgress?.(++done);
    }
  }

  // A local server answers one request at a time, and waiting would count against each reply's time limit.
  const workers = isLocalModel(modelId) ? 1 : CONCURRENT_CASES;
  await Promise.all(Array.from({ length: workers }, work)).finally(() => stop.abort());
  return results;
}

/** Drafts a case as a real run would, with its own students and no store, so nothing is kept or traced. */
export async function runCase(
  evalCase: EvalCase,
  options: CaseOptions & { pricedAs: string },
): Promise<{ result: CaseResult; draft?: Draft }> {
  const { id, set, hash, workflow, about } = evalCase;
  const tracker = new AttemptTracker(NO_TRACER);
  const { model, bytes } = countingBytes(options.model);
  const draft = await draftCase(evalCase, tracker, { ...options, model }).catch(describeOrRethrow);
  const dollars = estimateCost(options.pricedAs, tracker.usage);
  const result = { id, set, hash, workflow, about, spend: usageOf(tracker), bytes, dollars };
  if (typeof draft === "string") return { result: { ...result, outcomes: scoreFailure(evalCase, draft) } };
  return { result: { ...result, outcomes: scoreDraft(evalCase, draft, tracker.calls), draft: draft.draft }, draft };
}

async function draftCase(
  evalCase: EvalCase,
  tracker: AttemptTracker,
  { model, prompts, signal }: CaseOptions,
): Promise<Draft> {
  const { workflow, student, otherStudents, date, instructions, allow, transcript } = evalCase;
  const isNew = WORKFLOW_BY_NAME[workflow].addsStudent;
  const record = { ...student, recordId: "student" };
  const others = otherStudents.map((other, at) => ({ ...other, recordId: `other-${at}` }));
  const fileStudents = isNew ? others : [...others, record];
  const store = await ownStore({ records: NO_RECORDS, clock: systemClock, fileStudents });
  return draftRun(
    {
      workflow: WORKFLOW_BY_NAME[workflow],
      student: { name: student.name, ...(!isNew && { id: studentIdOf(record.recordId), recordId: record.recordId }) },
      otherStudents: others.map(({ name, recordId }) => ({ id: studentIdOf(recordId), name })),
      allow,
      learningPath: isNew ? student.path : undefined,
      when: { date },
      instructions,
      transcript,
    },
    { store, model: async () => model, prompts, tracker, signal },
  );
}

async function judgeCase(evalCase: EvalCase, draft: Draft, options: CaseOptions): Promise<CaseResult["judge"]> {
  const tracker = new AttemptTracker(NO_TRACER);
  const scores = await judgeDraft(evalCase, draft, { ...options, onEvent: tracker.onAgentEvent }).catch(
    describeOrRethrow,
  );
  return { spend: usageOf(tracker), ...(typeof scores === "string" ? { error: scores } : { verdict: scores }) };
}

/** A wrong key or setting says nothing about quality and would fail every case, so it ends the evaluation. */
function describeOrRethrow(thrown: unknown): string {
  const error = toAppError(thrown);
  if (isInputError(error.code)) throw error;
  return `${error.message} (${error.code})`;
}

const usageOf = ({ calls, usage }: AttemptTracker): ModelUsage => ({
  calls,
  inputTokens: totalInputTokens(usage),
  outputTokens: usage.outputTokens,
});
