import { OFFLINE_MODEL } from "../base/names.ts";
import { OFFLINE_NOTICE } from "../base/wording.ts";
import { numberSentences } from "../checks/evidence/sentences.ts";
import type { Turn } from "../transcript/types.ts";
import { WITHHELD } from "./concerns/concerns.ts";
import { writeAroundConcerns } from "./concerns/write-around.ts";
import { fetchContext } from "./context/fetch-context.ts";
import { contextWarnings } from "./context/warnings.ts";
import { createWriter } from "./conversation/writer.ts";
import { fillForm } from "./forms/fill-form.ts";
import { formOf } from "./forms/forms.ts";
import { questionsForModel } from "./forms/questions.ts";
import { inert } from "./inert.ts";
import type { DraftOptions, Job } from "./job.ts";
import { recordNotHeld } from "./not-held.ts";
import type { Draft } from "./render/draft-schema.ts";
import { renderDraft } from "./render/render.ts";
import { talkShare } from "./render/talk-share.ts";
import { checkSpeakers } from "./speakers.ts";

/** The stages of drafting, in order: context, speakers, conversation and checks, concerns, the form, rendering. Saves nothing. */
export async function draftRun(job: Job, options: DraftOptions): Promise<Draft> {
  const { prompts, tracker, calendar } = options;
  if (job.attendance && job.attendance !== "held") return recordNotHeld(job, options);

  const allTurns = job.transcript?.turns ?? [];
  tracker.enter("setup");
  const model = await options.model();
  const fetched = await fetchContext(job, options);
  tracker.enter("resolve");
  const speakers = checkSpeakers(job, fetched.record.facts.aliases);
  const form = job.workflow.writesReport ? formOf(prompts, fetched.record.facts.form) : { warnings: [] };
  const questions = questionsForModel(form.questions ?? []);
  const booked = job.transcript && job.student.id ? await options.calendar?.booked?.(job.student.id) : undefined;
  const writer = createWriter({ job, model, roles: speakers.roles, fetched, questions, booked }, options);
  const { written, concerns, leftOut, warnings } = await writeAroundConcerns(
    writer,
    job,
    numberSentences(allTurns),
    options,
  );

  const draft = renderDraft({
    title: job.workflow.title,
    job,
    checked: await fillForm(form, written?.checked ?? WITHHELD, { job, record: fetched.reader, calendar }),
    concerns,
    leftOut,
    about: aboutDraft(model.id, allTurns),
    warnings: [
      ...warnings,
      ...(job.notices ?? []),
      ...(job.transcript?.warnings ?? []),
      ...speakers.warnings,
      ...contextWarnings(job, fetched),
    ],
  });
  tracker.tracer.emit("evidence_check", { ...draft.checks, repairs: writer.repairs() });
  return written ? { ...draft, result: inertCopy(written.answer) } : draft;
}

function aboutDraft(modelId: string, turns: Turn[]): string[] {
  const shares = talkShare(turns).map(({ speaker, percent }) => `${inert(speaker)} ${percent}%`);
  return [
    modelId === OFFLINE_MODEL ? OFFLINE_NOTICE : `Drafted by ${modelId}.`,
    ...(shares.length > 0 ? [`Talk share: ${shares.join(", ")}.`] : []),
  ];
}

const inertCopy = (answer: unknown): Record<string, unknown> =>
  JSON.parse(JSON.stringify(answer, (_, value: unknown) => (typeof value === "string" ? inert(value) : value)));
