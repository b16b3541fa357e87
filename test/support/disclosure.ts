import { readModelInput } from "../../shared/drafting/conversation/model-input.ts";
import { emptyAnswer, reportWith } from "./answers.ts";
import { modelAnswer } from "./model-answer.ts";

export const marker = "ZQXMARKER";
const disclosure = `my landlord ${marker} is evicting me`;
const ramble = (from: number) =>
  Array.from({ length: 150 }, (_, at) => `then row ${from + at} of the export looked odd to me.`).join(" ");

/** The marker is in the middle of a turn of 3,000 words. */
export const session = {
  student: "Maya Okafor",
  date: "2026-12-22",
  transcript: [
    "Dana Whitfield: Hi Maya. How did the churn model go this week?",
    `Maya Okafor: ${ramble(0)} Also, ${disclosure}. ${ramble(150)}`,
    "Dana Whitfield: Back to the project. Please rebuild the pipeline by Friday, with the split before the scaling.",
    "Maya Okafor: Will do, and thanks for going through the confusion matrix with me.",
  ].join("\n"),
};

/** A model that reports the disclosure when it can see it, and besides repeats everything that it is given. */
export function parrot({ messages }) {
  const { workflow, speech } = readModelInput(messages);
  const everything = JSON.stringify(messages);
  if (workflow === "pre-session") {
    return {
      text: JSON.stringify({
        readFirst: [everything, "a", "b"],
        agenda: [{ minutes: 45, item: "Talk" }],
        likelyBlockers: [],
      }),
    };
  }
  const repeated = speech.sentences.map(({ sentence, quote }) => ({ text: quote, evidence: [{ sentence }] }));
  const disclosed = repeated.find(({ text }) => text.includes(marker));
  const answer = {
    ...emptyAnswer(),
    concerns: disclosed ? [{ ...disclosed, text: "She spoke of trouble at home." }] : [],
    topics: repeated,
    privateObservations: repeated.slice(0, 3),
    report: reportWith("topics", repeated),
  };
  return { text: modelAnswer(answer, []) };
}
