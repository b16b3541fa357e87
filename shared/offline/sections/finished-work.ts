import { foldedWords } from "../../base/text.ts";
import { checkDone, checkMilestone } from "../../checks/flags/finished-work.ts";
import { countShared, stemOf, stemsIn, wordsOf } from "../../checks/language/words.ts";
import { verbOf } from "../../checks/tasks/task.ts";
import type { Role } from "../../transcript/types.ts";
import type { PostSessionAnswer } from "../../workflows/post-session.ts";
import { holdsUp, type Session } from "../input.ts";
import { cite, isQuestion, mayBeStudents, partsOf, type Sentence } from "../text/sentences.ts";
import { type ActionItem, ANY_WORK } from "./action-items.ts";
import { type Deed, deedsIn, NOT_DONE } from "./progress.ts";

// A wrong tick hides a task for good, and a wrong milestone goes out in the report. In doubt, nothing is finished.

const SAME_VERB: Record<string, string> = {
  built: "build",
  rebuilt: "rebuild",
  wrote: "write",
  written: "write",
  rewrote: "rewrite",
  rewritten: "rewrite",
  drew: "draw",
  drawn: "draw",
  chose: "choose",
  chosen: "choose",
  made: "make",
  ran: "run",
  sent: "send",
  emailed: "send",
  shared: "send",
  share: "send",
  email: "send",
};
const rootsIn = (text: string): Set<string> =>
  stemsIn(
    wordsOf(text)
      .map(({ key }) => (Object.hasOwn(SAME_VERB, key) ? SAME_VERB[key] : key))
      .join(" "),
  );

/** Verbs for which "I finished it" says as much. It does not for "present", "test" or "publish". */
const MAKING = new Set(
  "build rebuild write rewrite draw make create draft add finish complete implement fix run".split(" ").map(stemOf),
);

/** A piece of work, as a to-do or a milestone names it. */
type Work = { verb: string | undefined; object: Set<string> };

function shows({ said, finished }: Pick<Deed, "said" | "finished">, { verb, object }: Work): boolean {
  const roots = rootsIn(said);
  const shared = countShared(object, roots);
  const isThatVerb = verb !== undefined && roots.has(verb);
  if (isThatVerb) return shared > 0 && shared >= object.size / 2;
  return finished && (verb === undefined || MAKING.has(verb)) && shared > object.size / 2;
}

const DENIES =
  /\b(?:have|has|did)(?:n['’]t| not)\b|(?:n['’]t|\bnot) (?:yet|done|finished|started|working|ready)\b|\bstill (?:need|have to|working)/i;

/** A word that the work is not done. It outweighs a deed unless the deed names the work more fully. */
function denial(sentences: readonly Sentence[], { object }: Work, deed?: { said: string }): Sentence | undefined {
  const least = Math.max(1, object.size / 2, countShared(object, rootsIn(deed?.said ?? "")));
  const denies = (part: string): boolean => DENIES.test(part) && countShared(object, rootsIn(part)) >= least;
  return sentences.findLast((each) => DENIES.test(each.quote) && !isQuestion(each) && partsOf(each).some(denies));
}

/** "Maya Okafor: Clean the data (due 2026-11-24)" is Maya's, and its task is "Clean the data". */
export function readItem(text: string, student: string): { owner?: Role; task: string } {
  const [, label, task = text] = /^([^:]{1,60}): (.+)/.exec(text) ?? [];
  const names = [...foldedWords(student), "student"];
  const isStudents = foldedWords(label ?? "").every((word) => names.includes(word));
  const isNamed = label !== undefined && /^(?:\p{Lu}\S* ?){1,3}$/u.test(label);
  return { owner: isNamed ? (isStudents ? "student" : "mentor") : undefined, task: task.replace(/ \(due [^)]*\)/, "") };
}

const YES = /^(?:yes|yeah|yep|i did|i have|done|all done)\b/i;

/** "Did you clean the data?" "Yes, on Sunday." */
function confirmation(work: Work, sentences: readonly Sentence[]): Sentence | undefined {
  return sentences.find(({ quote, at, speaker, turn }) => {
    const answer = sentences[at + 1];
    if (!answer || answer.speaker === speaker || !YES.test(answer.quote)) return false;
    const isBare = /^(?:all )?done\b/i.test(answer.quote) && quote.endsWith("?");
    const asked = isBare ? quote : /\b(?:did|have) you (?!start|try|look|think|see|begin)(.*)\?$/i.exec(quote)?.[1];
    const reply = sentences.slice(at + 1, at + 3).filter((each) => each.turn === turn + 1);
    if (!asked || reply.some((each) => NOT_DONE.test(each.quote) || /\bbut\b/i.test(each.quote))) return false;
    return shows({ said: asked, finished: isBare || /\b(?:finish|complete|manage)/i.test(asked) }, work);
  });
}

