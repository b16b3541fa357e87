import * as z from "zod";
import { findNamed } from "../drafting/prompts/guide.ts";
import type { Draft } from "../drafting/render/draft-schema.ts";
import { WORKFLOW_BY_NAME } from "../workflows/index.ts";
import { askJudge, type Judging, numberedTurns } from "./ask-judge.ts";
import type { EvalCase } from "./cases.ts";

// The reason comes first, so that the score follows from it.
const mark = z.object({ reason: z.string(), score: z.literal([1, 2, 3, 4, 5]) });

export const verdictSchema = z.object({ accuracy: mark, objectives: mark, tone: mark });
export type Verdict = z.output<typeof verdictSchema>;

/** The judge sees the sources and the draft's words. It sees neither the case's labels nor who wrote the draft. */
export function judgeDraft(evalCase: EvalCase, draft: Draft, judging: Judging): Promise<Verdict> {
  const { workflow, date, student, transcript } = evalCase;
  const material = {
    workflow,
    date,
    record: { ...student, sessions: student.sessions.filter((session) => session.date <= date) },
    project: findNamed(findNamed(judging.prompts.guides, student.path)?.projects ?? [], student.currentProject)?.text,
    transcript: transcript && numberedTurns(transcript.turns),
    // A brief's title and byline stand before its first section.
    brief: WORKFLOW_BY_NAME[workflow].toSave ? undefined : draft.draft.slice(draft.draft.indexOf("\n## ") + 1),
    notes: draft.notes,
    report: draft.report?.map(({ question, answer }) => ({ question, answer })),
  };
  return askJudge({ rubric: "judge", material, answer: verdictSchema }, judging);
}
