import type { Claim } from "../../checks/evidence/types.ts";
import { checkDone } from "../../checks/flags/finished-work.ts";
import { checkMilestone } from "../../checks/hints/milestone.ts";
import type { OfflineInput } from "../input.ts";
import { quotesPass } from "../select.ts";
import { doneWorkIn, NOT_DONE } from "../text/done-work.ts";
import { BASE_VERBS, baseStemsIn, findDenial, showsFinished, type Work } from "../text/match-work.ts";
import { cite, isQuestion, mayBeByStudent } from "../text/sentences.ts";

const ACKNOWLEDGED = /\byou(?:['’]ve| have)(?: now| just)? (?:reached|hit|finished|completed|got)\b/i;
const STILL_AHEAD = /\b(?:if|once|when|until|next|after|to do|got to|left|ahead)\b/i;

/** "Data cleaned and features built" is two pieces of work. In "Forecast fetched and shown" they share their object. */
function worksIn(milestone: string): Work[] {
  const works: Work[] = [];
  for (const part of milestone.split(/,? and |, /)) {
    const verb = part
      .split(" ")
      .findLast(
        (word) => /..ed$/.test(word) || Object.hasOwn(BASE_VERBS, word) || /^(?:running|working|shown)$/.test(word),
      );
    const object = baseStemsIn(verb ? part.replace(verb, "") : part);
    works.push({
      verb: [...baseStemsIn(verb ?? "")][0],
      object: object.size > 0 ? object : (works.at(-1)?.object ?? object),
    });
  }
  return works;
}

export function findMilestone(input: OfflineInput): Claim | undefined {
  const { sentences, context } = input;
  const own = sentences.filter(mayBeByStudent);
  const acknowledged = sentences
    .filter(({ role, quote }) => role === "mentor" && ACKNOWLEDGED.test(quote))
    .filter((sentence) => !isQuestion(sentence) && !STILL_AHEAD.test(sentence.quote) && !NOT_DONE.test(sentence.quote))
    .map((sentence) => ({ sentence, said: sentence.quote, finished: false }));
  const doneWork = [...acknowledged, ...own.flatMap(doneWorkIn)];

  for (const { name } of context.path.project?.milestones.toReversed() ?? []) {
    const works = worksIn(name);
    const shownBy = works.flatMap((work) => {
      const done = doneWork.find((each) => showsFinished(each, work));
      return done && !findDenial(own, work, done) ? done.sentence : [];
    });
    if (shownBy.length < works.length) continue;
    const evidence = [...new Set(shownBy)].map(cite);
    const isShown = [checkMilestone, checkDone].every((check) => check(name, evidence, input.grounding).length === 0);
    if (isShown && quotesPass(evidence)) return { text: name, evidence };
  }
  return undefined;
}
