import { countCodePoints } from "../../base/text.ts";
import type { Claim } from "../../checks/evidence/types.ts";
import { uncommonStemsIn } from "../../checks/language/everyday-words.ts";
import { capitalised, countShared } from "../../checks/language/words.ts";
import type { SessionAnswer } from "../../drafting/answer/session-schema.ts";
import { inert } from "../../drafting/inert.ts";
import type { ReportQuestion } from "../../drafting/prompts/prompts.ts";
import { holdsUp, pick, type Session } from "../input.ts";
import { listed, tidy, uncapitalised } from "../text/rewording.ts";
import { cite, isQuestion } from "../text/sentences.ts";
import type { ActionItem } from "./action-items.ts";
import type { Topic } from "./topics.ts";

type Notes = { actionItems: ActionItem[]; topics: Topic[]; progress: Claim[]; blockers: Claim[]; milestone?: string };
type Writer = (notes: Notes, session: Session, room: number) => Claim[];

const tasksOf = (owner: ActionItem["owner"], { actionItems }: Notes): ActionItem[] =>
  actionItems.filter((item) => item.owner === owner && item.status === "agreed" && !item.text.endsWith('"'));

function withDeadline({ text, dueWords, evidence }: ActionItem): Claim {
  if (!dueWords || text.includes(dueWords)) return { text, evidence };
  return {
    text: `${text} ${/^\w+day\b/.test(dueWords) && !/^today/i.test(dueWords) ? `by ${dueWords}` : uncapitalised(dueWords)}`,
    evidence,
  };
}

const covered: Writer = ({ topics }, _, room) => {
  const named = topics.flatMap(({ name, evidence }) => (name ? { name, evidence } : []));
  for (let count = named.length; count > 0; count--) {
    const some = named.slice(0, count);
    const text = `We talked about ${listed(some.map(({ name }) => name))}`;
    if (lengthOf(text) <= room) return [{ text, evidence: some.flatMap(({ evidence }) => evidence.slice(0, 1)) }];
  }
  return topics.map(({ text, evidence }) => ({ text, evidence }));
};

/** Where the project stands: code gives the milestone, so this adds what comes next, or else what was done. */
const standing: Writer = (notes, { isEnglish }) => {
  const next = isEnglish ? tasksOf("student", notes).slice(0, 1) : [];
  const done = notes.milestone ? [] : notes.progress.slice(0, 2);
  if (!notes.milestone && done.length === 0) return [];
  return [...done, ...next.map(({ text, evidence }) => ({ text: `Next: ${uncapitalised(text)}`, evidence }))];
};

const message: Writer = (notes, { student, isEnglish }) => {
  if (!isEnglish) return [];
  const toThem = (text: string): string => uncapitalised(text).replace(/\b(?:their|my)\b/g, "your");
  const [firstName] = student.split(" ");
  const done = notes.progress.find(
    ({ text }) =>
      /^(?:\p{L}+ed|Built|Rebuilt|Wrote|Got|Made|Drew) /u.test(text) &&
      !/\b(?:they|them)\b/.test(text) &&
      text.length < 90,
  );
  const [next] = tasksOf("student", notes).map(withDeadline);
  const [promised] = tasksOf("mentor", notes).map(withDeadline);
  const lines = [
    done && { text: `Well done: you ${toThem(done.text.split(/, (?:and|so) /)[0] ?? "")}`, evidence: done.evidence },
    next && { text: `Your next step is to ${toThem(next.text)}`, evidence: next.evidence },
    promised && { text: `I will ${uncapitalised(promised.text)}`, evidence: promised.evidence },
  ].flatMap((line) => line ?? []);
  return lines.length > 0 ? [{ text: `Thank you for the session, ${firstName}`, evidence: [] }, ...lines] : [];
};

/** The first that fits a question's words answers it. Nothing here can rate, predict or read a mood. */
const BY_WORDS: [RegExp, Writer][] = [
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
    (notes) => tasksOf("mentor", notes).map(withDeadline),
  ],
  [
    /\b(?:next|homework|action|actions|tasks?|goals?|objectives?|assign\w*|agreed?|plan)\b/i,
    (notes) => tasksOf("student", notes).map(withDeadline),
  ],
  [/\b(?:progress\w*|achiev\w+|accomplish\w*|complet\w+|since|wins?|went well)\b/i, ({ progress }) => progress],
  [/\b(?:topics?|cover\w*|discuss\w*|summar\w+|work(?:ed)? on|focus\w*|happened|talk\w*)\b/i, covered],
];

/** A programme's own question, such as "Was the job search raised?", gets the sentences that use its words. */
function mentions({ question }: ReportQuestion, session: Session): Claim[] {
  const sought = uncommonStemsIn(question.replace(/\b(?:discuss|mention|raise|cover|learner|mentee)\w*/gi, ""));
  const candidates = session.sentences
    .filter((each) => !isQuestion(each) && each.stems.size >= 3 && countShared(sought, each.stems) > sought.length / 2)
    .map((each) => ({ text: `"${capitalised(tidy(each.quote))}"`, evidence: [cite(each)] }));
  return pick(candidates, 2, session);
}

function writerFor(question: ReportQuestion): Writer {
  if (question.kind === "objectives") return () => [];
  if (question.kind === "message") return message;
  if (question.kind === "progress") return standing;
  const writer = BY_WORDS.find(([words]) => words.test(question.question))?.[1];
  // "Did you discuss careers?" asks about careers, and a list of other topics does not answer it.
  const asksAboutOne = writer === covered && /^(?:did|was|were|have|has)\b/i.test(question.question);
  return writer && !asksAboutOne ? writer : (_, session) => mentions(question, session);
}

/** With the full stop and the space that code adds. */
const lengthOf = (text: string): number => countCodePoints(inert(text)) + 2;

export function answerReport(notes: Notes, session: Session): SessionAnswer["report"] {
  return session.questions.map((question) => {
    const { milestone } = notes;
    const lead =
      question.kind === "progress" && milestone
        ? lengthOf(`${session.context.path.project?.name}: 100.0% (${milestone})`)
        : 0;
    let room = question.limit - lead;
    const sentences: Claim[] = [];
    for (const claim of writerFor(question)(notes, session, room)) {
      if (lengthOf(claim.text) > room || (claim.evidence.length > 0 && !holdsUp(claim, session))) continue;
      room -= lengthOf(claim.text);
      sentences.push(claim);
    }
    return { id: question.id, sentences };
  });
}
