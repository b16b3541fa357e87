import { type Model, NO_USAGE } from "../agent/model.ts";
import { AppError } from "../base/errors.ts";
import { OFFLINE_MODEL, type WorkflowName } from "../base/names.ts";
import type { Claim } from "../checks/evidence/types.ts";
import { readModelInput } from "../drafting/conversation/model-input.ts";
import type { NewStudentAnswer } from "../workflows/new-student.ts";
import type { PostSessionAnswer } from "../workflows/post-session.ts";
import { citer } from "./citations.ts";
import { type OfflineInput, prepareInput } from "./input.ts";
import { type ActionItem, findActionItems } from "./sections/action-items.ts";
import { findBlockers } from "./sections/blockers.ts";
import { writeBrief } from "./sections/brief.ts";
import { findConcerns } from "./sections/concerns.ts";
import { reviewEarlierItems } from "./sections/earlier-items.ts";
import { findMilestone } from "./sections/milestone.ts";
import { withObjectives } from "./sections/objectives.ts";
import { findProfile, questionsFor } from "./sections/profile.ts";
import { findProgress } from "./sections/progress.ts";
import { answerReport } from "./sections/report.ts";
import { findTopics } from "./sections/topics.ts";

/** A workflow need not be listed here. It then works only with a language model. */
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
  const cited = citer(input);
  const milestone = findMilestone(input);
  const items = findActionItems(input);
  return {
    ...writeNotesAndReport(input, items, findProgress(input), milestone?.text),
    earlierItems: reviewEarlierItems(input, items).map(cited),
    milestone: milestone ? { name: milestone.text, cites: cited(milestone).cites } : null,
  };
}

function writeNewStudent(input: OfflineInput): NewStudentAnswer {
  const cited = citer(input);
  const profile = findProfile(input);
  const named = (fact?: Claim) => (fact ? { name: fact.text, cites: cited(fact).cites } : null);
  const answer = writeNotesAndReport(input, findActionItems(input), findProgress(input, { isIntake: true }));
  const questions = questionsFor(profile, input).map((text) => ({ text, evidence: [] }));
  const lines = [
    ...linesIn("background", profile.background),
    ...linesIn("goal", profile.goals),
    ...linesIn("preference", profile.preferences),
    ...linesIn("question", questions),
  ];
  return {
    ...answer,
    path: named(profile.path),
    project: named(profile.project),
    lines: [...lines.map(cited), ...answer.lines],
  };
}

const linesIn = <const Section extends string>(section: Section, claims: Claim[]) =>
  claims.map(({ text, evidence }) => ({ section, text, evidence }));

function writeNotesAndReport(
  input: OfflineInput,
  actionItems: ActionItem[],
  progress: Claim[],
  milestone?: string,
): Omit<PostSessionAnswer, "earlierItems" | "milestone"> {
  const cited = citer(input);
  const [topics, blockers] = [findTopics(input, actionItems), findBlockers(input)];
  const report = answerReport({ actionItems, topics, progress, blockers, milestone }, input);
  return {
    concerns: findConcerns(input).map(cited),
    actionItems: withObjectives(actionItems, input).map((item) => cited({ doneWhen: null, ...item })),
    // Observing how someone learns takes judgment, which rules cannot supply. So there are no private lines.
    lines: [...linesIn("topic", topics), ...linesIn("progress", progress), ...linesIn("blocker", blockers)].map(cited),
    factChanges: [],
    report: report.map(({ id, sentences }) => ({ id, sentences: sentences.map(cited) })),
  };
}
