import { MAX_MODEL_CALLS } from "../agent/loop.ts";
import { AppError, isTransient } from "../base/errors.ts";
import { OFFLINE_MODEL } from "../base/names.ts";
import type { Turn } from "../transcript/types.ts";
import type { CheckedLine } from "./answer/checked-answer.ts";
import { enoughIsLeft, redraftNotice, WITHHELD } from "./concerns/concerns.ts";
import { fetchContext } from "./context/fetch-context.ts";
import { contextWarnings } from "./context/warnings.ts";
import { createWriter, type Writer, type Written } from "./conversation/writer.ts";
import { inert } from "./inert.ts";
import type { DraftOptions, Job } from "./job.ts";
import { recordNotHeld } from "./not-held.ts";
import type { Draft } from "./render/draft-schema.ts";
import { renderDraft } from "./render/render.ts";
import { talkShare } from "./render/talk-share.ts";
import { checkSpeakers } from "./speakers.ts";

/** The stages of drafting, in order: context, speakers, conversation and checks, concerns, rendering. Saves nothing. */
export async function draftRun(job: Job, options: DraftOptions): Promise<Draft> {
  const { prompts, tracker } = options;
  if (job.attendance && job.attendance !== "held") return recordNotHeld(job, job.attendance, prompts);

  const allTurns = job.transcript?.turns ?? [];
  tracker.enter("setup");
  const model = await options.model();
  const fetched = await fetchContext(job, options);
  tracker.enter("resolve");
  const speakers = checkSpeakers(job, fetched.record.facts.aliases);
  const writer = createWriter({ job, model, roles: speakers.roles, fetched }, options);
  const { written, concerns, turns } = await writeWithoutConcerns(writer, allTurns, options);

  const draft = renderDraft({
    title: job.workflow.title,
    job,
    checked: written?.checked ?? WITHHELD,
    concerns,
    about: aboutDraft(model.id, allTurns),
    warnings: [
      ...(written && concerns.length > 0 ? [redraftNotice(turns)] : []),
      ...(job.transcript?.warnings ?? []),
      ...speakers.warnings,
      ...contextWarnings(job, fetched),
    ],
  });
  tracker.tracer.emit("evidence_check", { ...draft.checks, repairs: writer.repairs() });
  return written ? { ...draft, result: inertCopy(written.answer) } : draft;
}

/**
 * An answer that reports a concern is thrown away, and a new conversation starts without those passages. So the model
 * that writes the notes and the report has never seen the disclosure. `written` is absent if that was not possible.
 */
async function writeWithoutConcerns(
  writer: Writer,
  allTurns: Turn[],
  { tracker, mayRetry }: DraftOptions,
): Promise<{ written?: Written; concerns: CheckedLine[]; turns: Turn[] }> {
  const concerns: CheckedLine[] = [];
  let turns = allTurns;
  let result = await writer.write(turns);
  while ("concerns" in result) {
    concerns.push(...result.concerns);
    turns = result.remainingTurns ?? [];
    if (!enoughIsLeft(turns) || tracker.calls >= MAX_MODEL_CALLS) return { concerns, turns };
    try {
      result = await writer.write(turns);
    } catch (error) {
      // Unless another attempt will follow, return the concerns without notes: the mentor must still see them.
      if (!(error instanceof AppError) || (mayRetry && isTransient(error.code))) throw error;
      return { concerns, turns };
    }
  }
  return { written: result, concerns, turns };
}

function aboutDraft(modelId: string, turns: Turn[]): string[] {
  const shares = talkShare(turns).map(({ speaker, percent }) => `${inert(speaker)} ${percent}%`);
  return [
    modelId === OFFLINE_MODEL ? "Made without a language model, by the offline drafter." : `Drafted by ${modelId}.`,
    ...(shares.length > 0 ? [`Talk share: ${shares.join(", ")}.`] : []),
  ];
}

const inertCopy = (answer: unknown): Record<string, unknown> =>
  JSON.parse(JSON.stringify(answer, (_, value: unknown) => (typeof value === "string" ? inert(value) : value)));
