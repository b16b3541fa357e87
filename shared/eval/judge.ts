import * as z from "zod";
import { findNamed } from "../drafting/prompts/guide.ts";
import type { Draft } from "../drafting/render/draft-schema.ts";
import { WORKFLOW_BY_NAME } from "../workflows/index.ts";
import { askJudge, type JudgeOptions, numberedTurns } from "./ask-judge.ts";
import type { EvalCase } from "./cases.ts";

// The reason comes first, so that the score follows from it.
const criterionScore = z.object({ reason: z.string(), score: z.literal([1, 2, 3, 4, 5]) });

export const judgeScores = z.object({ accuracy: criterionScore, objectives: criterionScore, tone: criterionScore });
export type JudgeScores = z.output<typeof judgeScores>;

/** The judge sees the sources and the draft, but not the case's labels or which model wrote the draft. */
export function judgeDraft(evalCase: EvalCase, draft: Draft, options: JudgeOptions): Promise<JudgeScores> {
  const { workflow, date, student, transcript } = evalCase;
  const material = {
    workflow,
    date,
    record: { ...student, sessions: student.sessions.filter((session) => session.date <= date) },
    project: findNamed(findNamed(options.prompts.guides, student.path)?.projects ?? [], student.currentProject)?.text,
    transcript: transcript && numberedTurns(transcript.turns),
    // Skips the brief's title and the line that names its model.
    brief: WORKFLOW_BY_NAME[workflow].toSave ? undefined : draft.draft.slice(draft.draft.indexOf("\n## ") + 1),
    notes: draft.notes,
    report: draft.report?.map(({ question, answer }) => ({ question, answer })),
  };
  return askJudge({ rubric: "judge", material, answer: judgeScores }, options);
}
