import { countCodePoints } from "../../base/text.ts";
import type { Claim } from "../../checks/evidence/types.ts";
import type { ReportQuestion } from "../../drafting/forms/questions.ts";
import { inert } from "../../drafting/inert.ts";
import type { OfflineInput } from "../input.ts";
import { passesChecks } from "../select.ts";
import { joinWithAnd, uncapitalised } from "../text/rewording.ts";
import type { ActionItem } from "./action-items.ts";
import type { Topic } from "./topics.ts";

type Notes = { actionItems: ActionItem[]; topics: Topic[]; progress: Claim[]; blockers: Claim[]; milestone?: string };
/** Answers one report question. `room` is the number of characters available. */
type Writer = (notes: Notes, input: OfflineInput, room: number) => Claim[];

const tasksOf = (owner: ActionItem["owner"], { actionItems }: Notes): ActionItem[] =>
  actionItems.filter((item) => item.owner === owner && item.status === "agreed" && !item.text.endsWith('"'));

function withDueWords({ text, dueWords, evidence }: ActionItem): Claim {
  if (!dueWords || text.includes(dueWords)) return { text, evidence };
  return {
    text: `${text} ${/^\w+day\b/.test(dueWords) && !/^today/i.test(dueWords) ? `by ${dueWords}` : uncapitalised(dueWords)}`,
    evidence,
  };
}

const topicsCovered: Writer = ({ topics }, _, room) => {
  const named = topics.flatMap(({ name, evidence }) => (name ? { name, evidence } : []));
  for (let count = named.length; count > 0; count--) {
    const some = named.slice(0, count);
    const text = `We talked about ${joinWithAnd(some.map(({ name }) => name))}`;
    if (lengthOf(text) <= room) return [{ text, evidence: some.flatMap(({ evidence }) => evidence.slice(0, 1)) }];
  }
  return topics.map(({ text, evidence }) => ({ text, evidence }));
};

/** Rendering adds the milestone. This adds the next task and, if there is no milestone, what was done. */
const projectStatus: Writer = (notes, { isEnglish }) => {
  const next = isEnglish ? tasksOf("student", notes).slice(0, 1) : [];
  const done = notes.milestone ? [] : notes.progress.slice(0, 2);
  if (!notes.milestone && done.length === 0) return [];
  return [...done, ...next.map(({ text, evidence }) => ({ text: `Next: ${uncapitalised(text)}`, evidence }))];
};

const message: Writer = (notes, { student, isEnglish }) => {
  if (!isEnglish) return [];
  const inSecondPerson = (text: string): string => uncapitalised(text).replace(/\b(?:their|my)\b/g, "your");
  const [firstName] = student.split(" ");
  const done = notes.progress.find(
    ({ text }) =>
      /^(?:\p{L}+ed|Built|Rebuilt|Wrote|Got|Made|Drew) /u.test(text) &&
      !/\b(?:they|them)\b/.test(text) &&
      text.length < 90,
  );
  const [next] = tasksOf("student", notes).map(withDueWords);
  const [promised] = tasksOf("mentor", notes).map(withDueWords);
  const lines = [
    done && {
      text: `Well done: you ${inSecondPerson(done.text.split(/, (?:and|so) /)[0] ?? "")}`,
      evidence: done.evidence,
    },
    next && { text: `Your next step is to ${inSecondPerson(next.text)}`, evidence: next.evidence },
    promised && { text: `I will ${uncapitalised(promised.text)}`, evidence: promised.evidence },
  ].flatMap((line) => line ?? []);
  return lines.length > 0 ? [{ text: `Thank you for the session, ${firstName}`, evidence: [] }, ...lines] : [];
};

/** The shipped questions. A programme's own is left for the mentor, since a keyword cannot tell what it asks. */
const WRITERS_BY_QUESTION = new Map<string, Writer>([
  ["What progress has the student made since last time?", ({ progress }) => progress],
  ["Which topics did you cover?", topicsCovered],
]);

function writerFor({ kind, question }: ReportQuestion): Writer | undefined {
  if (kind === "objectives") return () => [];
  if (kind === "message") return message;
  return kind === "progress" ? projectStatus : WRITERS_BY_QUESTION.get(question);
}

/** Includes the full stop and the space that rendering adds. */
const lengthOf = (text: string): number => countCodePoints(inert(text)) + 2;

export function answerReport(notes: Notes, input: OfflineInput): { id: string; sentences: Claim[] }[] {
  return input.questions.flatMap((question) => {
    const write = writerFor(question);
    if (!write) return [];
    const { milestone } = notes;
    const milestoneLength =
      question.kind === "progress" && milestone
        ? lengthOf(`${input.context.path.project?.name}: 100.0% (${milestone})`)
        : 0;
    let room = question.limit - milestoneLength;
    const sentences: Claim[] = [];
    for (const claim of write(notes, input, room)) {
      if (lengthOf(claim.text) > room || (claim.evidence.length > 0 && !passesChecks(claim, input))) continue;
      room -= lengthOf(claim.text);
      sentences.push(claim);
    }
    return { id: question.id, sentences };
  });
}
