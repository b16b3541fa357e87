import { countCodePoints } from "../../base/text.ts";
import type { Claim } from "../../checks/evidence/types.ts";
import { uncommonStemsIn } from "../../checks/language/everyday-words.ts";
import { capitalised, countShared } from "../../checks/language/words.ts";
import type { SessionAnswer } from "../../drafting/answer/session-schema.ts";
import { inert } from "../../drafting/inert.ts";
import type { ReportQuestion } from "../../drafting/prompts/prompts.ts";
import type { OfflineInput } from "../input.ts";
import { passesChecks, pickClaims } from "../select.ts";
import { cleanSpeech, joinWithAnd, uncapitalised } from "../text/rewording.ts";
import { cite, isQuestion } from "../text/sentences.ts";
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

/** The first pattern that matches a question picks its writer. Ratings, predictions and moods are left unanswered. */
const WRITERS_BY_KEYWORD: [RegExp, Writer][] = [
  [
    /\b(?:rate|rating|scale|score|grade|engage\w*|motivat\w+|mood|attitude|concerns?|risk|wellbeing|safeguarding|on track)\b/i,
    () => [],
  ],
  [
    /\b(?:block\w*|stuck|struggl\w+|challeng\w+|difficult\w*|obstacles?|problems?|issues?)\b/i,
    ({ blockers }) => blockers,
  ],
  [
    /\b(?:you|mentor)\b.*\b(?:promise|commit|follow.up|send|do next)|\bmentor['’]s (?:actions|tasks)|\bwill you\b/i,
    (notes) => tasksOf("mentor", notes).map(withDueWords),
  ],
  [
    /\b(?:next|homework|action|actions|tasks?|goals?|objectives?|assign\w*|agreed?|plan)\b/i,
    (notes) => tasksOf("student", notes).map(withDueWords),
  ],
  [/\b(?:progress\w*|achiev\w+|accomplish\w*|complet\w+|since|wins?|went well)\b/i, ({ progress }) => progress],
  [/\b(?:topics?|cover\w*|discuss\w*|summar\w+|work(?:ed)? on|focus\w*|happened|talk\w*)\b/i, topicsCovered],
];

/** A programme's own question, such as "Was the job search raised?", gets the sentences that use its words. */
function matchingSentences({ question }: ReportQuestion, input: OfflineInput): Claim[] {
  const sought = uncommonStemsIn(question.replace(/\b(?:discuss|mention|raise|cover|learner|mentee)\w*/gi, ""));
  const candidates = input.sentences
    .filter((each) => !isQuestion(each) && each.stems.size >= 3 && countShared(sought, each.stems) > sought.length / 2)
    .map((each) => ({ text: `"${capitalised(cleanSpeech(each.quote))}"`, evidence: [cite(each)] }));
  return pickClaims(candidates, 2, input);
}

function writerFor(question: ReportQuestion): Writer {
  if (question.kind === "objectives") return () => [];
  if (question.kind === "message") return message;
  if (question.kind === "progress") return projectStatus;
  const writer = WRITERS_BY_KEYWORD.find(([words]) => words.test(question.question))?.[1];
  // "Did you discuss careers?" asks about careers, and a list of other topics does not answer it.
  const asksAboutOne = writer === topicsCovered && /^(?:did|was|were|have|has)\b/i.test(question.question);
  return writer && !asksAboutOne ? writer : (_, input) => matchingSentences(question, input);
}

/** Includes the full stop and the space that rendering adds. */
const lengthOf = (text: string): number => countCodePoints(inert(text)) + 2;

export function answerReport(notes: Notes, input: OfflineInput): SessionAnswer["report"] {
  return input.questions.map((question) => {
    const { milestone } = notes;
    const milestoneLength =
      question.kind === "progress" && milestone
        ? lengthOf(`${input.context.path.project?.name}: 100.0% (${milestone})`)
        : 0;
    let room = question.limit - milestoneLength;
    const sentences: Claim[] = [];
    for (const claim of writerFor(question)(notes, input, room)) {
      if (lengthOf(claim.text) > room || (claim.evidence.length > 0 && !passesChecks(claim, input))) continue;
      room -= lengthOf(claim.text);
      sentences.push(claim);
    }
    return { id: question.id, sentences };
  });
}
