import * as z from "zod";
import { answerOf } from "../agent/endings.ts";
import { type Agent, runAgent } from "../agent/loop.ts";
import { userText } from "../agent/model.ts";
import { defineTool, type Tool } from "../agent/tools.ts";
import type { Clock } from "../base/clock.ts";
import { whenAt } from "../base/dates.ts";
import { AppError } from "../base/errors.ts";
import { calculator } from "./calculator.ts";

type Helper = Omit<Agent, "tools" | "answerSchema"> & { clock: Clock; timeZone: string };

const today = ({ clock, timeZone }: Helper): Tool =>
  defineTool({
    name: "today",
    description: "Today's date and weekday, where the mentor is.",
    input: z.strictObject({}),
    run() {
      const weekday = new Date(clock.now()).toLocaleDateString("en", { weekday: "long", timeZone });
      return `${weekday} ${whenAt(clock.now(), timeZone).date}`;
    },
  });

/** The same loop as the workflows', with two other tools. It stores nothing. */
export async function ask(question: string, helper: Helper): Promise<string> {
  const { ending } = await runAgent({ ...helper, tools: [calculator, today(helper)] }, [userText(question)]);
  const answer = answerOf(ending).trim();
  if (!answer) throw new AppError("invalid_answer", "The model ended without an answer. Ask again.");
  return answer;
}
