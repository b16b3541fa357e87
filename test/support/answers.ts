import { readFileSync } from "node:fs";
import { modelAnswer } from "./model-answer.ts";
import { SAMPLE_TRANSCRIPT } from "./services.ts";

/** Maya's session of eight turns, on a Tuesday. */
export const sampleSession = {
  student: "Maya Okafor",
  date: "2026-12-22",
  transcript: readFileSync(SAMPLE_TRANSCRIPT),
};

export const cite = (turn: number, quote: string) => [{ turn, quote }];
export const claim = (text: string, turn: number, quote: string) => ({ text, evidence: cite(turn, quote) });

/** A post-session answer that says nothing, and is correct for Maya, who has three open items. */
export const emptyAnswer = () => ({
  concerns: [],
  actionItems: [],
  earlierItems: [1, 2, 3].map((item) => ({ item, status: "open", evidence: [] })),
  milestone: null,
  factChanges: [],
  report: ["progress", "topics", "objectives", "project", "message"].map((id) => ({ id, sentences: [] })),
});

export const rebuildItem = {
  ...claim("Rebuild the pipeline", 7, "Please rebuild the pipeline by Friday"),
  owner: "student",
  status: "agreed",
  dueWords: "by Friday",
};

export const sendNotesItem = {
  ...claim("Send notes on cross-validation", 7, "I'll send you my notes on cross-validation tonight"),
  owner: "mentor",
  status: "agreed",
  dueWords: "tonight",
};

/** A scripted reply about any transcript: the empty answer, with `changes`. */
export const replyTo = (transcript, changes = {}) => ({
  text: modelAnswer({ ...emptyAnswer(), ...changes }, transcript),
});

/** A scripted reply: a correct answer for the sample session, with `changes`. */
export const sampleReply = (changes = {}) =>
  replyTo(sampleSession.transcript, { actionItems: [rebuildItem, sendNotesItem], ...changes });

export const reportWith = (id: string, sentences) =>
  emptyAnswer().report.map((entry) => (entry.id === id ? { id, sentences } : entry));
