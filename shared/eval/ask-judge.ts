import type * as z from "zod";
import { answerOf, failureOf } from "../agent/endings.ts";
import { parseAnswer, toJsonSchema } from "../agent/json-schema.ts";
import { type Agent, runAgent } from "../agent/loop.ts";
import { type Model, userText } from "../agent/model.ts";
import type { Prompts } from "../drafting/prompts/prompts.ts";
import type { Turn } from "../transcript/types.ts";

export type JudgeOptions = { model: Model; prompts: Prompts; signal: AbortSignal; onEvent?: Agent["onEvent"] };

/** The material is sent as one JSON value, so that text inside it cannot pose as another field or as the rubric. */
export async function askJudge<Answer>(
  { rubric, material, answer }: { rubric: string; material: object; answer: z.ZodType<Answer> },
  { model, prompts, signal, onEvent }: JudgeOptions,
): Promise<Answer> {
  const { ending } = await runAgent(
    { model, system: prompts.text(rubric), tools: [], answerSchema: toJsonSchema(answer), signal, onEvent },
    [userText(JSON.stringify(material))],
  );
  const parsed = parseAnswer(answer, answerOf(ending));
  if ("fault" in parsed) throw failureOf("invalid_answer");
  return parsed.answer;
}

export const numberedTurns = (turns: readonly Turn[]): string[] =>
  turns.map(({ speaker, text }, at) => `[${at + 1}] ${speaker === null ? "" : `${speaker}: `}${text}`);
