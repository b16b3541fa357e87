import { MAX_MODEL_CALLS } from "../agent/loop.ts";
import { AppError, isTransient } from "../base/errors.ts";
import { OFFLINE_MODEL } from "../base/names.ts";
import type { Line } from "./answer/checked-answer.ts";
import { enoughIsLeft, redraftNotice, WITHHELD } from "./concerns/concerns.ts";
import { contextWarnings } from "./context/warnings.ts";
import { createWriter, type Drafting, type Pass } from "./conversation/writer.ts";
import { inert } from "./inert.ts";
import type { Job } from "./job.ts";
import { recordNotHeld } from "./not-held.ts";
import type { Draft } from "./render/draft-schema.ts";
import { renderDraft } from "./render/render.ts";
import { talkShare } from "./render/talk-share.ts";
import { checkSpeakers } from "./speakers.ts";

/** Required tools, loop, checks: a job becomes a draft. Nothing is saved. */
export async function draftRun(job: Job, drafting: Drafting): Promise<Draft> {
  const { prompts, tracker } = drafting;
  if (job.attendance && job.attendance !== "held") return recordNotHeld(job, prompts);

  const whole = job.transcript?.turns ?? [];
  const speakers = checkSpeakers(job);
  const writer = await createWriter(job, speakers.roles, drafting);

  // An answer that reports a concern is thrown away, and another conversation starts without those passages.
  // Whoever writes the notes and the report has therefore never seen the disclosure.
  const concerns: Line[] = [];
  let turns = whole;
  let pass: Pass | undefined = await writer.write(turns);
  while (pass && "concerns" in pass) {
    concerns.push(...pass.concerns);
    turns = pass.rest ?? [];
    pass =
      enoughIsLeft(turns) && tracker.calls < MAX_MODEL_CALLS
        ? await writer.write(turns).catch((error: unknown) => withhold(error, drafting))
        : undefined;
  }

  const shares = talkShare(whole).map(({ speaker, percent }) => `${inert(speaker)} ${percent}%`);
  const draft = renderDraft({
    title: job.workflow.title,
    job,
    checked: pass?.checked ?? WITHHELD,
    concerns,
    about: [
      writer.modelId === OFFLINE_MODEL
        ? "Made without a language model, by the offline drafter."
        : `Drafted by ${writer.modelId}.`,
      ...(shares.length > 0 ? [`Talk share: ${shares.join(", ")}.`] : []),
    ],
    warnings: [
      ...(pass && concerns.length > 0 ? [redraftNotice(turns)] : []),
      ...(job.transcript?.warnings ?? []),
      ...speakers.warnings,
      ...contextWarnings(job, writer.context),
    ],
  });
  tracker.tracer.emit("evidence_check", { ...draft.checks, repairs: writer.repairs() });
  return pass ? { ...draft, result: inertCopy(pass.answer) } : draft;
}

/** The mentor must still see the concern when the redraft cannot be had, now or by a later attempt. */
function withhold(error: unknown, { mayRetry }: Drafting): undefined {
  if (error instanceof AppError && !(mayRetry && isTransient(error.code))) return undefined;
  throw error;
}

const inertCopy = (answer: unknown): Record<string, unknown> =>
  JSON.parse(JSON.stringify(answer, (_, value: unknown) => (typeof value === "string" ? inert(value) : value)));
