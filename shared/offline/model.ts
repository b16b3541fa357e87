import { type Model, NO_USAGE } from "../agent/model.ts";
import { AppError } from "../base/errors.ts";
import { OFFLINE_MODEL, type WorkflowName } from "../base/names.ts";
import type { Claim } from "../checks/evidence/types.ts";
import type { SessionAnswer } from "../drafting/answer/session-schema.ts";
import { readModelInput } from "../drafting/conversation/model-input.ts";
import type { NewStudentAnswer } from "../workflows/new-student.ts";
import type { PostSessionAnswer } from "../workflows/post-session.ts";
import { type OfflineInput, prepareInput } from "./input.ts";
import { findActionItems } from "./sections/action-items.ts";
import { findBlockers } from "./sections/blockers.ts";
import { writeBrief } from "./sections/brief.ts";
import { findConcerns } from "./sections/concerns.ts";
import { reviewEarlierItems } from "./sections/earlier-items.ts";
import { findMilestone } from "./sections/milestone.ts";
import { writeObjectives } from "./sections/objectives.ts";
import { findProfile, questionsFor } from "./sections/profile.ts";
import { findProgress } from "./sections/progress.ts";
import { answerReport } from "./sections/report.ts";
import { findTopics } from "./sections/topics.ts";

/** A workflow need not be listed here. It then works only with a Claude model. */
const WRITERS: Partial<Record<WorkflowName, (input: OfflineInput) => object>> = {
  "pre-session": writeBrief,
  "post-session": writePostSession,
  "new-student": writeNewStudent,
};

/** Drafts by picking sentences out of the transcript. It needs no account, and the same input gives the same draft. */
export const offlineModel: Model = {
  id: OFFLINE_MODEL,
  async reply({ messages }) {
    const request = readModelInput(messages);
    const write = WRITERS[request.workflow];
    if (!write) {
      throw new AppError(
        "not_configured",
        `The offline drafter cannot write a ${request.workflow} draft. Choose a Claude model with --model or MENTOR_MODEL.`,
      );
    }
    const text = JSON.stringify(write(prepareInput(request)));
    return { content: [{ type: "text", text }], stopReason: "end_turn", usage: NO_USAGE };
  },
};

function writePostSession(input: OfflineInput): PostSessionAnswer {
  const milestone = findMilestone(input);
  const answer = writeNotesAndReport(input, findProgress(input), milestone?.name);
  return { ...answer, earlierItems: reviewEarlierItems(input, answer.actionItems), milestone, factChanges: [] };
}

function writeNewStudent(input: OfflineInput): NewStudentAnswer {
  const profile = findProfile(input);
  const answer = writeNotesAndReport(input, findProgress(input, { isIntake: true }));
  return { ...answer, profile, factChanges: [], questionsToAsk: questionsFor(profile, input) };
}

function writeNotesAndReport(input: OfflineInput, progress: Claim[], milestone?: string): SessionAnswer {
  const actionItems = findActionItems(input);
  const notes = {
    actionItems,
    topics: findTopics(input, actionItems),
    progress,
    blockers: findBlockers(input),
  };
  return {
    ...notes,
    concerns: findConcerns(input),
    // Observing how someone learns takes judgment, which rules cannot supply.
    privateObservations: [],
    objectives: writeObjectives(actionItems, input),
    report: answerReport({ ...notes, milestone }, input),
  };
}