/** A new item stands in for an earlier one only if it takes in all of it. */
function takesOver({ text, status }: ActionItem, task: string, { verb, object }: Work): boolean {
  const isSameWork = rootsIn(verbOf(text)).has(verb ?? "") || [text, task].some((each) => ANY_WORK.test(verbOf(each)));
  return status === "agreed" && isSameWork && object.size > 0 && countShared(object, rootsIn(text)) === object.size;
}

export function earlierItemsOf(session: Session, newItems: ActionItem[]): PostSessionAnswer["earlierItems"] {
  const { sentences, context, student, grounding } = session;
  const deeds = sentences.flatMap(deedsIn);
  return context.notes.openItems.map(({ item, text }) => {
    const { owner = "student", task } = readItem(text, student);
    const [first = "", ...rest] = task.split(" ");
    // "For the README" says where the work goes, and is seldom said again.
    const [named = ""] = rest.join(" ").split(/ (?:for|so that|before|using) /);
    const work = { verb: [...rootsIn(first)][0], object: rootsIn(named) };
    const isOwners = (sentence: Sentence): boolean =>
      owner === "student" ? mayBeStudents(sentence) : sentence.role === owner;

    const deed = deeds.find((each) => isOwners(each.sentence) && shows(each, work));
    const denied = denial(sentences.filter(isOwners), work, deed);
    const told = deed?.sentence;
    const asked = owner === "student" && !told ? confirmation(work, sentences) : undefined;
    const cited = denied ? [denied] : [told, asked, asked && sentences[asked.at + 1]];
    const evidence = cited.flatMap((sentence) => (sentence ? cite(sentence) : []));
    const isSound = holdsUp({ text: "said", evidence }, session);
    if (isSound && !denied && checkDone(text, evidence, grounding).length === 0)
      return { item, status: "done", evidence };
    const successor = newItems.find((each) => each.owner === owner && takesOver(each, task, work));
    if (successor) return { item, status: "replaced", evidence: successor.evidence };
    return { item, status: "open", evidence: isSound ? evidence : [] };
  });
}

const ACKNOWLEDGED = /\byou(?:['’]ve| have)(?: now| just)? (?:reached|hit|finished|completed|got)\b/i;
const STILL_AHEAD = /\b(?:if|once|when|until|next|after|to do|got to|left|ahead)\b/i;

/** "Data cleaned and features built" is two pieces of work. In "Forecast fetched and shown" they share their object. */
function worksIn(milestone: string): Work[] {
  const works: Work[] = [];
  for (const part of milestone.split(/,? and |, /)) {
    const done = part
      .split(" ")
      .findLast(
        (word) => /..ed$/.test(word) || Object.hasOwn(SAME_VERB, word) || /^(?:running|working|shown)$/.test(word),
      );
    const object = rootsIn(done ? part.replace(done, "") : part);
    works.push({
      verb: [...rootsIn(done ?? "")][0],
      object: object.size > 0 ? object : (works.at(-1)?.object ?? object),
    });
  }
  return works;
}

export function milestoneOf(session: Session): PostSessionAnswer["milestone"] {
  const { sentences, context } = session;
  const own = sentences.filter(mayBeStudents);
  const acknowledged = sentences
    .filter(({ role, quote }) => role === "mentor" && ACKNOWLEDGED.test(quote))
    .filter((sentence) => !isQuestion(sentence) && !STILL_AHEAD.test(sentence.quote) && !NOT_DONE.test(sentence.quote))
    .map((sentence) => ({ sentence, said: sentence.quote, finished: false }));
  const deeds = [...acknowledged, ...own.flatMap(deedsIn)];

  for (const { name } of context.path.project?.milestones.toReversed() ?? []) {
    const works = worksIn(name);
    const shownBy = works.flatMap((work) => {
      const deed = deeds.find((each) => shows(each, work));
      return deed && !denial(own, work, deed) ? deed.sentence : [];
    });
    if (shownBy.length < works.length) continue;
    const evidence = [...new Set(shownBy)].map(cite);
    const isShown = checkMilestone(name, evidence, session.grounding).length === 0;
    if (isShown && holdsUp({ text: "reached", evidence }, session)) return { name, evidence };
  }
  return null;
}
