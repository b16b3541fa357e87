import { recordReader } from "./context/student-record.ts";
import { fillForm } from "./forms/fill-form.ts";
import { formOf } from "./forms/forms.ts";
import type { DraftOptions, Job } from "./job.ts";
import type { Draft } from "./render/draft-schema.ts";
import { renderDraft } from "./render/render.ts";

const INSTRUCTIONS_UNUSED = {
  code: "input_unused",
  message: "The session was not held, so the instructions were not used.",
};

/** A cancelled or missed session leaves nothing to judge, so no model is asked. */
export async function recordNotHeld(job: Job, { store, prompts, calendar }: DraftOptions): Promise<Draft> {
  const record = recordReader(job, store);
  const form = formOf(prompts, (await record.student()).facts.form);
  return renderDraft({
    title: "Session not held",
    job,
    checked: await fillForm(form, { notes: [], shown: [], warnings: [] }, { job, record, calendar }),
    concerns: [],
    about: ["Recorded without a model call. Open action items stay open."],
    warnings: job.instructions ? [INSTRUCTIONS_UNUSED] : [],
  });
}
