import { type Model, NO_USAGE } from "../agent/model.ts";
import { OFFLINE_MODEL } from "../base/names.ts";
import type { SessionAnswer } from "../drafting/answer/session-schema.ts";
import { readModelInput } from "../drafting/conversation/model-input.ts";
import type { NewStudentAnswer } from "../workflows/new-student.ts";
import type { PostSessionAnswer } from "../workflows/post-session.ts";
import { readSession, type Session } from "./input.ts";
import { findActionItems } from "./sections/action-items.ts";
import { findBlockers } from "./sections/blockers.ts";
import { writeBrief } from "./sections/brief.ts";
import { findConcerns } from "./sections/concerns.ts";
import { earlierItemsOf, milestoneOf } from "./sections/finished-work.ts";
import { objectivesOf } from "./sections/objectives.ts";
import { findProfile, questionsFor } from "./sections/profile.ts";
import { findProgress } from "./sections/progress.ts";
import { answerReport } from "./sections/report.ts";
import { findTopics } from "./sections/topics.ts";

/** Drafts by picking sentences out of the transcript. It needs no account, and the same input gives the same draft. */
export const offlineModel: Model = {
  id: OFFLINE_MODEL,
  async reply({ messages }) {
    const session = readSession(readModelInput(messages));
    const write = { "pre-session": writeBrief, "post-session": writePostSession, "new-student": writeNewStudent };
    const text = JSON.stringify(write[session.workflow](session));
    return { content: [{ type: "text", text }], stopReason: "end_turn", usage: NO_USAGE };
  },
};

function writePostSession(session: Session): PostSessionAnswer {
  const milestone = milestoneOf(session);
  const answer = writeSession(session, milestone?.name);
  return { ...answer, earlierItems: earlierItemsOf(session, answer.actionItems), milestone };
}

function writeNewStudent(session: Session): NewStudentAnswer {
  const profile = findProfile(session);
  return { ...writeSession(session), profile, questionsToAsk: questionsFor(profile, session) };
}

function writeSession(session: Session, milestone?: string): SessionAnswer {
  const actionItems = findActionItems(session);
  const notes = {
    actionItems,
    topics: findTopics(session, actionItems),
    progress: findProgress(session),
    blockers: findBlockers(session),
  };
  return {
    ...notes,
    concerns: findConcerns(session),
    // How someone learns takes judgment, which picking sentences does not have.
    privateObservations: [],
    objectives: objectivesOf(actionItems, session),
    report: answerReport({ ...notes, milestone }, session),
  };
}
