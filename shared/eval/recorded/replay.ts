import { type Model, type ModelReply, type ModelRequest, NO_USAGE } from "../../agent/model.ts";
import { answerBytes, requestBytes, requestJson } from "../bytes.ts";
import type { EvalCase } from "../cases.ts";
import { type EvaluateOptions, evaluationOf, mapCases, runCase } from "../evaluate.ts";
import type { Evaluation, Waiting } from "../report.ts";
import { ANSWER, type AnswersFolder, callPrefix, casePrefix, fileStem, REQUEST, replaceRequest } from "./folder.ts";
import { requestText } from "./request-text.ts";

const RECORDED_MODEL = "recorded";
/** An assumption for English and JSON. Only the API can count Claude's tokens. */
const BYTES_PER_TOKEN = 3;

type ReplayOptions = Omit<EvaluateOptions, "model"> & { folder: AnswersFolder; pricedAs: string };

/** Scores the cases whose every request has an answer in `folder`, and writes there the next request of each other. */
export async function replay(cases: readonly EvalCase[], options: ReplayOptions): Promise<Evaluation> {
  const { folder, prompts, pricedAs } = options;
  const replayed = await mapCases(cases, RECORDED_MODEL, options, async (evalCase, signal) => {
    const { id } = evalCase;
    const { model, used, unanswered } = recordedModel(folder, id);
    const { result } = await runCase(evalCase, { model, prompts, signal, pricedAs });
    // Drafting can survive a failed call, so a draft does not show that every request was answered.
    const [request] = unanswered;
    await replaceRequest(folder, id, request);
    const unused = [...folder.answers.keys()].filter((name) => name.startsWith(casePrefix(id)) && !used.has(name));
    if (!request) return { result, unused };
    const stale = unused.filter((name) => name.startsWith(callPrefix(id, request.call)));
    return { waiting: { id, request: request.name, stale } satisfies Waiting };
  });
  const results = replayed.flatMap(({ result }) => result ?? []);
  return {
    ...evaluationOf(RECORDED_MODEL, results, options),
    recorded: {
      pricedAs,
      bytesPerToken: BYTES_PER_TOKEN,
      waiting: replayed.flatMap(({ waiting }) => waiting ?? []),
      unused: replayed.flatMap(({ unused }) => unused ?? []),
    },
  };
}

const tokensIn = (bytes: number): number => Math.ceil(bytes / BYTES_PER_TOKEN);

function recordedModel({ answers }: AnswersFolder, caseId: string) {
  const used = new Set<string>();
  const unanswered: { call: number; name: string; text: string }[] = [];

  async function reply(request: ModelRequest): Promise<ModelReply> {
    const call = used.size + 1;
    const stem = fileStem(caseId, call, requestJson(request));
    const text = answers.get(stem + ANSWER);
    if (text === undefined) {
      unanswered.push({ call, name: stem + REQUEST, text: requestText(request, stem + ANSWER) });
      throw new Error("The request has no recorded answer.");
    }
    used.add(stem + ANSWER);
    const content = [{ type: "text", text } as const];
    const tokens = { inputTokens: tokensIn(requestBytes(request)), outputTokens: tokensIn(answerBytes(content)) };
    return { content, stopReason: "end_turn", usage: { ...NO_USAGE, ...tokens } };
  }

  return { model: { id: RECORDED_MODEL, reply } satisfies Model, used, unanswered };
}
