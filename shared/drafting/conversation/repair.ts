import { answerOf, failureOf } from "../../agent/endings.ts";
import { type Agent, MAX_MODEL_CALLS, runAgent } from "../../agent/loop.ts";
import { type Message, userText } from "../../agent/model.ts";
import { AppError } from "../../base/errors.ts";
import type { AttemptTracker } from "./attempt-tracker.ts";

const MAX_FAULTS_LISTED = 40;

/** `faults` is what code found wrong, in words that a model can act on. An unusable answer has no `result`. */
export type Review<Result> = { result?: Result; faults: string[] };

export type Conversation<Result> = {
  agent: Agent;
  tracker: AttemptTracker;
  opening: Message[];
  repairPrompt: string;
  review(text: string, history: Message[]): Review<Result>;
};

/** Gets a usable answer, with one chance to repair it if a call is left. */
export async function askWithRepair<Result>(
  conversation: Conversation<Result>,
): Promise<{ result: Result; repaired: boolean }> {
  const { agent, tracker, opening, repairPrompt, review } = conversation;

  async function ask(history: Message[]): Promise<Review<Result> & { messages: Message[] }> {
    const { ending, messages } = await runAgent(agent, history, MAX_MODEL_CALLS - tracker.calls);
    const text = answerOf(ending);
    tracker.enter("check");
    return { ...review(text, messages), messages };
  }

  const first = await ask(opening);
  const repaired = first.faults.length > 0 && tracker.calls < MAX_MODEL_CALLS;
  let { result } = first;
  if (repaired) {
    const faults = first.faults.slice(0, MAX_FAULTS_LISTED).map((fault) => `- ${fault}`);
    try {
      result = (await ask([...first.messages, userText(`${repairPrompt}\n\n${faults.join("\n")}`)])).result ?? result;
    } catch (error) {
      // The first answer is usable and already paid for. Showing it with its flags is better than failing the run.
      if (result === undefined || !(error instanceof AppError)) throw error;
    }
  }
  if (result === undefined) throw failureOf("invalid_answer");
  return { result, repaired };
}
