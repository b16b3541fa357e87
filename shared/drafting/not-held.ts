import type { Attendance } from "../base/names.ts";
import type { Job } from "./job.ts";
import type { Prompts } from "./prompts/prompts.ts";
import type { Draft } from "./render/draft-schema.ts";
import { renderDraft } from "./render/render.ts";

type NotHeld = Exclude<Attendance, "held">;

const ANSWERS: Record<NotHeld, string> = {
  cancelled: "The session was cancelled.",
  "late-cancelled": "The session was cancelled at short notice.",
  "no-show": "No-show: the student did not attend.",
  rescheduled: "The session was rescheduled.",
};

/** A cancelled or missed session leaves nothing to judge, so no model is asked. */
export function recordNotHeld(job: Job, attendance: NotHeld, prompts: Prompts): Draft {
  const answer = ANSWERS[attendance];
  const unused = {
    code: "input_unused",
    message: "The session was not held, so the instructions were not used.",
  };
  return renderDraft({
    title: "Session not held",
    job,
    checked: {
      notes: [],
      report: prompts.questions.map((question) => ({ question, answer, lines: [] })),
      shown: [],
      warnings: [],
    },
    concerns: [],
    about: ["Recorded without a model call. Open action items stay open."],
    warnings: job.instructions ? [unused] : [],
  });
}
