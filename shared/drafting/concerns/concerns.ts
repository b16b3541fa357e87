import * as z from "zod";
import { parseAnswer } from "../../agent/json-schema.ts";
import type { Notice } from "../../base/errors.ts";
import { countCodePoints } from "../../base/text.ts";
import { listTurns } from "../../base/wording.ts";
import type { Claim } from "../../checks/evidence/types.ts";
import { MIN_RUN_CHARS } from "../../transcript/limits.ts";
import type { Turn } from "../../transcript/types.ts";
import type { CheckedAnswer } from "../answer/checked-answer.ts";
import { claims } from "../answer/session-schema.ts";

const justConcerns = z.object({ concerns: claims });

/** Parsed apart from the rest of the answer. Otherwise the repair of a malformed answer could drop its concerns. */
export function concernsIn(answerText: string): Claim[] {
  const parsed = parseAnswer(justConcerns, answerText);
  return "answer" in parsed ? parsed.answer.concerns : [];
}

/** A redraft needs as much text as an upload does. */
export const enoughIsLeft = (turns: readonly Turn[]): boolean =>
  turns.reduce((sum, { text }) => sum + countCodePoints(text), 0) >= MIN_RUN_CHARS;

export function redraftNotice(turns: readonly Turn[]): Notice {
  const cut = turns.flatMap(({ text }, at) => (text ? [] : [at + 1]));
  return {
    code: "redrafted",
    message: `The notes and the report were drafted again without ${listTurns(cut)}. If those turns also held an action item or anything else you need, add it yourself.`,
  };
}

export const WITHHELD: CheckedAnswer = {
  shown: [],
  warnings: [
    {
      code: "withheld",
      message:
        "The notes and the report are withheld, because they could not be drafted without the concern. " +
        "Remove that passage from the transcript and run it again, or approve notes of your own.",
    },
  ],
};
